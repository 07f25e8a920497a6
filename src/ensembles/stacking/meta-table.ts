import { toScores } from "../../core/voting/answers.ts";
import { TreemootError } from "../../core/errors.ts";
import { type Matrix, toSource } from "../../core/data/features.ts";
import { imitate } from "../../core/data/imitate.ts";
import { MAX_CELLS } from "../../core/data/infer-schema.ts";
import type { Label } from "../../core/data/labels.ts";
import type { Panel } from "../../core/model.ts";
import { Rows } from "../../core/data/rows.ts";
import { nameOf, type Schema } from "../../core/data/schema.ts";

/**
 * The layout of the final model's inputs: each member's probabilities (or its prediction) in turn,
 * then with passthrough the original columns.
 */
export class MetaTable {
  readonly width: number;
  /** How many of the columns come from the members. */
  readonly opinionWidth: number;
  readonly #passed: Schema | undefined;
  readonly #names: readonly string[];
  readonly #categories: Matrix["categories"];

  constructor({ members, classes }: Panel, passed: Schema | undefined) {
    this.#passed = passed;
    const columns = passed?.columns ?? [];
    const passedNames = passed?.columns.map((_, column) => nameOf(passed, column)) ?? [];
    let prefix = "member";
    while (passedNames.some((name) => name.startsWith(prefix))) prefix = `_${prefix}`;
    const opinionNames = members.flatMap((_, member) =>
      classes.length > 0
        ? classes.map((label) => `${prefix}${member}:${label}`)
        : `${prefix}${member}`,
    );
    this.#names = [...opinionNames, ...passedNames];
    this.width = this.#names.length;
    this.opinionWidth = opinionNames.length;
    this.#categories = columns.some(({ categories }) => categories)
      ? [
          ...opinionNames.map(() => null),
          ...columns.map(({ categories }) => categories && withoutNumbers(categories)),
        ]
      : undefined;
  }

  allocate(rowCount: number): Float64Array {
    checkMetaSize(rowCount, this.width);
    return new Float64Array(rowCount * this.width);
  }

  /** Adds what `panel` says about `block` to the rows of `table` at `positions`. */
  addOpinions(table: Float64Array, positions: Int32Array, panel: Panel, block: Rows): void {
    const { rowCount, classCount, keys, answers } = panel.poll(block);
    const span = classCount || 1;
    for (let member = 0; member < answers.length; member++) {
      const ownKeys = keys.subarray(member * rowCount, (member + 1) * rowCount);
      const { values } = toScores(answers[member], ownKeys, classCount);
      for (let row = 0; row < rowCount; row++) {
        const start = positions[row] * this.width + member * span;
        for (let label = 0; label < span; label++)
          table[start + label] += values[row * span + label];
      }
    }
  }

  /** Completes `table` with the columns of `rows`. A user's own code gets it in the form of `rows`. */
  toRows(table: Float64Array, rows: Rows, isForUser: boolean): Rows {
    if (this.#passed) {
      const { width } = this.#passed;
      const cells = rows.encoded(this.#passed);
      for (let row = 0; row < rows.count; row++) {
        const start = row * this.width + this.opinionWidth;
        for (let column = 0; column < width; column++)
          table[start + column] = cells[row * width + column];
      }
    }
    const matrix: Matrix = {
      data: table,
      rows: rows.count,
      columns: this.width,
      names: this.#names,
      categories: this.#categories,
    };
    return Rows.from(isForUser ? imitate(rows.source, toSource(matrix)) : matrix);
  }
}

export function checkMetaSize(rowCount: number, width: number): void {
  if (rowCount * width <= MAX_CELLS) return;
  throw new TreemootError(
    `Stacking would give finalEstimator ${rowCount} rows × ${width} columns, and the limit is ` +
      `${MAX_CELLS} cells.`,
  );
}

/** Numbers that are codes go on as text, so that the final learner too takes them as categories. */
function withoutNumbers(categories: readonly Label[]): readonly Label[] {
  if (categories.every((category) => typeof category !== "number")) return categories;
  const texts = categories.map(String);
  // Quotation marks keep "1" apart from 1.
  const areDistinct = new Set(texts).size === texts.length;
  return areDistinct ? texts : categories.map((category) => JSON.stringify(category));
}
