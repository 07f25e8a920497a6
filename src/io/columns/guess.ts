// What a column's cells say about its type and its use.
import { spellsMissing } from "../../core/data/text.ts";
import type { Label } from "../../core/data/labels.ts";
import type { ColumnCells, Word } from "./column-cells.ts";
import { isDate } from "../spelling/dates.ts";
import type { ColumnType } from "../layout.ts";
import { boundIn } from "../spelling/numbers.ts";
import { sharedUnit, unitOf } from "../spelling/units.ts";

const FEW_WORDS = 3;
const FEW_NUMBERS = 10;
const LEAST_ID_ROWS = 10;
const DATE_SAMPLE = 1000;
/** Names such as "S.No" and "id_number". Inputs have them too, so the values must count the rows. */
const COUNTER_NAME = /(?:^|[\W_])(?:id|no|nr|num|number|serial|key)(?:$|[\W_])/i;

function total(words: readonly Word[]): number {
  return words.reduce((sum, { count }) => sum + count, 0);
}

/** The number of distinct values other than NaN, counted no further than one past `limit`. */
function countDistinct(values: Float64Array, limit: number): number {
  const seen = new Set<number>();
  for (let row = 0; row < values.length && seen.size <= limit; row++) {
    if (!Number.isNaN(values[row])) seen.add(values[row]);
  }
  return seen.size;
}

export function isWhole(values: Float64Array): boolean {
  return values.every((value) => Number.isInteger(value) || Number.isNaN(value));
}

/**
 * A column of numbers with a few words in it is still a number column, so that those words are
 * reported. Only a real mixture, such as 2, 3, 4 and "5 or more", is categorical.
 */
export function guessType(cells: ColumnCells): ColumnType {
  const words = cells.words.filter(({ text }) => !spellsMissing(text));
  const { numberCount, numbers } = cells;
  const wordCount = total(words);
  if (wordCount === 0) return "number";
  const stride = Math.ceil(words.length / DATE_SAMPLE);
  const sample = words.filter((_, at) => at % stride === 0);
  const dateShare = total(sample.filter(({ text }) => isDate(text))) / total(sample);
  if (dateShare >= 0.5 && dateShare * wordCount > numberCount) return "date";
  if (words.length <= FEW_WORDS && countDistinct(numbers, FEW_NUMBERS) > FEW_NUMBERS)
    return "number";
  // A few counts and their open end, as in 0, 1, 2 and 3+, are levels.
  if (
    numberCount < wordCount ||
    (words.every(({ text }) => boundIn(text)) && countDistinct(numbers, FEW_NUMBERS) <= FEW_NUMBERS)
  )
    return "category";
  return wordCount <= Math.max(2, numberCount / 10) || !isWhole(numbers) ? "number" : "category";
}

/** The unit of a column of amounts such as 12 kg. A few levels, such as 36 and 60 months, stay text. */
export function guessUnit({ words, reader }: ColumnCells): string | undefined {
  if (reader.bare || words.length <= FEW_NUMBERS) return undefined;
  const texts = words.map(({ text }) => text).filter((text) => !spellsMissing(text));
  return texts.length > FEW_NUMBERS ? sharedUnit(texts) : undefined;
}

/** `name` is as in the file: "" for the row numbers that pandas and R write. */
function isIdName(name: string): boolean {
  return (
    /^(?:|#|index|row[ _.]?(?:no|number|id|names?)?|unnamed: 0|\.{3}1|__index_level_\d__)$|(?:^|[\W_])(?:id|uuid|guid)$/i.test(
      name,
    ) || /[a-z]I[dD]$/.test(name)
  );
}

/** Whether nearly every row has a text of its own. In a short file, the name must say so too. */
export function isTextId(name: string | null, categoryCount: number, filledCount: number): boolean {
  if (filledCount >= LEAST_ID_ROWS) return categoryCount > 0.9 * filledCount;
  const isNamedSo = name !== null && (isIdName(name) || /name$/i.test(name));
  return isNamedSo && filledCount > 2 && categoryCount === filledCount;
}

/** Whether a column is named as an id and numbers its rows. In a sorted file it would leak the target. */
export function isNumberId(
  name: string | null,
  values: Float64Array,
  filledCount: number,
): boolean {
  if (name === null || filledCount < 3 || !isWhole(values)) return false;
  if (isIdName(name)) return countDistinct(values, filledCount) === filledCount;
  return COUNTER_NAME.test(name) && values.every((value, row) => value === values[0] + row);
}

/**
 * Whether a column counts the rows from 0 or 1, whatever it is called. The first column may skip
 * some, as it does once rows have been deleted.
 */
export function isRowNumber(values: Float64Array, isFirst: boolean): boolean {
  const { length } = values;
  const slack = isFirst ? length / 4 : 0;
  return (
    length >= LEAST_ID_ROWS &&
    values[0] >= 0 &&
    values[0] <= 1 + slack / 10 &&
    values[length - 1] - values[0] < length + slack &&
    values.every((value, row) => Number.isInteger(value) && (row === 0 || value > values[row - 1]))
  );
}

/** Whether a column's many categories are amounts in several units, which are not read as numbers. */
export function areMeasurements(categories: readonly Label[]): boolean {
  return (
    categories.length > FEW_NUMBERS &&
    categories.every((text) => /^\d.* /.test(`${text}`) && unitOf(`${text}`))
  );
}
