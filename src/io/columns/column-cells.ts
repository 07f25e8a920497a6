import { fold } from "../../core/data/text.ts";
import { show, TreemootError } from "../../core/errors.ts";
import { checkSize, jsonOf, type CellGrid, type RawCell } from "../formats/grid.ts";
import {
  type DecimalMark,
  NumberReader,
  readWrittenNumber,
  type Sighting,
} from "../spelling/numbers.ts";
import { tidyCell } from "../spelling/text.ts";
import type { Wording } from "../wording.ts";

/** One distinct text in a column, with the line on which it first occurs. */
export interface Word extends Sighting {
  count: number;
}

/** How to take in a column's cells. */
export interface Intake {
  readonly name: string;
  readonly position: number;
  /** The decimal mark by which to read numbers; `null` keeps them as text. */
  readonly mark: DecimalMark | null;
  /** The unit that its numbers are known to have. */
  readonly unit?: string;
  /** Whether it is known to hold dates, so that a typed number is milliseconds, as in a record. */
  readonly isDate: boolean;
  /** Whether text is taken letter for letter. */
  readonly isLiteral: boolean;
  /** The user's own spellings of "missing". */
  readonly missing: readonly string[];
  readonly rowName: CellGrid["rowName"];
  readonly wording: Wording;
}

const FIRST_CAPACITY = 64;
const NO_WORD = -1;

/** One column's cells: numbers in a typed array, and each distinct text once. */
export class ColumnCells {
  readonly intake: Intake;
  readonly reader: NumberReader;
  readonly words: Word[] = [];
  numberCount = 0;
  /** Each row's number; NaN where it has none. */
  #numbers = new Float64Array(FIRST_CAPACITY);
  /** Each row's position in `words` plus 1, or 0. Columns without text never allocate it. */
  #wordCodes: Int32Array | null = null;
  #length = 0;
  readonly #codes = new Map<string, number>();
  readonly #missingTexts: Set<string>;
  readonly #missingNumbers: number[];

  constructor(intake: Intake) {
    this.intake = intake;
    this.reader = new NumberReader(intake.mark ?? ".", intake.unit);
    this.#missingTexts = new Set(intake.missing.map((text) => fold(tidyCell(text))));
    this.#missingNumbers = intake.missing.flatMap((text) => {
      const written = readWrittenNumber(text);
      return written ? [Number.isNaN(written.point) ? written.comma : written.point] : [];
    });
  }

  add(cell: RawCell, line: number): void {
    if (this.#length === this.#numbers.length) this.#grow();
    let value = NaN;
    if (typeof cell === "object") {
      throw this.error(
        { text: jsonOf(cell), line },
        `is not a single value. Flatten the column, or list it in ${this.intake.wording.name("ignore")}.`,
      );
    } else if (this.intake.mark === null && !(this.intake.isDate && typeof cell === "number")) {
      if (!Number.isNaN(cell)) this.#addText(String(cell), line);
    } else if (typeof cell === "number") {
      value = cell;
      if (value) this.reader.bare ??= { text: String(cell), line };
    } else {
      value = this.reader.readPlain(cell, line);
      if (Number.isNaN(value)) value = this.#addText(cell, line);
    }
    if (this.#missingNumbers.length > 0 && this.#missingNumbers.includes(value)) value = NaN;
    if (!Number.isNaN(value)) this.numberCount++;
    this.#numbers[this.#length++] = value;
  }

  /** Each row's number; NaN where it has none. */
  get numbers(): Float64Array {
    return this.#numbers.subarray(0, this.#length);
  }

  /** Gives the rows that hold `words[i]` the number `meanings[i]`, and returns all the numbers. */
  resolve(meanings: readonly number[]): Float64Array {
    const numbers = this.numbers;
    const codes = this.#wordCodes;
    for (let row = 0; codes !== null && row < numbers.length; row++) {
      if (codes[row] > 0) numbers[row] = meanings[codes[row] - 1];
    }
    return numbers;
  }

  /** The error for a cell of this column. `problem` goes on from the cell's text. */
  error({ text, line }: Sighting, problem: string): TreemootError {
    const { name, rowName } = this.intake;
    return new TreemootError(
      `${rowName === "row" ? "Row" : "Line"} ${line}, column ${show(name)}: ${show(text.trim())} ${problem}`,
      { code: "wrongType", column: name },
    );
  }

  /** Records a text, unless it turns out to be a number, which is then returned. */
  #addText(cell: string, line: number): number {
    let code = this.#codes.get(cell);
    if (code === undefined) {
      const text = this.intake.isLiteral ? cell : tidyCell(cell);
      const value = this.intake.mark === null ? NaN : this.reader.readWritten(text, line);
      if (!Number.isNaN(value)) return value;
      const isMissing = this.#missingTexts.size > 0 && this.#missingTexts.has(fold(text));
      code = isMissing ? NO_WORD : this.words.push({ text, line, count: 0 }) - 1;
      this.#codes.set(cell, code);
    }
    if (code !== NO_WORD) {
      this.words[code].count++;
      (this.#wordCodes ??= new Int32Array(this.#numbers.length))[this.#length] = code + 1;
    }
    return NaN;
  }

  #grow(): void {
    const numbers = new Float64Array(2 * this.#length);
    numbers.set(this.#numbers);
    this.#numbers = numbers;
    if (this.#wordCodes === null) return;
    const wordCodes = new Int32Array(2 * this.#length);
    wordCodes.set(this.#wordCodes);
    this.#wordCodes = wordCodes;
  }
}

/** What one pass over a file gathers. */
export interface Collected {
  readonly columns: ColumnCells[];
  readonly lines: number[];
  /** Absent if every row weighs 1. */
  readonly weights?: number[];
  readonly notes: string[];
}

export function collect(grid: CellGrid, intakes: readonly Intake[]): Collected {
  const columns = intakes.map((intake) => new ColumnCells(intake));
  const lines: number[] = [];
  let weights: number[] | undefined;
  const notes = grid.scan((cells, line, weight) => {
    if (weight !== 1) weights ??= lines.map(() => 1);
    weights?.push(weight);
    checkSize(lines.push(line), columns.length);
    for (const column of columns) column.add(cells[column.intake.position], line);
  });
  return { columns, lines, weights, notes };
}

/** Reads again, in one more pass, the columns for which `change` gives another intake. */
export function recollect(
  grid: CellGrid,
  columns: readonly ColumnCells[],
  change: (cells: ColumnCells, at: number) => Partial<Intake> | undefined,
): ColumnCells[] {
  const changes = columns.map(change);
  const intakes = columns.flatMap(({ intake }, at) =>
    changes[at] ? [{ ...intake, ...changes[at] }] : [],
  );
  const fresh = intakes.length > 0 ? collect(grid, intakes).columns : [];
  let next = 0;
  return columns.map((column, at) => (changes[at] ? fresh[next++] : column));
}
