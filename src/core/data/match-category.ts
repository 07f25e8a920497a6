import type { Spelling } from "./column.ts";
import type { Label } from "./labels.ts";
import { fold, readDate, readNumber, tidy } from "./text.ts";

/** What `label` says, if it is `true`, "No", "t", 0 or the like. */
export function truthOf(label: Label): boolean | undefined {
  const text = fold(tidy(String(label)));
  if (/^(?:true|t|yes|y|1)$/.test(text)) return true;
  return /^(?:false|f|no|n|0)$/.test(text) ? false : undefined;
}

/** Whether `label` is a boolean, or one as text. */
export function spellsBoolean(label: Label): boolean {
  return /^\s*(?:true|false)\s*$/i.test(String(label));
}

/** A number or a date is the same however it is written: a spreadsheet saves "007" as 7. */
function valueKey(text: string): string | undefined {
  const number = text.length <= 15 ? readNumber(text) : NaN;
  // "1E5" is more often a code than a number.
  if (!Number.isNaN(number) && !/e/i.test(text)) return `number ${number}`;
  const date = readDate(text);
  return Number.isNaN(date) ? undefined : `date ${date}`;
}

/**
 * Finds the position in `categories` of the one that a label stands for. Ever looser keys are tried
 * in turn, and a key that two categories share matches neither.
 */
export function categoryMatcher(
  categories: readonly Label[],
  spelling: Spelling = "loose",
): (label: Label) => number | undefined {
  const areBooleans = categories.every(spellsBoolean);
  const areAnswers = categories.every((category) => truthOf(category) !== undefined);
  const keys: ((label: Label, isCategory: boolean) => unknown)[] = [
    (label) => label,
    (label) => tidy(String(label)),
    (label) => (spelling === "loose" ? fold(tidy(String(label))) : undefined),
    (label) => valueKey(tidy(String(label))),
    (label, isCategory) => {
      // Beside "Y" and "N", `true` is a yes, but "T" may well be a third answer.
      const isAnswer = isCategory || areBooleans || typeof label !== "string";
      return areAnswers && (isAnswer || spellsBoolean(label)) ? truthOf(label) : undefined;
    },
  ];
  const indexes: Map<unknown, number | undefined>[] = [];
  const indexBy = (keyOf: (typeof keys)[number]): Map<unknown, number | undefined> => {
    const index = new Map<unknown, number | undefined>();
    categories.forEach((category, position) => {
      const key = keyOf(category, true);
      if (key !== undefined) index.set(key, index.has(key) ? undefined : position);
    });
    return index;
  };
  return (label) => {
    for (const [level, keyOf] of keys.entries()) {
      const position = (indexes[level] ??= indexBy(keyOf)).get(keyOf(label, false));
      if (position !== undefined) return position;
    }
    return undefined;
  };
}
