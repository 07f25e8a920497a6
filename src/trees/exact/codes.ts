import { type Allocate, range } from "../../core/arrays.ts";
import { remember, type EncodedTable } from "../../core/data/dataset.ts";
import { show, TreemootError } from "../../core/errors.ts";
import { MAX_COLUMNS } from "../model/nodes.ts";
import { guessCommonValue } from "./common-values.ts";
import { numberValues } from "./distinct.ts";
import { findMajorities, type Majority, MOST_RARE, type RareRows } from "./rare-rows.ts";
import { sortItems } from "./sort.ts";
import { columnReader } from "../column-reader.ts";
import { appendRowMajor } from "./transpose.ts";
import { MAX_CODE, reserveWorkspace, work } from "./workspace.ts";

/**
 * The table in 16 bits a cell, column by column. Code 0 is a missing value. A category's code is its
 * position plus 1. A number's code is its rank among the column's distinct values, and where there
 * are too many of those, neighbours share a code.
 */
export interface Codes {
  /**
   * `codes[place * rowCount + row]`. For a table too large for the cache, a row-major copy that is
   * `copiedWidth` wide follows: a small node's rows are far apart, and there each brings all its codes.
   */
  readonly codes: Uint16Array;
  readonly copiedWidth: number;
  readonly columns: readonly ColumnCodes[];
  /** By column. One that has `rare` rows needs none. */
  readonly places: Int32Array;
}

export interface ColumnCodes {
  /** The highest code. */
  readonly levels: number;
  /** Whether equal codes mean equal values. */
  readonly isExact: boolean;
  /**
   * A value that many rows share, such as the 0 of sparse data, has `commonGap` unused codes on either
   * side. A coarse bin then holds it alone, and its rows need never be sorted. Else 0 or unset.
   */
  readonly commonCode?: number;
  readonly commonGap?: number;
  /** The value for each code, if they are exact and few. An unused code has that of the next used one. */
  readonly valuesOfCodes?: Float64Array;
  readonly rare?: RareRows;
  /** Whether the codes are not ranks, but equal steps from the lowest value to the highest. */
  readonly isLinear?: boolean;
}

/** Codes of up to this many cells stay in the cache, in any order. */
const CACHED_CELLS = 2 ** 18;
/** In a wider table, the few columns that a node draws seldom share a line of the cache. */
const WIDEST_COPY = 256;
/** A column with more distinct values than this share of its rows is sorted whole. */
const MOST_HASHED = 0.3;
/** For random cuts, one with more than this many is quicker to cut by linear codes. */
const MOST_RANKED = 256;
/** The share of rows that makes a value worth a gap. */
const LEAST_COMMON = 0.1;
/** With fewer values than this, each has a bin to itself anyway: in a sparse column, and in others. */
const FEWEST_GAPPED_SPARSE = 16;
const FEWEST_GAPPED = 256;

/** A few codes stay free for `settleCut`. */
const LINEAR_LEVELS = MAX_CODE - 3;

/**
 * The table's codes, made once for all the trees that grow on it. It readies the workspace for them.
 * For `randomCuts`, the columns that would have to be sorted get linear codes.
 */
export function codesOf(table: EncodedTable, allocate: Allocate, randomCuts: boolean): Codes {
  if (table.schema.width > MAX_COLUMNS) {
    throw new TreemootError(
      `X has ${table.schema.width} columns, and a tree takes at most ${MAX_COLUMNS}.`,
    );
  }
  reserveWorkspace(table, table.rowCount);
  return remember(table.derived as Map<string, Codes>, randomCuts ? "linear codes" : "codes", () =>
    codeTable(table, allocate, randomCuts),
  );
}

function codeTable(table: EncodedTable, allocate: Allocate, randomCuts: boolean): Codes {
  const { schema, rowCount } = table;
  const commonValues = schema.columns.map((_, column) => guessCommonValue(table, column));
  const majorities = findMajorities(table, commonValues, allocate);
  const dense = range(schema.width).filter((column) => !majorities[column]);
  const hasCopy = dense.length * rowCount > CACHED_CELLS && dense.length <= WIDEST_COPY;
  const copiedWidth = hasCopy ? dense.length : 0;
  const codes = new Uint16Array(allocate(2 * rowCount * (dense.length + copiedWidth)));
  const valuesAt = columnReader(table, dense, range(table.rowCount));
  const places = new Int32Array(schema.width);
  dense.forEach((column, place) => (places[column] = place));
  const columns = schema.columns.map(({ categories, name }, column) => {
    const majority = majorities[column];
    if (majority?.isTwoValued) return codeTwoValued(majority, rowCount, allocate);
    if (majority) return codeSparse(table, majority, allocate);
    const place = places[column];
    const { value, share } = commonValues[column];
    const own = codes.subarray(place * rowCount, (place + 1) * rowCount);
    return categories
      ? codeCategories(valuesAt(place), name ?? column, categories.length, own)
      : codeNumbers(
          valuesAt(place),
          share >= LEAST_COMMON ? value : NaN,
          own,
          allocate,
          randomCuts,
        );
  });
  if (hasCopy) appendRowMajor(codes, rowCount, copiedWidth);
  return { codes, copiedWidth, columns, places };
}

