import { readdirSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { TreemootError } from "treemoot";
import { type InputsWithText, readInputs } from "treemoot/io";
import type { DepthPoint } from "treemoot/plot";

const BLANK = /^(|[-–?]|n\/?a|nan|null|none)$/i;
const DEEPEST = 10_000;

/** The rows of the `name,accuracy,depth` files, or folders of them, named on the command line. */
export function classResults(): DepthPoint[] {
  // npm runs a script from the project's folder, and keeps the user's own in INIT_CWD.
  const paths = process.argv.slice(2).map((path) => resolve(process.env.INIT_CWD ?? ".", path));
  try {
    const files = [...new Set(paths.flatMap(csvFilesAt))];
    return files.flatMap((file) => readResults(file, seriesName(file, files)));
  } catch (error) {
    if (!(error instanceof TreemootError)) throw error;
    console.error(`${error.message}\nEach file is a table of name, accuracy and depth.`);
    process.exit(1);
  }
}

function csvFilesAt(path: string): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path];
  const names = readdirSync(path).filter((name) => /\.csv$/i.test(name));
  if (names.length === 0) throw new TreemootError(`${path} holds no .csv file.`);
  return names.sort().map((name) => join(path, name));
}

/** Files of one name are numbered in their order: the page is for sharing, so it holds no path. */
function seriesName(file: string, files: string[]): string {
  const namesakes = files.filter((other) => basename(other) === basename(file));
  return basename(file) + (namesakes.length > 1 ? ` (${namesakes.indexOf(file) + 1})` : "");
}

/** A column that mixes numbers and words is read as text, so that the complaint can be about the class. */
function readLeniently(path: string, categorical: (string | number)[]): InputsWithText {
  try {
    return readInputs(path, { categorical });
  } catch (error) {
    const column =
      error instanceof TreemootError && error.code === "wrongType" ? error.column : undefined;
    if (column === undefined || categorical.includes(column)) throw error;
    return readLeniently(path, [...categorical, column]);
  }
}

function readResults(path: string, source: string): DepthPoint[] {
  const { header, lines, cellsAt } = readLeniently(path, [0]);
  const positions = ["name", "accuracy", "depth"].map((wanted) => {
    const position = header.findIndex((name) => name.toLowerCase() === wanted);
    if (position >= 0) return position;
    throw new TreemootError(`${path} has no column "${wanted}". It has ${header.join(", ")}.`);
  });
  return cellsAt([...lines.keys()], positions).map(([name, accuracyText, depthText], row) => {
    const read = (what: string, text: string, most: number): number => {
      if (BLANK.test(text)) return NaN;
      const value = Number(text.replace(",", ".").replace(/\s*%$/, ""));
      if (value >= 0 && value <= most) return value;
      throw new TreemootError(
        `${path}, line ${lines[row]}: the ${what} must be a number from 0 to ${most}; got "${text}".`,
      );
    };
    const accuracy = read("accuracy", accuracyText, 100);
    const isShare = accuracy <= 1 && !accuracyText.endsWith("%");
    return {
      name: name || `line ${lines[row]}`,
      accuracy: isShare ? +(100 * accuracy).toFixed(10) : accuracy,
      depth: read("depth", depthText, DEEPEST),
      source,
    };
  });
}
