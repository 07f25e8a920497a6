// Tells a report's totals and subtotals from its data.
import { spellsMissing } from "../../core/data/text.ts";
import { isBlank } from "./csv-records.ts";
import { NumberReader } from "../spelling/numbers.ts";
import { tidyCell } from "../spelling/text.ts";

type Cells = readonly string[];

/** Visits the rows of a table, from the first. */
export type RowScan = (visit: (cells: Cells, line: number) => void) => void;

const WORD = "(?:(?:grand |sub[- ]?|sous-)?totals?|sum|(?:zwischen|gesamt)?summe|gesamt)";
/** "Total", "Total for East" and "East Total". A category may be called so too. */
const LABEL = new RegExp(`^\\s*${WORD}(?:$|[\\s:])|\\s${WORD}:?\\s*$`, "i");
const BARE_LABEL = new RegExp(`^\\s*${WORD}:?\\s*$`, "i");
const CERTAIN_LABEL = /^\s*(?:grand total|sub[- ]?total|sous-total|zwischensumme)s?\b/i;
/** A subtotal's label stands beside the names of its groups. */
const LABEL_COLUMNS = 4;
/** Subtotals, totals of those, and so on. */
const LEVELS = 4;
/** How far a total of rounded figures may be from their sum. */
const ROUNDING = 0.01;
const LEAST_AGREEMENT = 0.8;

/** The position of a cell that calls its row a total, or −1. */
export function findLabel(cells: Cells): number {
  for (let at = 0, left = LABEL_COLUMNS; at < cells.length && left > 0; at++) {
    if (cells[at].length > 2 && LABEL.test(cells[at])) return at;
    if (cells[at] !== "") left--;
  }
  return -1;
}

/** Follows one column down the table, and checks each labelled row against the rows above it. */
class RunningSum {
  /** The lines that hold the sum of their group. */
  readonly agreed: number[] = [];
  #claims = 0;
  #hasAdded = false;
  readonly #sums = new Float64Array(LEVELS);
  readonly #terms = new Int32Array(LEVELS);

  add(value: number): void {
    for (let level = 0; value && level < LEVELS; level++) {
      this.#sums[level] += value;
      this.#terms[level]++;
    }
  }

  check(value: number, line: number): void {
    if (value) this.#claims++;
    const level = this.#sums.findIndex((sum) => Math.abs(value - sum) < ROUNDING * Math.abs(sum));
    if (level >= 0) {
      this.agreed.push(line);
      this.#hasAdded ||= this.#terms[level] > 1;
    }
    this.#sums.fill(0, 0, Math.max(level, 0) + 1);
    this.#terms.fill(0, 0, Math.max(level, 0) + 1);
  }

  /** One labelled row among many may match by chance, and so may a group of one row. */
  get isTotalled(): boolean {
    return this.#hasAdded && this.agreed.length >= LEAST_AGREEMENT * this.#claims;
  }
}

/** The lines of the labelled rows that are no data. */
export function findTotals(scan: RowScan, width: number): Set<number> {
  const readings = ([".", ","] as const).map((mark) => ({
    reader: new NumberReader(mark),
    sums: Array.from({ length: width }, () => new RunningSum()),
  }));
  const totals = new Set<number>();
  /** Rows called just "Total", and whether they have gaps. */
  const bare = new Map<number, boolean>();
  let [rowCount, lastLine] = [0, 0];
  scan((cells, line) => {
    const label = findLabel(cells);
    for (const { reader, sums } of readings) {
      sums.forEach((sum, column) => {
        const cell = cells[column] ?? "";
        const value = reader.readPlain(cell, line) || reader.readWritten(tidyCell(cell), line);
        if (label < 0) sum.add(value);
        else sum.check(value, line);
      });
    }
    if (label >= 0 && CERTAIN_LABEL.test(cells[label])) totals.add(line);
    else if (label >= 0 && BARE_LABEL.test(cells[label]) && cells.slice(0, label).every(isBlank)) {
      const rest = cells.slice(label + 1, width).map(tidyCell);
      const isFigures = rest.every((text) => spellsMissing(text) || /\d/.test(text));
      bare.set(line, isFigures && (cells.length < width || rest.some(spellsMissing)));
    }
    if (label < 0 || !totals.has(line)) [rowCount, lastLine] = [rowCount + 1, line];
  });
  for (const sum of readings.flatMap(({ sums }) => sums)) {
    if (sum.isTotalled) for (const line of sum.agreed) totals.add(line);
  }
  // Where no sum bears it out, a total shows by its gaps: beside other totals, or alone at the end.
  const isReport = totals.size > 0 || (bare.size === 1 && bare.has(lastLine) && rowCount > 1);
  for (const [line, hasGaps] of bare) if (isReport && hasGaps) totals.add(line);
  return totals;
}
