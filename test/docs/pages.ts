import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const root = join(import.meta.dirname, "../..");

/** The manual's pages and the benchmarks', as paths from the root. */
export const pages = [
  "README.md",
  ...readdirSync(join(root, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
  ...readdirSync(join(root, "bench")).map((name) => `bench/${name}/README.md`),
].filter((page) => existsSync(join(root, page)));

const FENCED = /^ *```(.*)\n([^]*?)^ *```$/gm;

/** A page's fenced blocks, each with the line that it starts on. */
export function blocksOf(page: string) {
  const text = readFileSync(join(root, page), "utf8");
  return [...text.matchAll(FENCED)].map(({ 1: language, 2: code, index }) => {
    const line = text.slice(0, index).split("\n").length;
    return { page, line, language, code };
  });
}

/** A Markdown file without its fenced blocks. */
export function proseOf(path: string) {
  return readFileSync(path, "utf8").replace(FENCED, "");
}
