import { show, showList, TreemootError } from "../../core/errors.ts";
import { labelMatcher, matchCategories } from "./categories.ts";
import { type Converted, gather, type ReadColumn } from "./convert.ts";
import { ColumnFinder, type CellGrid } from "../formats/grid.ts";
import { guessType } from "./guess.ts";
import type { Layout, LayoutColumn } from "../layout.ts";
import { readWrittenNumber } from "../spelling/numbers.ts";
import type { Settings } from "../options.ts";
import { checkUnit, toDates, toNumbers } from "./quantities.ts";
import { counted } from "../wording.ts";
import { tidyCell } from "../spelling/text.ts";

/** Where each of training's columns is in the file. */
type Positions = Map<LayoutColumn, number>;

/** A file, and the training columns to find in it. */
interface ColumnSearch {
  readonly grid: CellGrid;
  readonly finder: ColumnFinder;
  readonly layout: Layout;
  readonly options: Settings;
  readonly hasTarget: boolean;
}

/** Converts the columns that training had, in its order and with its types. */
export function convertLike(
  grid: CellGrid,
  layout: Layout,
  options: Settings,
  hasTarget: boolean,
): Converted {
  const finder = new ColumnFinder(grid.names, options.wording);
  const isByName = layout.named && options.header !== false;
  const search = { grid, finder, layout, options, hasTarget };
  const positions = isByName ? matchNames(search) : matchPositions(search);
  const used = layout.columns.filter(
    ({ role }) => role === "input" || (hasTarget && role === "target"),
  );
  if (hasTarget && !used.some(({ role }) => role === "target")) {
    throw new TreemootError("The layout in the like option has no target column.");
  }
  const present = used.filter((column) => positions.has(column));
  const wanted = present.map((column) => {
    const position = positions.get(column) as number;
    return {
      name: finder.names[position],
      position,
      type: column.type,
      hadComma: column.hasDecimalComma,
      unit: column.unit,
    };
  });

  const { columns, lines, weights, notes } = gather(grid, wanted, options, guessType);
  const cellsOf = new Map(present.map((column, at) => [column, columns[at]]));

  const converted = used.map((trained): ReadColumn => {
    const cells = cellsOf.get(trained);
    if (!cells) return { ...trained, values: new Float64Array(lines.length).fill(NaN) };
    const column = {
      ...trained,
      name: trained.role === "target" ? cells.intake.name : trained.name,
    };
    if (column.type === "number") {
      const values = toNumbers(cells, true, notes);
      checkUnit(cells, trained);
      return { ...column, values };
    }
    if (column.type === "date") return { ...column, ...toDates(cells, options.dateOrder, column) };
    const { notes: remarks, ...coded } = matchCategories(cells, column, options.letterCase);
    notes.push(...remarks);
    return { ...column, ...coded };
  });
  return { columns: converted, lines, weights, notes, named: layout.named };
}

function matchNames({ grid, finder, layout, options, hasTarget }: ColumnSearch): Positions {
  const positions: Positions = new Map();
  const taken = new Set<number>();
  const absent: string[] = [];
  // Exact names go first, so that "Age" cannot take the column of a training column "age".
  const exactNames = new Set(finder.names);
  const inputs = layout.columns.filter(({ role }) => role === "input");
  for (const column of inputs.toSorted(
    (a, b) => +exactNames.has(b.name) - +exactNames.has(a.name),
  )) {
    const position = grid.hasHeader ? finder.find(column.name) : -1;
    if (position >= 0 && !taken.has(position)) {
      positions.set(column, position);
      taken.add(position);
    } else if (!column.optional) absent.push(column.name);
  }
  const found = grid.hasHeader
    ? `Its columns are ${showList(finder.names)}.`
    : `It has no header. Add one, or set ${options.wording.switched("header", false)} to read the columns by position.`;
  if (absent.length > 0 || positions.size === 0) {
    const names = absent.length > 0 ? absent : inputs.map(({ name }) => name);
    throw new TreemootError(
      `The file lacks ${counted(names.length, "column")} that training had: ${showList(names)}. ${found}`,
    );
  }

  const target = layout.columns.find(({ role }) => role === "target");
  if (!hasTarget || !target) return positions;
  // A model may not know its target's name, and then the last column that is no input stands in.
  const unnamed = finder.names.findLastIndex((_, position) => !taken.has(position));
  const named = target.name ? finder.find(target.name) : -1;
  const isLoneOther =
    options.like && "classes" in options.like && finder.names.length === taken.size + 1;
  const usual = named < 0 && (!target.name || isLoneOther) ? unnamed : named;
  const position = options.target === undefined ? usual : finder.require("target", options.target);
  if (position >= 0 && !taken.has(position)) return positions.set(target, position);
  throw new TreemootError(
    position < 0
      ? `The file lacks the target column${target.name && ` ${show(target.name)}`}. ${found}`
      : `Column ${show(finder.names[position])} was an input in training, so it cannot be the target.`,
  );
}

function matchPositions({ grid, finder, layout, options, hasTarget }: ColumnSearch): Positions {
  const target = layout.columns.find(({ role }) => role === "target");
  const ignored = finder.requireAll("ignore", options.ignore);
  const chosen = options.target === undefined ? -1 : finder.require("target", options.target);
  const free = [...finder.names.keys()].filter(
    (position) => !ignored.has(position) && position !== chosen,
  );

  // The file may have all of training's columns, or lack the unused ones, the target or both.
  const withoutTarget = layout.columns.filter((column) => column !== target);
  const mayHoldTarget =
    chosen < 0 && (hasTarget || target?.name !== "" || endsWithClass(grid, free, target));
  const mustHoldTarget = chosen < 0 && hasTarget;
  const choices = [
    ...(mayHoldTarget ? [layout.columns] : []),
    ...(mustHoldTarget ? [] : [withoutTarget]),
  ];
  const order = [
    ...choices,
    ...choices.map((columns) => columns.filter(({ role }) => role !== "unused")),
  ].find((columns) => columns.length === free.length);
  if (!order) {
    throw new TreemootError(
      `The file has ${counted(free.length, "column")}, but training had ${withoutTarget.length}` +
        `${mustHoldTarget ? " and a target" : ""}, which go by position. List any others in ${options.wording.name("ignore")}.`,
    );
  }
  const positions: Positions = new Map(order.map((column, at) => [column, free[at]]));
  return target && chosen >= 0 ? positions.set(target, chosen) : positions;
}

/** Whether the last free column holds a model's class names. Numbers could as well be an input's. */
function endsWithClass(grid: CellGrid, free: readonly number[], target: LayoutColumn): boolean {
  if (!target.categories) return false;
  const match = labelMatcher(target.categories);
  let holdsClass = false;
  grid.scan((cells) => {
    if (holdsClass) return;
    const text = tidyCell(String(cells[free[free.length - 1]]));
    holdsClass = match(text) !== undefined && readWrittenNumber(text) === null;
  });
  return holdsClass;
}
