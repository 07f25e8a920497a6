// Turns the cells of category columns into positions in a list of categories.
import { fold, spellsMissing } from "../../core/data/text.ts";
import { show, showList } from "../../core/errors.ts";
import { type Label, positionsOf, sortedLabels } from "../../core/data/labels.ts";
import { categoryMatcher, spellsBoolean, truthOf } from "../../core/data/match-category.ts";
import type { ColumnCells, Word } from "./column-cells.ts";
import type { LayoutColumn } from "../layout.ts";
import { categoriesInDisguise } from "../spelling/missing.ts";
import { readWrittenNumber } from "../spelling/numbers.ts";
import type { ReadOptions } from "../options.ts";
import { counted } from "../wording.ts";

/** Categories in a smaller share of the rows matter too little to stop for. */
const RARE = 0.05;
/** Beside one of these, "NA" may be a code too, or North America. */
const CODE = /^(?!NO$|YES$)[A-Z]{2,3}\d*$/;
const REGION = /^(?:africa|apac|asia|emea|europe|latam|oceania)\b/i;

export interface Coded {
  readonly values: Float64Array;
  readonly categories: readonly Label[];
  readonly notes: string[];
}

/** Finds a column's categories. Spellings of one category take the most frequent one's name. */
export function findCategories(cells: ColumnCells, letterCase: ReadOptions["letterCase"]): Coded {
  const { words, intake } = cells;
  const column = `Column ${show(intake.name)}`;
  const disguised = categoriesInDisguise(intake.isLiteral ? [] : words.map(({ text }) => text));
  const keys = words.map(({ text }) => {
    if (intake.isLiteral) return text;
    if (spellsMissing(text) && !disguised.has(text)) return null;
    return letterCase === "keep" ? text : fold(text);
  });
  const usual = new Map<string | null, Word>();
  words.forEach((word, at) => {
    const rival = usual.get(keys[at]);
    if (keys[at] !== null && (!rival || isMoreUsual(word, rival))) usual.set(keys[at], word);
  });

  const notes: string[] = [];
  const variants = words.flatMap((word, at) => {
    const main = usual.get(keys[at]);
    return main && main.text !== word.text ? [{ word, main }] : [];
  });
  // In short codes, such as the genotypes "Aa" and "AA", a frequent variant is hardly a slip.
  const deliberate = variants.find(
    ({ word, main }) =>
      /^\p{L}{1,2}$/u.test(word.text) &&
      !/^no$/i.test(word.text) &&
      word.count > 2 &&
      word.count + main.count > RARE * cells.numbers.length &&
      word.count > main.count / 4,
  );
  if (deliberate && !letterCase) {
    throw cells.error(
      deliberate.word,
      `and ${show(deliberate.main.text)} could be one category or two. Set ${intake.wording.name("letterCase")} to "ignore" or "keep".`,
    );
  }
  if (variants.length > 0) {
    const [{ word, main }] = variants;
    notes.push(
      `${column}: merged ${counted(variants.length, "spelling")}, such as ${show(word.text)} into ${show(main.text)}.`,
    );
  }
  if (disguised.size > 0) {
    notes.push(
      `${column}: ${showList([...disguised])} is read as a category. If it means no value, list it in ${intake.wording.name("missing")}.`,
    );
  }
  if (!disguised.has("NA") && !intake.isLiteral && words.some(({ text }) => text === "NA")) {
    const code = [...usual.values()].find(({ text }) => CODE.test(text) || REGION.test(text));
    if (code)
      notes.push(
        `${column}: "NA" is read as missing. If it is a category like ${show(code.text)}, rename it.`,
      );
  }
  const categories = sortedLabels([...usual.values()].map(({ text }) => text));
  const positions = positionsOf<string | undefined>(categories);
  return {
    values: cells.resolve(keys.map((key) => positions.get(usual.get(key)?.text) ?? NaN)),
    categories,
    notes,
  };
}

/** A tie goes to the plainer spelling: no full stop, no full-width letters. */
function isMoreUsual(word: Word, rival: Word): boolean {
  const oddness = ({ text }: Word): number => text.length + +(text !== text.normalize("NFKC"));
  return (word.count - rival.count || oddness(rival) - oddness(word)) > 0;
}

/** Finds the label, among `known`, that a text stands for. */
export function labelMatcher(
  known: readonly Label[],
  letterCase?: ReadOptions["letterCase"],
): (text: string) => Label | undefined {
  const match = categoryMatcher(known, letterCase === "keep" ? "keepCase" : "loose");
  // A local spelling, such as 1 200, may stand for a number.
  return (text) => known[match(text) ?? match(numberIn(text) ?? text) ?? -1];
}

function numberIn(text: string): number | undefined {
  const written = readWrittenNumber(text);
  if (!written) return undefined;
  return Number.isNaN(written.point) ? written.comma : written.point;
}

/** Matches a column with training's categories. A new input is missing; a new class is kept. */
export function matchCategories(
  cells: ColumnCells,
  { categories: known = [], role }: LayoutColumn,
  letterCase: ReadOptions["letterCase"],
): Coded {
  const isTarget = role === "target";
  const match = labelMatcher(known, letterCase);
  const categories = [...known];
  const positions = positionsOf<Label | undefined>(categories);
  const holdsBooleans = known.length > 0 && known.every(spellsBoolean);
  const holdsCodes = known.length > 0 && known.every((label) => typeof label === "number");
  const unseen = new Set<string>();
  const meanings = cells.words.map((word) => {
    let label = match(word.text);
    if (label === undefined && (cells.intake.isLiteral || !spellsMissing(word.text))) {
      if (!isTarget && truthOf(word.text) === undefined && holdsBooleans)
        throw cells.error(word, "is not true or false, but the column held booleans in training.");
      if (!isTarget && numberIn(word.text) === undefined && holdsCodes)
        throw cells.error(word, "is not a number, but the column held numbers in training.");
      unseen.add(word.text);
      if (isTarget) {
        label = typeof known[0] === "number" ? numberIn(word.text) : word.text;
        if (typeof label !== typeof known[0])
          throw cells.error(word, `is not like the classes ${showList(known)}.`);
        if (!positions.has(label)) positions.set(label, categories.push(label as Label) - 1);
      }
    }
    return positions.get(label) ?? NaN;
  });
  const outcome = isTarget ? "can never be predicted" : "counts as missing";
  const note = `Column ${show(cells.intake.name)}: what training never saw ${outcome}: ${showList([...unseen])}.`;
  return { values: cells.resolve(meanings), categories, notes: unseen.size > 0 ? [note] : [] };
}
