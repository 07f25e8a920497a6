import type { EncodedTable } from "../../../core/data/dataset.ts";
import type { Codes } from "../codes.ts";
import { node } from "../node-rows.ts";
import type { RareRows } from "../rare-rows.ts";
import { work } from "../workspace.ts";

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
  readonly unranked: Float64Array | null;
  /** The column is known to be constant in any node that begins before this among the tree's rows. */
  constantUntil = 0;
  /** Row r has the value `values[r * width + column]`. */
  readonly values: Float64Array;
  readonly width: number;
  readonly codes: Uint16Array;
  readonly columnStart: number;
  private readonly rowMajorStart: number;
  private readonly mostRowMajor: number;
  /** For random cuts: the value for each code, once it has been needed. */
  valuesOfCodes: Float64Array | null = null;

  constructor(
    { schema, values, rowCount }: EncodedTable,
    { codes, columns }: Codes,
    column: number,
  ) {
    this.column = column;
    this.isCategorical = schema.columns[column].categories !== null;
    this.isExact = columns[column].isExact;
    this.levels = columns[column].levels | 0;
    this.commonCode = columns[column].commonCode | 0;
    this.commonGap = columns[column].commonGap | 0;
    this.rare = columns[column].rare;
    this.unranked = columns[column].unranked ?? null;
    this.values = values;
    this.width = schema.width;
    this.codes = codes;
    this.columnStart = column * rowCount;
    this.rowMajorStart = values.length + column;
    this.mostRowMajor = codes.length > values.length ? Math.min(rowCount >> 3, MOST_ROW_MAJOR) : 0;
  }

  loadCodes(): void {
    if (node.loadedAxis === this.column) return;
    node.loadedAxis = this.column;
    const { rows, codes } = work;
    const { size } = node;
    const source = this.codes;
    const isRowMajor = size <= this.mostRowMajor;
    const start = isRowMajor ? this.rowMajorStart : this.columnStart;
    const stride = isRowMajor ? this.width : 1;
    // V8 checks `source` once a turn, so each turn takes four rows.
    for (let at = 0; at < size; at = (at + 4) | 0) {
      codes[at] = source[(start + Math.imul(rows[at], stride)) | 0];
      codes[at | 1] = source[(start + Math.imul(rows[at | 1], stride)) | 0];
      codes[at | 2] = source[(start + Math.imul(rows[at | 2], stride)) | 0];
      codes[at | 3] = source[(start + Math.imul(rows[at | 3], stride)) | 0];
    }
  }

  /** Writes to `work.buckets` the codes of the first `count` positions in `work.items`. */
  loadPickedCodes(count: number): void {
    const { rows, items, buckets } = work;
    const source = this.codes;
    const isRowMajor = node.size <= this.mostRowMajor;
    const start = isRowMajor ? this.rowMajorStart : this.columnStart;
    const stride = isRowMajor ? this.width : 1;
    for (let at = 0; at < count; at++)
      buckets[at] = source[(start + Math.imul(rows[items[at]], stride)) | 0];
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

  codeAt(position: number): number {
    return this.codes[this.columnStart + work.rows[position]];
  }

  valueAt(position: number): number {
    return this.values[this.cellAt(position)];
  }

  /** Where the row's value is in `values`. */
  cellAt(position: number): number {
    return work.rows[position] * this.width + this.column;
  }
}
