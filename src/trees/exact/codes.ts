import type { Allocate } from "../../core/arrays.ts";
import { remember, type EncodedTable } from "../../core/data/dataset.ts";
import { show, TreemootError } from "../../core/errors.ts";
import { MAX_COLUMNS } from "../model/nodes.ts";
import { numberValues } from "./distinct.ts";
import { findRareRows, indexOfLargest, MOST_RARE, type RareRows } from "./rare-rows.ts";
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
  readonly rare: RareRows | null;
  /** The column's values side by side, if it has no codes. */
  readonly unranked?: Float64Array;
}

/** The codes of a table up to this size stay in the cache, in any order. */
const CACHED_CELLS = 2 ** 18;
/** In a wider table, the few columns that a node draws seldom share a line of the cache. */
const WIDEST_COPY = 256;
/** The most cells copied at once, unless one column has more. */
const STRIPE_CELLS = 2 ** 19;

/**
 * The table's codes, made once for all the trees that grow on it. It readies the workspace for them.
 * Unless `ranksAll`, the columns that would have to be sorted are only copied.
 */
export function codesOf(table: EncodedTable, allocate: Allocate, ranksAll: boolean): Codes {
  if (table.schema.width > MAX_COLUMNS) {
    throw new TreemootError(
      `X has ${table.schema.width} columns, and a tree takes at most ${MAX_COLUMNS}.`,
    );
  }
  reserveWorkspace(table, table.rowCount);
  return remember(table.derived as Map<string, Codes>, ranksAll ? "codes" : "tied codes", () => {
    const { schema, rowCount } = table;
    const cellCount = rowCount * schema.width;
    const hasCopy = cellCount > CACHED_CELLS && schema.width <= WIDEST_COPY;
    const codes = new Uint16Array(allocate((hasCopy ? 4 : 2) * cellCount));
    const valuesOf = columnReader(table);
    const columns = schema.columns.map((details, column) => {
      const own = codes.subarray(column * rowCount, (column + 1) * rowCount);
      return details.categories
        ? codeCategories(valuesOf(column), details.name ?? column, details.categories.length, own)
        : codeNumbers(valuesOf(column), own, allocate, ranksAll);
    });
    if (hasCopy) appendRowMajor(codes, rowCount, schema.width);
    return { codes, columns };
  });
}

function appendRowMajor(codes: Uint16Array, rowCount: number, width: number): void {
  for (let row = 0, at = rowCount * width; row < rowCount; row++) {
    for (let column = 0; column < width; column++) codes[at++] = codes[column * rowCount + row];
  }
}

/** Gives each column in turn. It copies several at once, since they share lines of the cache. */
function columnReader(table: EncodedTable): (column: number) => Float64Array {
  const { rowCount, schema } = table;
  const stripe = Math.max(1, Math.min(32, schema.width, Math.floor(STRIPE_CELLS / rowCount)));
  const copy = new Float64Array(stripe * rowCount);
  return (column) => {
    const place = column % stripe;
    if (place === 0) copyColumns(table, column, Math.min(column + stripe, schema.width), copy);
    return copy.subarray(place * rowCount, (place + 1) * rowCount);
  };
}

/** Writes the columns `from` up to `to` one after another, with 0 for −0. */
function copyColumns(
  { values, rowCount, schema }: EncodedTable,
  from: number,
  to: number,
  copy: Float64Array,
): void {
  const width = schema.width | 0;
  for (let first = 0; first < rowCount; first += 64) {
    const size = Math.min(64, rowCount - first);
    for (let column = from; column < to; column++) {
      let cell = first * width + column;
      for (
        let at = (column - from) * rowCount + first, end = at + size;
        at < end;
        at++, cell += width
      ) {
        copy[at] = values[cell] + 0;
      }
    }
  }
}

function codeCategories(
  values: Float64Array,
  name: string | number,
  count: number,
  codes: Uint16Array,
): ColumnCodes {
  if (count > MAX_CODE) {
    throw new TreemootError(
      `Column ${show(name)} has ${count} categories, and a tree takes at most ` +
        `${MAX_CODE}. If it is an id or free text, leave it out.`,
    );
  }
  // NaN is stored as 0.
  for (let row = 0; row < values.length; row++) codes[row] = values[row] + 1;
  return { levels: count, isExact: true, commonCode: 0, commonGap: 0, rare: null };
}

