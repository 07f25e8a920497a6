import { fold } from "./text.ts";

const LONGEST_SPELLING = 9;
const MARKS = /^(?:|\?|\.|#?n\/a|n\.a|#na|<na>|<null>|\(null\)|\(blank\)|-|\\n|--+|[–—])$/;
const WORDS = /^(?:na|-?nan|nat|null|none|nil|missing|undefined)$/;

/** Whether the text stands for "no value" in a column of numbers or dates. */
export function spellsMissing(text: string): boolean {
  if (text.length > LONGEST_SPELLING) return false;
  const folded = fold(text);
  return MARKS.test(folded) || WORDS.test(folded);
}

/**
 * The spellings of "missing" among `texts` that are categories in such company: "None" beside
 * "Mild", "NA" beside "EU", "-" beside "+", "Na" beside "Cl".
 */
export function categoriesInDisguise(texts: readonly string[]): Set<string> {
  const suspects = new Set(texts.filter(spellsMissing));
  const others = texts.filter((text) => !suspects.has(text));
  const areLike = (pattern: RegExp): boolean =>
    others.some((text) => text.length === 2 && !/^no$/i.test(text)) &&
    others.every((text) => pattern.test(text));
  const isCategory = (text: string): boolean => {
    if (text === "NA") return areLike(/^[A-Z]{2,5}$/);
    if (text === "Na") return areLike(/^[A-Z][a-z]?$/);
    if (text === "Nan" || text === "Nat") return true;
    if (text === "-") return others.includes("+");
    const isYesOrNo = others.every((other) => /^(?:true|false|yes|no)$/i.test(other));
    return /^(?:none|nil|missing|undefined)$/i.test(text) && !isYesOrNo;
  };
  return new Set([...suspects].filter(isCategory));
}
