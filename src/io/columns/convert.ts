import type { Label } from "../../core/data/labels.ts";
import { type Collected, collect, type ColumnCells, recollect } from "./column-cells.ts";
import type { CellGrid } from "../formats/grid.ts";
import { guessUnit } from "./guess.ts";
import type { ColumnType, LayoutColumn, LeftOut } from "../layout.ts";
import type { Settings } from "../options.ts";
import { commonMark, settleMark } from "./quantities.ts";

/** A column as numbers: values, milliseconds or positions in `categories`. NaN is missing. */
export interface ReadColumn extends LayoutColumn {
  readonly values: Float64Array;
  readonly categories?: readonly Label[];
  readonly leftOut?: LeftOut;
}

/** A file with every column converted. */
export interface Converted extends Omit<Collected, "columns"> {
  readonly columns: readonly ReadColumn[];
  readonly named: boolean;
}

/** A column to read, and its type if that is known beforehand. */
export interface Wanted {
  readonly name: string;
  readonly position: number;
  readonly type?: ColumnType;
  readonly hadComma?: boolean;
  readonly unit?: string;
}

/**
 * Gathers the cells of the `wanted` columns, each in the form that its type needs. One pass over
 * the file does for most. A second follows if a column's numbers turn out to be categories, or to
 * have a unit or another decimal mark. `typeOf` settles the types that are not known.
 */
export function gather(
  grid: CellGrid,
  wanted: readonly Wanted[],
  options: Settings,
  typeOf: (cells: ColumnCells) => ColumnType,
): Collected & { types: ColumnType[] } {
  const holdsNumbers = (type: ColumnType | undefined, position: number): boolean =>
    type === undefined ||
    type === "number" ||
    (type === "date" && grid.types?.[position] === "date");
  const collected = collect(
    grid,
    wanted.map(({ name, position, type, unit }) => ({
      name,
      unit,
      position,
      mark: holdsNumbers(type, position) ? (options.decimal ?? ".") : null,
      isDate: type === "date",
      isLiteral: grid.types !== undefined,
      missing: options.missing ?? [],
      rowName: grid.rowName,
      wording: options.wording,
    })),
  );
  const columns = recollect(grid, collected.columns, (cells, at) => {
    const unit = wanted[at].type ? undefined : guessUnit(cells);
    return unit ? { unit } : undefined;
  });
  const types = columns.map((cells, at) => wanted[at].type ?? typeOf(cells));
  const common = commonMark(columns.filter((_, at) => types[at] === "number"));
  const { decimal: given } = options;
  const settled = recollect(grid, columns, (cells, at) => {
    const { intake, reader, numberCount } = cells;
    if (!holdsNumbers(types[at], intake.position))
      return numberCount > 0 && intake.mark !== null ? { mark: null } : undefined;
    const { hadComma } = wanted[at];
    const mark = settleMark(cells, { given, common, delimiter: grid.delimiter, hadComma });
    return mark !== intake.mark && reader.doubtful ? { mark } : undefined;
  });
  return { ...collected, columns: settled, types };
}
