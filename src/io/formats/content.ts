import { TreemootError } from "../../core/errors.ts";

/** A file's text, or its UTF-8 bytes. */
export type Content = string | Uint8Array;

const PIECE_SIZE = 2 ** 18;
/** The most characters in one row, including the line breaks inside its quotes. */
export const LONGEST_ROW = 2 ** 25;
const LINE_FEED = 10;
const RETURN = 13;

/**
 * The text in pieces of whole lines, with "\n" for every kind of line end. A large file thus never
 * has to fit in one string, nor on the heap.
 */
export function* piecesOf(content: Content): Generator<string> {
  const codeAt = (at: number): number =>
    typeof content === "string" ? content.charCodeAt(at) : content[at];
  const endsLine = (at: number): boolean =>
    codeAt(at) === LINE_FEED || (codeAt(at) === RETURN && codeAt(at + 1) !== LINE_FEED);
  for (let start = 0, end; start < content.length; start = end) {
    end = Math.min(start + PIECE_SIZE, content.length);
    while (end < content.length && !endsLine(end - 1)) {
      if (++end - start > LONGEST_ROW) {
        throw new TreemootError(`A line is longer than the limit of ${LONGEST_ROW} characters.`);
      }
    }
    const text =
      typeof content === "string"
        ? content.slice(start, end)
        : decode(content.subarray(start, end));
    yield text.replaceAll("\uFEFF", "").replace(/\r\n?/g, "\n");
  }
}

function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new TreemootError(
      'The file is not UTF-8 text. Save it with that encoding; in a spreadsheet, as "CSV UTF-8".',
    );
  }
}

/** Each line's number and text. */
export function* linesOf(content: Content): Generator<[number, string]> {
  let line = 0;
  for (const piece of piecesOf(content)) {
    const texts = piece.split("\n");
    if (piece.endsWith("\n")) texts.pop();
    for (const text of texts) yield [++line, text];
  }
}
