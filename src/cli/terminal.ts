import { basename } from "node:path";
import type { Writable } from "node:stream";
import { TreemootError } from "../core/errors.ts";

/** Standard output or standard error. */
export type Stream = Writable & { readonly isTTY?: boolean; readonly columns?: number };

/** Whoever reads the output has had enough, as `head` does. That is no failure. */
export class ClosedPipe extends Error {}

/** Control characters, and the marks that reverse the direction of text. */
const CONTROLS = /[\p{Cc}\u2028-\u202E\u2066-\u2069]/gu;

/** One line with its control characters spelled out. JSON reads the spelling back. */
export function printable(line: string): string {
  return line.replace(CONTROLS, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function printableLines(text: string): string {
  return text.split("\n").map(printable).join("\n");
}

/** Results go to `output`, and everything about the run goes to `diagnostics`. */
export class Terminal {
  readonly output: Stream;
  readonly diagnostics: Stream;
  /** The remarks so far, for a report to repeat. They name files without their folders. */
  readonly notes: string[] = [];

  constructor(output: Stream, diagnostics: Stream) {
    this.output = output;
    this.diagnostics = diagnostics;
    // `write` hears of failures through its callback, and a lost diagnostic has nowhere to go.
    for (const stream of [output, diagnostics]) stream.on("error", () => undefined);
  }

  /** Resolves once the reader has taken `text`, so a slow reader never makes output pile up. */
  write(text: string): Promise<void> {
    return new Promise((resolve, reject) => {
      this.output.write(text, (error?: NodeJS.ErrnoException | null) => {
        if (!error) resolve();
        else if (error.code === "EPIPE") reject(new ClosedPipe());
        else reject(new TreemootError(`The output could not be written: ${error.message}.`));
      });
    });
  }

  /** CSV or JSON: letter for letter into a file or a pipe, and made harmless on a screen. */
  async writeData(pieces: Iterable<string>): Promise<void> {
    for (const piece of pieces) await this.write(this.output.isTTY ? printableLines(piece) : piece);
  }

  writeJson(value: unknown): Promise<void> {
    return this.write(`${printableLines(JSON.stringify(value, null, 2))}\n`);
  }

  tell(message: string): void {
    this.diagnostics.write(`${printable(message)}\n`);
  }

  /** Passes on the library's remarks, such as those on how `file` was read. */
  note(notes: readonly string[], file?: string): void {
    for (const note of notes) {
      this.tell(`note: ${file ? `${file}: ` : ""}${note}`);
      this.notes.push(file ? `${basename(file)}: ${note}` : note);
    }
  }
}