function codeTwoValued(majority: Majority, rowCount: number, allocate: Allocate): ColumnCodes {
  const { value, other, bits, rareCount } = majority;
  const majorityCode = value < other ? 1 : 2;
  const list = rareCount <= MOST_RARE * rowCount ? majority.list(3 - majorityCode, allocate) : null;
  return {
    levels: 2,
    isExact: true,
    valuesOfCodes: Float64Array.of(NaN, Math.min(value, other), Math.max(value, other)),
    rare: { majorityCode, isTwoValued: true, bits, list, counts: null },
  };
}

/** Codes only the rare rows, and one more that stands for the majority. */
function codeSparse(table: EncodedTable, majority: Majority, allocate: Allocate): ColumnCodes {
  const { values, schema } = table;
  const { column, value, bits, rareCount } = majority;
  const { keys, codes } = work;
  const list = majority.list(0, allocate);
  for (let at = 0; at < rareCount; at++)
    keys[at] = values[list[2 * at] * schema.width + column] + 0;
  keys[rareCount] = value;
  const coded = codeFew(keys.subarray(0, rareCount + 1), value, FEWEST_GAPPED_SPARSE, allocate);
  for (let at = 0; at < rareCount; at++) list[2 * at + 1] = codes[at];
  const counts = majority.counts(allocate);
  return {
    ...coded,
    rare: { majorityCode: codes[rareCount], isTwoValued: false, bits, list, counts },
  };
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
  return { levels: count, isExact: true };
}

function codeNumbers(
  values: Float64Array,
  common: number,
  codes: Uint16Array,
  allocate: Allocate,
  randomCuts: boolean,
): ColumnCodes {
  const most = Math.floor(MOST_HASHED * values.length) + 2;
  const distinct = numberValues(values, randomCuts ? Math.min(most, MOST_RANKED) : most);
  if (distinct < 0) {
    const linear = randomCuts && codeLinearly(values, codes);
    return linear || codeSorted(sortPresent(values), common, FEWEST_GAPPED, codes);
  }
  const { keys, picked: numbers, codes: codesOfNumbers } = work;
  const coded = codeFew(keys.subarray(0, distinct + 1), common, FEWEST_GAPPED, allocate);
  for (let row = 0; row < codes.length; row++) codes[row] = codesOfNumbers[numbers[row]];
  return coded;
}

/** `null`, having written nothing, if rounding could move a value by a sizeable part of a step. */
function codeLinearly(values: Float64Array, codes: Uint16Array): ColumnCodes | null {
  let low = Infinity;
  let high = -Infinity;
  for (let row = 0; row < values.length; row++) {
    if (values[row] < low) low = values[row];
    if (values[row] > high) high = values[row];
  }
  const scale = (LINEAR_LEVELS - 1) / (high - low);
  if (!(scale > 0 && scale * Math.max(-low, high) < 2 ** 46)) return null;
  // NaN is stored as 0.
  for (let row = 0; row < values.length; row++) codes[row] = (values[row] - low) * scale + 1;
  return { levels: LINEAR_LEVELS, isExact: false, isLinear: true };
}

/** Sorts the indices of the values that are not missing into `work.items`. Returns how many there are. */
function sortPresent(values: Float64Array): number {
  const { keys, items } = work;
  let present = 0;
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    keys[present] = value;
    items[present] = index;
    present += +(value === value);
  }
  sortItems(0, present);
  return present;
}

/** Ranks a few `values`, which may lie in `work.keys`, into `work.codes`, and lists them by code. */
function codeFew(
  values: Float64Array,
  common: number,
  fewestGapped: number,
  allocate: Allocate,
): ColumnCodes {
  const { keys, items, codes } = work;
  codes.fill(0, 0, values.length);
  const count = sortPresent(values);
  const coded = codeSorted(count, common, fewestGapped, codes);
  if (!coded.isExact) return coded;
  const valuesOfCodes = new Float64Array(allocate(8 * (coded.levels + 1))).fill(NaN);
  for (let at = 0, code = 1; at < count; at++) {
    for (; code <= codes[items[at]]; code++) valuesOfCodes[code] = keys[at];
  }
  return { ...coded, valuesOfCodes };
}

/** Writes to `codes[item]` the code of each of the first `count` sorted `work.items`. */
function codeSorted(
  count: number,
  commonest: number,
  fewestGapped: number,
  codes: Uint16Array,
): ColumnCodes {
  const { keys, items } = work;
  let lastRank = 0;
  for (let at = 1; at < count; at++) lastRank += +(keys[at] > keys[at - 1]);
  const common = lastRank < fewestGapped ? NaN : commonest;
  const hasCommon = common === common;
  // The two gaps together take half as many codes as the values do.
  // The highest code stays free for `loadCut`.
  const room = hasCommon ? MAX_CODE / 1.5 - 8 : MAX_CODE - 1;
  let shift = 0;
  while (lastRank >> shift >= room) shift++;
  const commonGap = hasCommon ? (lastRank >> shift) >> 2 : 0;

  // The lowest value needs no gap below it.
  const first = keys[0] === common ? 1 - commonGap : 1;
  let commonCode = 0;
  let code = 1;
  for (let at = 0, rank = 0, previous = keys[0]; at < count; at++) {
    const key = keys[at];
    rank += +(key > previous);
    previous = key;
    code = (rank >> shift) + first + commonGap * (+(key >= common) + +(key > common));
    if (key === common) commonCode = code;
    codes[items[at]] = code;
  }
  return { levels: code, isExact: shift === 0, commonCode, commonGap };
}
