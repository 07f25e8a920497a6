import { spellsMissing } from "../../core/data/text.ts";
import { show, TreemootError } from "../../core/errors.ts";
import { findCategories } from "./categories.ts";
import type { ColumnCells } from "./column-cells.ts";
import { type Converted, gather, type ReadColumn } from "./convert.ts";
import { ColumnFinder, type CellGrid } from "../formats/grid.ts";
import { areMeasurements, guessType, isNumberId, isRowNumber, isTextId, isWhole } from "./guess.ts";
import type { ColumnType, LeftOut } from "../layout.ts";
import type { Settings } from "../options.ts";
import { notationOf, toDates, toNumbers } from "./quantities.ts";
import { countMissing } from "../table.ts";
import { findSentinel } from "./sentinels.ts";
import { asTarget } from "./target.ts";

/** Converts a file on its own evidence: each column's type is what its cells show. */
export function convertFresh(grid: CellGrid, options: Settings, hasTarget: boolean): Converted {
  const { wording } = options;
  const finder = new ColumnFinder(grid.names, wording);
  const { names } = finder;
  const target = hasTarget ? finder.require("target", options.target ?? names.length - 1) : -1;
  const categorical = finder.requireAll("categorical", options.categorical);
  const ignored = finder.requireAll("ignore", options.ignore);
  const kept = finder.requireAll("keep", options.keep);
  if (ignored.has(target)) {
    throw new TreemootError(
      `Column ${show(names[target])} is both ignored and the target. Set ${wording.name("target")} to another.`,
    );
  }

  const isQuantityTarget = (position: number): boolean =>
    position === target && options.task === "regression";
  const knownType = (position: number): ColumnType | undefined => {
    if (isQuantityTarget(position))
      return grid.types && (grid.types[position] === "date" ? "date" : "number");
    return categorical.has(position) ? "category" : grid.types?.[position];
  };
  const wanted = names.flatMap((name, position) =>
    // Finding a column by its own name refuses a name that occurs twice.
    ignored.has(position) ? [] : [{ name, position: finder.find(name), type: knownType(position) }],
  );
  const mixed: string[] = [];
  const { columns, types, notes, ...rows } = gather(grid, wanted, options, (cells) => {
    const { position, name } = cells.intake;
    const type = guessType(cells);
    if (isQuantityTarget(position)) return type === "date" ? type : "number";
    if (type === "category" && cells.numberCount > 0) {
      mixed.push(`Column ${show(name)} mixes numbers and text, so it is read as categories.`);
    }
    const holdsCodes = position === target && type === "number" && cells.reader.hasCodes;
    return holdsCodes && (options.task || isWhole(cells.numbers)) ? "category" : type;
  });
  for (const note of mixed) notes.push(note);

  const idNote = (name: string): string =>
    `Column ${show(name)} looks like an id, so it is left out. To use it, list it in ${wording.name("keep")}.`;
  const result = names.map((name): ReadColumn => ({
    name,
    role: "unused",
    type: "category",
    values: new Float64Array(),
    leftOut: "ignored",
  }));
  const counters: number[] = [];
  columns.forEach((cells, at) => {
    const { position } = cells.intake;
    if (position === target && types[at] === "number" && cells.numberCount === 0)
      refuseWords(cells);
    const { remarks, ...column } = convertColumn(cells, types[at], options, grid.firstYear);
    const isChosen = kept.has(position) || categorical.has(position);
    const flaw = whyLeftOut(column, grid.hasHeader ? grid.names[position] : null, isChosen);
    if (
      !flaw &&
      !isChosen &&
      position !== target &&
      isRowNumber(column.values, position === 0) &&
      column.type === "number"
    )
      counters.push(position);
    const leftOut = position === target ? undefined : flaw;
    if (position === target && options.target === undefined && flaw === "id") {
      notes.push(
        `The last column, ${show(column.name)}, is the target, but looks like an id. To predict another, set ${wording.name("target")}.`,
      );
    }
    if (leftOut === "id") notes.push(idNote(column.name));
    else if (leftOut === "empty" && grid.names[position])
      notes.push(`Column ${show(column.name)} is empty, so it is left out.`);
    else notes.push(...remarks);
    if (column.categories && !knownType(position) && areMeasurements(column.categories)) {
      notes.push(
        `Column ${show(column.name)} is read as text, because of cells such as ${show(column.categories[0])}. To use it as a quantity, write it in one unit.`,
      );
    }
    if (leftOut) result[position] = { ...column, role: "unused", categories: undefined, leftOut };
    else if (position !== target) result[position] = column;
    else result[position] = asTarget(column, { ...options, isDeclared: !!grid.types }, notes);
  });
  // With no other input, a count of the rows is the x of a series.
  if (result.filter(({ role }) => role === "input").length > counters.length) {
    for (const position of counters) {
      result[position] = { ...result[position], role: "unused", leftOut: "id" };
      notes.push(idNote(names[position]));
    }
  }
  return { ...rows, columns: result, notes, named: grid.hasHeader };
}

/** For a target that was to hold quantities, and has not one number. */
function refuseWords(cells: ColumnCells): void {
  const { wording } = cells.intake;
  const word = cells.words.find(({ text }) => !spellsMissing(text));
  if (!word) return;
  throw cells.error(
    word,
    `is not a number, but regression needs numbers. Use a classifier, or set ${wording.name("target")} to another column.`,
  );
}

function convertColumn(
  cells: ColumnCells,
  type: ColumnType,
  options: Settings,
  firstYear: number | undefined,
): ReadColumn & { remarks: string[] } {
  const { name, wording } = cells.intake;
  const column = { name, role: "input" as const, type, remarks: [] as string[] };
  if (type === "number") {
    const values = toNumbers(cells, false, column.remarks);
    const sentinel = findSentinel(values);
    if (sentinel !== undefined) {
      column.remarks.push(
        `Column ${show(name)}: ${sentinel} recurs apart from the other values. If it means missing, list it in ${wording.name("missing")}.`,
      );
    }
    return { ...column, values, ...notationOf(cells) };
  }
  if (type === "date")
    return { ...column, ...toDates(cells, options.dateOrder), ...(firstYear && { firstYear }) };
  const { notes: remarks, ...coded } = findCategories(cells, options.letterCase);
  return { ...column, ...coded, remarks };
}

/** `name` is as in the header, and `null` without one. */
function whyLeftOut(
  { type, values, categories }: ReadColumn,
  name: string | null,
  isChosen: boolean,
): LeftOut | undefined {
  const filledCount = values.length - countMissing(values);
  if (filledCount === 0) return "empty";
  if (isChosen || type === "date") return undefined;
  const isId = categories
    ? isTextId(name, categories.length, filledCount)
    : isNumberId(name, values, filledCount);
  return isId ? "id" : undefined;
}