function codeNumbers(
  values: Float64Array,
  codes: Uint16Array,
  allocate: Allocate,
  ranksAll: boolean,
): ColumnCodes {
  // No sparse or two-valued column has more values than this.
  const distinct = numberValues(values, Math.floor(MOST_RARE * values.length) + 2);
  if (distinct >= 0) return codeEachValue(distinct, codes, allocate);
  if (ranksAll) return codeEachRow(values, codes);
  const unranked = new Float64Array(allocate(values.byteLength));
  unranked.set(values);
  return { levels: MAX_CODE, isExact: false, commonCode: 0, commonGap: 0, rare: null, unranked };
}

function codeEachRow(values: Float64Array, codes: Uint16Array): ColumnCodes {
  const { keys, items } = work;
  let present = 0;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    keys[present] = value;
    items[present] = row;
    present += +(value === value);
  }
  sortItems(0, present);
  return { ...codeSorted(0, present, commonKey(present), codes), rare: null };
}

/** Codes a column whose `distinct` values `numberValues` has just numbered. */
function codeEachValue(distinct: number, codes: Uint16Array, allocate: Allocate): ColumnCodes {
  const { keys, items, picked: numbers, codes: codesOfNumbers } = work;
  const rowCount = codes.length;
  const byNumber = new Int32Array(distinct + 1);
  for (let row = 0; row < rowCount; row++) byNumber[numbers[row]]++;
  const commonest = 1 + indexOfLargest(byNumber.subarray(1));
  const common = 10 * byNumber[commonest] > rowCount - byNumber[0] ? keys[commonest] : NaN;

  for (let number = 1; number <= distinct; number++) items[number] = number;
  sortItems(1, distinct + 1);
  codesOfNumbers[0] = 0;
  const column = codeSorted(1, distinct + 1, common, codesOfNumbers);
  for (let row = 0; row < rowCount; row++) codes[row] = codesOfNumbers[numbers[row]];
  if (!column.isExact) return { ...column, rare: null };

  const byCode = new Int32Array(column.levels + 1);
  byNumber.forEach((count, number) => (byCode[codesOfNumbers[number]] = count));
  return { ...column, rare: findRareRows(codes, byCode, allocate) };
}

/** Writes to `codes[item]` the code of each of the sorted `work.items` from `start` up to `end`. */
function codeSorted(
  start: number,
  end: number,
  commonest: number,
  codes: Uint16Array,
): Omit<ColumnCodes, "rare"> {
  const { keys, items } = work;
  let lastRank = 0;
  for (let at = start + 1; at < end; at++) lastRank += +(keys[at] > keys[at - 1]);
  const common = lastRank < 256 ? NaN : commonest;
  const hasCommon = common === common;
  // The two gaps together take half as many codes as the values do.
  // The highest code stays free for `loadCut`.
  const room = hasCommon ? MAX_CODE / 1.5 - 8 : MAX_CODE - 1;
  let shift = 0;
  while (lastRank >> shift >= room) shift++;
  const commonGap = hasCommon ? (lastRank >> shift) >> 2 : 0;

  let commonCode = 0;
  let code = 1;
  for (let at = start, rank = 0, previous = keys[start]; at < end; at++) {
    const key = keys[at];
    rank += +(key > previous);
    previous = key;
    code = (rank >> shift) + 1 + commonGap * (+(key >= common) + +(key > common));
    if (key === common) commonCode = code;
    codes[items[at]] = code;
  }
  return { levels: code, isExact: shift === 0, commonCode, commonGap };
}

/** The commonest of the first `count` sorted keys, if about a tenth of them share it; else NaN. */
function commonKey(count: number): number {
  const { keys } = work;
  const stride = count >> 5;
  let common = NaN;
  for (let at = 0, span = 3 * stride; stride > 0 && at + span < count;) {
    if (keys[at] === keys[at + span]) {
      common = keys[at];
      span += stride;
    } else {
      at += stride;
    }
  }
  return common;
}
