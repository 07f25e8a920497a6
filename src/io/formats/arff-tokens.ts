import { show, TreemootError } from "../../core/errors.ts";

const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };
/** To Weka a comma is a space like any other. */
const GAP = /[\0- ,\u00A0]*/y;
const WORD = /[^\0- ,{}%]+/y;

/** Reads the words, quoted strings and braces of one ARFF line, from left to right. */
export class Tokens {
  readonly line: number;
  /** Whether the last word was in quotes, where "?" is a value like any other. */
  wasQuoted = false;
  readonly #text: string;
  #at = 0;

  constructor(line: number, text: string) {
    this.line = line;
    this.#text = text;
  }

  /** The next character; "" at the end of the line or at a comment. */
  peek(): string {
    if (this.#text[this.#at] === ",") this.#at++;
    if (!(this.#text[this.#at] > "," && this.#text[this.#at] <= "~")) this.#skip(GAP);
    const next = this.#text.charAt(this.#at);
    return next === "%" ? "" : next;
  }

  /** Steps over `mark` if it comes next. */
  take(mark: string): boolean {
    const isNext = this.peek() === mark;
    if (isNext) this.#at++;
    return isNext;
  }

  /** Steps over `mark`, which must come next; "" is the end of the line. */
  expect(mark: string): void {
    if (!this.take(mark)) throw this.unexpected(mark ? show(mark) : "the end of the line");
  }

  /** The next word or quoted string. `what` names it for the error. */
  word(what: string): string {
    const next = this.peek();
    this.wasQuoted = next === "'" || next === '"';
    if (this.wasQuoted) return this.#quoted(next);
    const start = this.#at;
    if (!this.#skip(WORD)) throw this.unexpected(what);
    return this.#text.slice(start, this.#at);
  }

  error(problem: string): TreemootError {
    return new TreemootError(`Line ${this.line}: ${problem}`);
  }

  unexpected(what: string): TreemootError {
    const found = this.peek() ? `found ${show(this.#text.slice(this.#at))}` : "the line ends";
    return this.error(`expected ${what}, but ${found}.`);
  }

  #skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.#at;
    const isFound = pattern.test(this.#text);
    if (isFound) this.#at = pattern.lastIndex;
    return isFound;
  }

  #quoted(quote: string): string {
    const start = this.#at + 1;
    let end = start;
    while (this.#text[end] !== quote) {
      if (end >= this.#text.length) throw this.error(`a quote (${quote}) is never closed.`);
      end += this.#text[end] === "\\" ? 2 : 1;
    }
    this.#at = end + 1;
    return this.#text
      .slice(start, end)
      .replace(/\\(.)/gs, (_, letter: string) => ESCAPES[letter] ?? letter);
  }
}
