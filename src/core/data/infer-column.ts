// What a column's cells say about its type.
import { show } from "../errors.ts";
import { LOCAL_ADVICE } from "./cell-reader.ts";
import { badCell, isDate, toLabel } from "./cells.ts";
import type { Column, ColumnType } from "./column.ts";
import { isMissing, type Label, sortedLabels } from "./labels.ts";
import { spellsBoolean, truthOf } from "./match-category.ts";
import type { Heading, Source } from "./source.ts";
import { readDate, readNumber, spellsMissing, tidy } from "./text.ts";

/** Up to this many distinct values lose little by being read as categories. */
const FEW_VALUES = 10;
const FEW_WORDS = 3;
/** Amounts and dates that only io reads: $12, 12%, 1,200.50, 3,5 and 31/01/2024. */
const LOCAL =
  /^-?(?:\p{Sc} ?-?\d[\d.,]*|\d[\d.,]* ?[%\p{Sc}]|\d[\d.]*,\d+|\d{1,3}(?:,\d{3})+(?:\.\d+)?|(?:\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?\/\d\d?\/\d\d|\d{4}\/\d\d?\/\d\d?)(?: .*)?)$/u;
/** Dates with a month's name: 31 Jan 2024, January 31, 2024 and what `String(date)` gives. */
const WORDY_DATE =
  /^(?:[a-z]{3,9},? )?(?:\d\d?[- ](?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]*[- ]\d\d(?:\d\d)?|(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]* \d\d?,? \d{4})(?:,? \d\d?:.*)?$/i;

type Typed = Pick<Column, "type" | "categories">;
/** One distinct value of a column, the first row that has it, and how many do. */
type Tally = { readonly cell: Label; readonly row: number; count: number };

/** `isMarked` says that the column holds categories, whatever they look like. */
export function inferColumn(source: Source, position: number, isMarked: boolean): Typed {
  const heading: Heading = source.headings[position];
  const { name, rows, categories: declared } = heading;
  const place = name ?? position;
  const cellAt = source.column(name, position);
  const tallies = new Map<Label, Tally>();
  for (let at = 0, count = rows?.length ?? source.rowCount; at < count; at++) {
    const row = rows ? rows[at] : at;
    const given = cellAt(row);
    if (isMissing(given)) continue;
    const cell = toLabel(given);
    if (cell === undefined) throw badCell(given, row, place);
    const tally = tallies.get(cell);
    if (tally) tally.count++;
    else if (isMarked || typeof given === "string" || typeof given === "boolean") {
      tallies.set(cell, { cell, row, count: 1 });
    } else {
      // A number or a date settles the type. Later cells are checked as they are encoded.
      const type = isDate(given) ? "date" : "number";
      const word = [...tallies.keys()].find((label) => ![type, "gap"].includes(kindOf(label)));
      if (word === undefined || (type === "number" && kindOf(word) === "code")) {
        return { type, categories: null };
      }
      const reason = `that column holds ${typeof word} values, such as ${show(word)}.`;
      throw badCell(given, row, place, `${reason} To mix types, list it in categorical.`);
    }
  }
  const labels = [...tallies.keys()];
  if (declared) {
    const isBoolean = declared.length > 0 && declared.every(spellsBoolean);
    return { type: isBoolean ? "boolean" : "category", categories: sortedLabels(labels) };
  }
  const type = isMarked ? "category" : typeOfText([...tallies.values()], place);
  if (type === "number" || type === "date") return { type, categories: null };
  const categories =
    type === "boolean"
      ? labels.flatMap((label) => truthOf(label) ?? [])
      : labels.flatMap((label) => (typeof label === "string" ? tidy(label) || [] : label));
  return { type, categories: sortedLabels(categories) };
}

type Kind = "number" | "date" | "boolean" | "gap" | "code" | "local" | "word";

function kindOf(label: Label): Kind {
  const text = tidy(String(label));
  // A number would not keep these digits.
  if (/^\d+$/.test(text) && (/^0./.test(text) || !Number.isSafeInteger(+text))) return "code";
  if (!Number.isNaN(readNumber(text))) return "number";
  if (!Number.isNaN(readDate(text))) return "date";
  if (spellsBoolean(text)) return "boolean";
  if (spellsMissing(text)) return "gap";
  return LOCAL.test(text) || WORDY_DATE.test(text) ? "local" : "word";
}

/**
 * Text is of the type that all of it spells. Many numbers or dates with a few strays among them
 * would make useless categories, so the first stray is refused.
 */
function typeOfText(tallies: readonly Tally[], place: string | number): ColumnType {
  const groups = new Map<Kind, Tally[]>();
  for (const tally of tallies) {
    const kind = kindOf(tally.cell);
    if (!groups.get(kind)?.push(tally)) groups.set(kind, [tally]);
  }
  groups.delete("gap");
  if (groups.has("code")) return "category";
  const total = (some: readonly Tally[]): number => some.reduce((sum, { count }) => sum + count, 0);
  for (const type of ["boolean", "number", "date"] as const) {
    if (groups.has(type) && groups.size === 1) return type;
  }
  const local = groups.get("local") ?? [];
  for (const type of ["number", "date"] as const) {
    const values = (groups.get(type) ?? []).concat(local);
    const words = [...groups].flatMap(([kind, some]) =>
      kind === type || kind === "local" ? [] : some,
    );
    const areStrays = words.length <= FEW_WORDS || total(words) <= total(values) / 10;
    if (values.length <= FEW_VALUES || !areStrays || total(words) > total(values)) continue;
    const [{ cell, row }] = local.length > 0 ? local : words;
    const reason =
      local.length > 0
        ? `only plain numbers and ISO 8601 dates are read from text. ${LOCAL_ADVICE} Otherwise convert it,`
        : `that column holds ${type}s. Correct it, set it to null,`;
    throw badCell(cell, row, place, `${reason} or list the column in categorical.`);
  }
  return "category";
}
