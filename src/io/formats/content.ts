import { TreemootError } from "../../core/errors.ts";
import { textCodecs } from "../../core/text-codecs.ts";
import type { Settings } from "../options.ts";

/** A file's text, or its bytes. */
export type Content = string | Uint8Array;

/**
 * A file's text in pieces of whole lines, with "\n" for every kind of line end. A large file thus
 * never has to fit in one string, nor on the heap. It can be gone through again.
 */
export type Pieces = Iterable<string>;

const PIECE_SIZE = 2 ** 18;
/** The most characters in one row, including the line breaks inside its quotes. */
export const LONGEST_ROW = 2 ** 25;

export function piecesOf(content: Content, settings: Settings): Pieces {
  return {
    *[Symbol.iterator]() {
      const plain = (text: string): string => text.replaceAll("\uFEFF", "").replace(/\r\n?/g, "\n");
      let unfinished = "";
      for (const chunk of chunksOf(content, settings)) {
        // A return at the very end may be half of a line end.
        const end = Math.max(chunk.lastIndexOf("\n"), chunk.slice(0, -1).lastIndexOf("\r")) + 1;
        if (end > 0) yield plain(unfinished + chunk.slice(0, end));
        unfinished = end > 0 ? chunk.slice(end) : unfinished + chunk;
        if (unfinished.length <= LONGEST_ROW) continue;
        throw new TreemootError(`A line is longer than the limit of ${LONGEST_ROW} characters.`, {
          code: "tooLarge",
        });
      }
      if (unfinished) yield plain(unfinished);
    },
  };
}

/** The text, cut anywhere. */
export function* chunksOf(
  content: Content,
  { encoding = "utf-8", wording }: Settings,
): Generator<string> {
  const { TextDecoder } = textCodecs();
  const decoder = new TextDecoder(encoding, { fatal: true });
  const decode = (bytes?: Uint8Array): string => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      throw new TreemootError(
        `The file is not ${decoder.encoding.toUpperCase()} text. Set ${wording.name("encoding")} to its own: ` +
          `"windows-1252" for Latin-1 and Western Windows, or "utf-16le" for Excel's Unicode text.`,
        { option: "encoding" },
      );
    }
  };
  for (let start = 0; start < content.length; start += PIECE_SIZE) {
    yield typeof content === "string"
      ? content.slice(start, start + PIECE_SIZE)
      : decode(content.subarray(start, start + PIECE_SIZE));
  }
  yield decode();
}

/** Each line's number and text. */
export function* linesOf(pieces: Pieces): Generator<[number, string]> {
  let line = 0;
  for (const piece of pieces) {
    const texts = piece.split("\n");
    if (piece.endsWith("\n")) texts.pop();
    for (const text of texts) yield [++line, text];
  }
}
