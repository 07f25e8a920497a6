import type { Allocate } from "../../core/arrays.ts";
import { remember, type EncodedTable } from "../../core/data/dataset.ts";
import { show, TreemootError } from "../../core/errors.ts";
import { MAX_COLUMNS } from "../model/nodes.ts";
import { sortItems } from "./sort.ts";
import { MAX_CODE, reserveWorkspace, work } from "./workspace.ts";

/**
 * The table in 16 bits a cell, column by column. Code 0 is a missing value. A category's code is its
 * position plus 1. A number's code is its rank among the column's distinct values, and where there
 * are too many of those, neighbours share a code.
 */
export interface Codes {
  /**
   * `codes[column * rowCount + row]`. For a table too large for the cache, a copy in the table's own
   * row-major order follows: a small node's rows are far apart, and there each brings all its codes.
   */
  readonly codes: Uint16Array;
  readonly columns: readonly ColumnCodes[];
}

export interface ColumnCodes {
  /** The highest code. */
  readonly levels: number;
  /** Whether equal codes mean equal values. */
  readonly isExact: boolean;
  /**
   * A value that many rows share, such as the 0 of sparse data, has `commonGap` unused codes on either
   * side. A coarse bin then holds it alone, and its rows need never be sorted. 0 if there is none.
   */
  readonly commonCode: number;
  readonly commonGap: number;
}

/** The codes of a table up to this size stay in the cache, in any order. */
const CACHED_CELLS = 2 ** 18;
/** In a wider table, the few columns that a node draws seldom share a line of the cache. */
const WIDEST_COPY = 256;

/** The table's codes, made once for all the trees that grow on it. It readies the workspace for them. */
export function codesOf(table: EncodedTable, allocate: Allocate): Codes {
  if (table.schema.width > MAX_COLUMNS) {
    throw new TreemootError(
      `X has ${table.schema.width} columns, and a tree takes at most ${MAX_COLUMNS}.`,
    );
  }
  reserveWorkspace(table, table.rowCount);
  return remember(table.derived as Map<string, Codes>, "codes", () => {
    const { schema, rowCount } = table;
    const cellCount = rowCount * schema.width;
    const hasCopy = cellCount > CACHED_CELLS && schema.width <= WIDEST_COPY;
    const codes = new Uint16Array(allocate((hasCopy ? 4 : 2) * cellCount));
    const columns = schema.columns.map(({ categories }, column) =>
      categories ? codeCategories(table, column, codes) : codeNumbers(table, column, codes),
    );
    if (hasCopy) appendRowMajor(codes, rowCount, schema.width);
    return { codes, columns };
  });
}

function appendRowMajor(codes: Uint16Array, rowCount: number, width: number): void {
  for (let row = 0, at = rowCount * width; row < rowCount; row++) {
    for (let column = 0; column < width; column++) codes[at++] = codes[column * rowCount + row];
  }
}

function codeCategories(
  { schema, values, rowCount }: EncodedTable,
  column: number,
  codes: Uint16Array,
): ColumnCodes {
  const { name, categories } = schema.columns[column];
  const count = categories?.length ?? 0;
  if (count > MAX_CODE) {
    throw new TreemootError(
      `Column ${show(name ?? column)} has ${count} categories, and a tree takes at most ` +
        `${MAX_CODE}. If it is an id or free text, leave it out.`,
    );
  }
  const { width } = schema;
  // NaN is stored as 0.
  for (let row = 0; row < rowCount; row++) {
    codes[column * rowCount + row] = values[row * width + column] + 1;
  }
  return { levels: count, isExact: true, commonCode: 0, commonGap: 0 };
}

function codeNumbers(table: EncodedTable, column: number, codes: Uint16Array): ColumnCodes {
  const { values, rowCount } = table;
  const { width } = table.schema;
  const { keys, items } = work;
  let present = 0;
  for (let row = 0; row < rowCount; row++) {
    const value = values[row * width + column];
    keys[present] = value;
    items[present] = row;
    present += +(value === value);
  }
  sortItems(0, present);

  let lastRank = 0;
  for (let at = 1; at < present; at++) lastRank += +(keys[at] > keys[at - 1]);
  const common = lastRank < 256 ? NaN : commonKey(present);
  const hasCommon = common === common;
  // The two gaps together take half as many codes as the values do.
  // The highest code stays free for `loadCut`.
  const room = hasCommon ? MAX_CODE / 1.5 - 8 : MAX_CODE - 1;
  let shift = 0;
  while (lastRank >> shift >= room) shift++;
  const commonGap = hasCommon ? (lastRank >> shift) >> 2 : 0;

  let commonCode = 0;
  let code = 1;
  for (let at = 0, rank = 0, previous = keys[0]; at < present; at++) {
    const key = keys[at];
    rank += +(key > previous);
    previous = key;
    code = (rank >> shift) + 1 + commonGap * (+(key >= common) + +(key > common));
    if (key === common) commonCode = code;
    codes[column * rowCount + items[at]] = code;
  }
  return { levels: code, isExact: shift === 0, commonCode, commonGap };
}

/** The commonest of the first `count` sorted keys, if about a tenth of them share it; else NaN. */
function commonKey(count: number): number {
  const { keys } = work;
  const stride = count >> 5;
  let common = NaN;
  for (let at = 0, span = 3 * stride; at + span < count;) {
    if (keys[at] === keys[at + span]) {
      common = keys[at];
      span += stride;
    } else {
      at += stride;
    }
  }
  return common;
}
