import { spellsMissing } from "../../core/data/text.ts";

/**
 * The spellings of "missing" among `texts` that are categories in such company: "None" beside
 * "Mild", "NA" beside "EU", "-" beside "+", "Na" beside "Cl".
 */
export function categoriesInDisguise(texts: readonly string[]): Set<string> {
  const suspects = new Set(texts.filter(spellsMissing));
  const others = texts.filter((text) => !suspects.has(text));
  const isCategory = (text: string): boolean => {
    if (text === "NA") {
      const codes = others.filter((other) => /^[A-Z][A-Z\d]{1,4}$/.test(other) && other !== "NO");
      return (
        codes.length > others.length / 2 &&
        codes.some((code) => /^[A-Z]{2}\d*$|^APAC$|^EMEA$/.test(code))
      );
    }
    if (text === "Na")
      return (
        others.some((other) => /^(?!no)..$/i.test(other)) &&
        others.every((other) => /^[A-Z][a-z]?$/.test(other))
      );
    if (text === "Nan" || text === "Nat") return true;
    if (text === "-") return others.includes("+");
    const isYesOrNo = others.every((other) => /^(?:true|false|yes|no)$/i.test(other));
    return /^(?:none|nil|missing|undefined)$/i.test(text) && !isYesOrNo;
  };
  return new Set([...suspects].filter(isCategory));
}
