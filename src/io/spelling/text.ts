/** A cell without its padding and invisible characters, and with accents in one form. */
export function tidy(cell: string): string {
  const text = cell
    .replace(/[\0\u200B\u200E\u200F]/g, "")
    .trim()
    .normalize();
  // A space after the delimiter hides the opening quote from the parser.
  return /^\s+".*"\s*$/s.test(cell) ? text.slice(1, -1).replaceAll('""', '"').trim() : text;
}

/** What all ways of typing one name or category share: "New  York." and "new york", 1.0 and 1. */
export function fold(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/^'(?=[-+=@])/, "")
    .replace(/^(-?\d+)(?:\.0+|,00?)$/, "$1")
    .replace(/(?<=[\p{L}\d])\.$/u, "");
}
