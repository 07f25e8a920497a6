import type { EncodedTable } from "../../../core/data/dataset.ts";
import type { Codes } from "../codes.ts";
import { node } from "../node-rows.ts";
import { rareCodeOf, type RareRows } from "../rare-rows.ts";
import { work } from "../workspace.ts";
import { pickRareRows, RareLists } from "./rare-lists.ts";

/** One way to line up the node's rows: by a column of the table, or by computed values. */
export interface Axis {
  /** Whether equal codes (see `Codes`) mean equal values. */
  readonly isExact: boolean;
  /** The highest code that any row can have. */
  readonly levels: number;
  /** See `ColumnCodes`. */
  readonly commonCode: number;
  readonly commonGap: number;
  /** Writes the rows' codes to `work.codes`. After an odd number of them, the first is repeated. */
  loadCodes(): void;
  /** NaN where it is missing. */
  valueAt(position: number): number;
}

/** Nodes up to this size read the row-major codes, if there are any. */
const MOST_ROW_MAJOR = 8192;

export class ColumnAxis implements Axis {
  readonly column: number;
  readonly isCategorical: boolean;
  readonly isExact: boolean;
  readonly levels: number;
  readonly commonCode: number;
  readonly commonGap: number;
  readonly rare: RareRows | null;
  readonly lists: RareLists | null;
  readonly isLinear: boolean;
  /** The column is known to be constant in any node that begins before this among the tree's rows. */
  constantUntil = 0;
  /** Row r has the value `values[r * width + column]`. */
  readonly values: Float64Array;
  readonly width: number;
  readonly codes: Uint16Array;
  readonly columnStart: number;
  private readonly rowMajorStart: number;
  private readonly rowMajorWidth: number;
  private readonly mostRowMajor: number;
  readonly valuesOfCodes: Float64Array | null;

  constructor({ schema, values, rowCount }: EncodedTable, all: Codes, column: number) {
    const { codes, copiedWidth } = all;
    const own = all.columns[column];
    const place = all.places[column];
    this.column = column;
    this.isCategorical = schema.columns[column].categories !== null;
    this.isExact = own.isExact;
    this.levels = own.levels | 0;
    this.commonCode = (own.commonCode ?? 0) | 0;
    this.commonGap = (own.commonGap ?? 0) | 0;
    this.rare = own.rare ?? null;
    this.lists = own.rare?.list ? new RareLists(own.rare.list) : null;
    this.isLinear = own.isLinear ?? false;
    this.valuesOfCodes = own.valuesOfCodes ?? null;
    this.values = values;
    this.width = schema.width;
    this.codes = codes;
    this.columnStart = place * rowCount;
    this.rowMajorStart = codes.length - rowCount * copiedWidth + place;
    this.rowMajorWidth = copiedWidth;
    this.mostRowMajor = copiedWidth > 0 ? Math.min(rowCount >> 3, MOST_ROW_MAJOR) : 0;
  }

  loadCodes(): void {
    if (node.loadedAxis === this.column) return;
    node.loadedAxis = this.column;
    const { rare } = this;
    if (rare?.isTwoValued) loadBits(rare.bits, rare.majorityCode);
    else if (rare) loadPicked(pickRareRows(this), rare.majorityCode);
    else if (node.size > this.mostRowMajor) gatherCodes(this.codes, this.columnStart, 1);
    else gatherCodes(this.codes, this.rowMajorStart, this.rowMajorWidth);
  }

  /** Whether the node's rows all have one code. */
  isConstant(): boolean {
    this.loadCodes();
    const { codes } = work;
    const first = codes[0];
    // Four at a time, so that the first turn nearly always settles it.
    for (let at = 0, { size } = node; at < size; at = (at + 4) | 0) {
      if (
        (codes[at] ^ first) |
        (codes[at | 1] ^ first) |
        (codes[at | 2] ^ first) |
        (codes[at | 3] ^ first)
      )
        return false;
    }
    return true;
  }

  codeOf(row: number): number {
    const { rare } = this;
    if (!rare) return this.codes[this.columnStart + row];
    return (rare.bits[row >> 5] >> row) & 1 ? rareCodeOf(rare, row) : rare.majorityCode;
  }

  /** The codes of all the table's rows. The next use of the workspace may overwrite them. */
  allCodes(): Uint16Array {
    const rowCount = this.values.length / this.width;
    const { rare, columnStart } = this;
    if (!rare) return this.codes.subarray(columnStart, columnStart + rowCount);
    const { codes } = work;
    const { bits, list, majorityCode } = rare;
    if (list) {
      codes.fill(majorityCode, 0, rowCount);
      for (let at = 0; at < list.length; at += 2) codes[list[at]] = list[at + 1];
    } else {
      for (let row = 0; row < rowCount; row++) codes[row] = codeOfBit(bits, row, majorityCode);
    }
    return codes.subarray(0, rowCount);
  }

  valueAt(position: number): number {
    return this.values[this.cellAt(position)];
  }

  /** Where the row's value is in `values`. */
  cellAt(position: number): number {
    return work.rows[position] * this.width + this.column;
  }
}

/** Loads `source[start + row × stride]` as each row's code. */
function gatherCodes(source: Uint16Array, start: number, stride: number): void {
  const { rows, codes } = work;
  // V8 checks `source` once a turn, so each turn takes four rows.
  for (let at = 0, { size } = node; at < size; at = (at + 4) | 0) {
    codes[at] = source[(start + Math.imul(rows[at], stride)) | 0];
    codes[at | 1] = source[(start + Math.imul(rows[at | 1], stride)) | 0];
    codes[at | 2] = source[(start + Math.imul(rows[at | 2], stride)) | 0];
    codes[at | 3] = source[(start + Math.imul(rows[at | 3], stride)) | 0];
  }
}

function loadPicked(count: number, majorityCode: number): void {
  const { codes, items, buckets } = work;
  const { size } = node;
  codes.fill(majorityCode, 0, size);
  for (let at = 0; at < count; at++) codes[items[at]] = buckets[at];
  codes[size] = codes[size + 1] = codes[size + 2] = codes[0];
}

const codeOfBit = (bits: Int32Array, row: number, majorityCode: number): number =>
  (((bits[row >> 5] >> row) ^ (majorityCode - 1)) & 1) + 1;

function loadBits(bits: Int32Array, majorityCode: number): void {
  const { rows, codes } = work;
  for (let at = 0, { size } = node; at < size; at = (at + 2) | 0) {
    codes[at] = codeOfBit(bits, rows[at], majorityCode);
    codes[at | 1] = codeOfBit(bits, rows[at | 1], majorityCode);
  }
}
