import { inferColumn } from "../core/data/infer-column.ts";
import { inferSchema } from "../core/data/infer-schema.ts";
import type { Rows } from "../core/data/rows.ts";
import { type Column, Schema } from "../core/data/schema.ts";
import { measureColumns, weightedRows } from "../core/moments.ts";

/** The mean squared difference of two random values of a standardised column. */
const UNRELATED = 2;

/**
 * How far apart two rows are: 0 for copies, and about 1 for two rows taken at random. It is the root
 * mean square over the columns that vary. A number counts in standard deviations of its column. Two
 * different categories, or a value and a gap, count as two random numbers would.
 */
export class RowDistance {
  readonly #values: Float64Array;
  /** 1 ÷ standard deviation for each column; NaN for one that has only likes and unlikes. */
  readonly #scales: Float64Array;
  readonly #unit: number;

  /** `trained` says which columns the committee reads, and which of them are categories. */
  constructor(rows: Rows, trained: Schema | undefined) {
    const schema = trained ? widen(trained, rows) : inferSchema(rows.source, []);
    const { width } = schema;
    this.#values = rows.encoded(schema);
    this.#scales = new Float64Array(width);
    const all = weightedRows(new Float64Array(rows.count).fill(1));
    const { deviations, totals } = measureColumns(this.#values, width, all);
    let varying = 0;
    schema.columns.forEach(({ categories }, column) => {
      const [deviation, known] = [deviations[column], totals[column]];
      this.#scales[column] = categories === null && deviation > 0 ? 1 / deviation : NaN;
      varying += +(deviation > 0 || (known > 0 && known < rows.count));
    });
    this.#unit = UNRELATED * Math.max(varying, 1);
  }

  between(first: number, second: number): number {
    const values = this.#values;
    const scales = this.#scales;
    const width = scales.length;
    let total = 0;
    for (let column = 0; column < width; column++) {
      const one = values[first * width + column];
      const other = values[second * width + column];
      const gap = (one - other) * scales[column];
      if (!Number.isNaN(gap)) total += gap * gap;
      else if (one !== other && !(Number.isNaN(one) && Number.isNaN(other))) total += UNRELATED;
    }
    return Math.sqrt(total / this.#unit);
  }
}

/** `trained` with the categories of `rows`: two that no label has covered yet are still not alike. */
function widen(trained: Schema, rows: Rows): Schema {
  if (trained.isNumeric) return trained;
  const widenColumn = (column: Column, position: number): Column => {
    const { name, categories } = column;
    if (categories === null) return column;
    const { source } = rows;
    const isByName = name !== null && source.isNamed;
    const origin = isByName ? source.headings.findIndex((other) => other.name === name) : position;
    if (!(origin in source.headings)) return column;
    // A column that was empty in training has no type yet.
    return { ...column, spelling: "loose", ...inferColumn(source, origin, categories.length > 0) };
  };
  return new Schema(trained.columns.map(widenColumn));
}
