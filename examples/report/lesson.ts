import { mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { type Block, type Chart, htmlReport } from "treemoot/plot";

/** Writes a report into the project's build folder, and returns its path. */
export function saveReport(name: string, title: string, blocks: readonly Block[]): string {
  const folder = new URL("../../build/", import.meta.url);
  mkdirSync(folder, { recursive: true });
  const path = fileURLToPath(new URL(`${name}.html`, folder));
  writeFileSync(path, htmlReport({ title, blocks }));
  return path;
}

/** Collects an exercise's text, tables and charts. One that runs alone also prints and saves them. */
export class Lesson {
  readonly blocks: Block[] = [];
  readonly title: string;
  readonly #path: string;
  readonly #isAlone: boolean;

  /** `url` is the exercise's own `import.meta.url`. */
  constructor(title: string, url: string) {
    this.title = title;
    this.#path = fileURLToPath(url);
    this.#isAlone = realpathSync(process.argv[1]) === this.#path;
  }

  heading(heading: string): void {
    this.blocks.push({ heading, level: 3 });
    if (this.#isAlone) console.log(`== ${heading}\n`);
  }

  /** A paragraph. Its line breaks and indentation do not matter. */
  say(text: string): void {
    const paragraph = text.trim().replace(/\s+/g, " ");
    this.blocks.push(paragraph);
    if (this.#isAlone) console.log(`${paragraph}\n`);
  }

  /**
   * A paragraph of `facts`, worded to be true of any run, and then their `explanation`. An edit that
   * makes `holds` false leaves the explanation out.
   */
  claim(holds: boolean, facts: string, explanation: string): void {
    const otherwise = "This run does not bear out the usual explanation, so it is left out.";
    this.say(`${facts} ${holds ? explanation : otherwise}`);
  }

  table(header: string[], table: (string | number)[][]): void {
    this.blocks.push({ header, table });
    if (!this.#isAlone) return;
    console.table(
      table.map((row) => Object.fromEntries(header.map((name, at) => [name, row[at]]))),
    );
  }

  show(...charts: Chart[]): void {
    this.blocks.push({ charts });
  }

  /** Ends with the program's own text. */
  finish(): this {
    const name = basename(this.#path, ".ts");
    const summary = `The program: npx tsx examples/${name}.ts`;
    this.blocks.push({ summary, code: readFileSync(this.#path, "utf8") });
    if (this.#isAlone) console.log(`With pictures: ${saveReport(name, this.title, this.blocks)}`);
    return this;
  }
}

export function percent(share: number, decimals: number = 1): string {
  return `${+(100 * share).toFixed(decimals)}%`;
}

/** As in "rises from 1 to 2". */
export function moves(from: number, to: number, format: (value: number) => string): string {
  if (format(from) === format(to)) return `stays at ${format(to)}`;
  return `${to > from ? "rises" : "falls"} from ${format(from)} to ${format(to)}`;
}

export function fixed(decimals: number): (value: number) => string {
  return (value) => value.toFixed(decimals);
}

/** As in "a, b and c". */
export function listed(items: readonly unknown[]): string {
  return new Intl.ListFormat("en-GB").format(items.map(String));
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** 0, 1, …, `count` − 1. */
export function upTo(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}

/** The first item with the highest score. */
export function best<Item>(items: readonly Item[], score: (item: Item) => number): Item {
  return items.reduce((leader, item) => (score(item) > score(leader) ? item : leader));
}
