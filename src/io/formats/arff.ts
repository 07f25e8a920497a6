// Weka's Attribute-Relation File Format: https://waikato.github.io/weka-wiki/formats_and_processing/arff_stable/
import { fold } from "../../core/data/text.ts";
import { show, TreemootError } from "../../core/errors.ts";
import { type Attribute, type FirstYearOf, readAttribute, readDecimal } from "./arff-attribute.ts";
import { JAVA_FIRST_YEAR } from "./arff-dates.ts";
import { Tokens } from "./arff-tokens.ts";
import { checkSize, type CellGrid, type RawCell } from "./grid.ts";
import { type Pieces, linesOf } from "./content.ts";
import type { Layout } from "../layout.ts";
import { FIRST_YEAR } from "../spelling/dates.ts";
import { counted } from "../wording.ts";

/** Whether the first line that is no comment is an ARFF declaration. */
export function isArff(pieces: Pieces): boolean {
  for (const [, text] of linesOf(pieces)) {
    if (!/^\s*(?:%|$)/.test(text)) return /^\s*@(?:relation|attribute)(?:\s|$)/i.test(text);
  }
  return false;
}

/** The table in an ARFF file. Its two-digit years are those of training's `layout`, if given. */
export function arffGrid(pieces: Pieces, layout?: Layout): CellGrid {
  const trained = new Map(layout?.columns.map(({ name, firstYear }) => [fold(name), firstYear]));
  const { attributes, dataLine } = readHeader(pieces, (name) =>
    layout ? (trained.get(fold(name)) ?? FIRST_YEAR) : JAVA_FIRST_YEAR,
  );
  // Sparse rows let a small file stand for a huge table, so its size is checked before it is built.
  let rowCount = 0;
  for (const tokens of statementsOf(pieces, dataLine)) rowCount += tokens.peek() === "{" ? 1 : 0;
  checkSize(rowCount, attributes.length);
  const zeros = attributes.map(({ zero }) => zero);
  return {
    names: attributes.map(({ name }) => name),
    types: attributes.map(({ type }) => type),
    hasHeader: true,
    firstYear: JAVA_FIRST_YEAR,
    scan(visit) {
      for (const tokens of statementsOf(pieces, dataLine)) {
        const cells = tokens.take("{")
          ? readSparse(tokens, attributes, zeros.slice())
          : readDense(tokens, attributes);
        visit(cells, tokens.line, readWeight(tokens, attributes.length));
      }
      return [];
    },
  };
}

/** The lines after `afterLine` that hold more than a comment. */
function* statementsOf(pieces: Pieces, afterLine: number): Generator<Tokens> {
  for (const [line, text] of linesOf(pieces)) {
    const tokens = new Tokens(line, text);
    if (line > afterLine && tokens.peek()) yield tokens;
  }
}

function readHeader(
  pieces: Pieces,
  firstYearOf: FirstYearOf,
): { attributes: Attribute[]; dataLine: number } {
  const attributes: Attribute[] = [];
  const expected = "@relation, @attribute or @data";
  for (const tokens of statementsOf(pieces, 0)) {
    const keyword = tokens.word(expected);
    if (/^@attribute$/i.test(keyword)) attributes.push(readAttribute(tokens, firstYearOf));
    else if (/^@data$/i.test(keyword)) {
      tokens.expect("");
      if (attributes.length === 0) throw tokens.error("@data comes before any @attribute.");
      return { attributes, dataLine: tokens.line };
    } else if (!/^@relation$/i.test(keyword)) {
      throw tokens.error(`expected ${expected}, but found ${show(keyword)}.`);
    }
  }
  throw new TreemootError("The ARFF file has no @data line.");
}

function readCell(tokens: Tokens, attribute: Attribute): RawCell {
  if ("{}".includes(tokens.peek())) {
    throw tokens.unexpected(`a value for ${show(attribute.name)} ("?" if it is missing)`);
  }
  const text = tokens.word("a value");
  if (text === "?" && !tokens.wasQuoted) return NaN;
  const cell = attribute.read(text);
  // Java writes a missing number as NaN, and Weka reads that back as missing.
  if (!Number.isNaN(cell) || (text === "NaN" && attribute.type === "number")) return cell;
  throw tokens.error(
    `${show(attribute.name)} is ${show(text)}, but it must be ${attribute.allowed}, or "?" if it is missing.`,
  );
}

function readDense(tokens: Tokens, attributes: readonly Attribute[]): RawCell[] {
  return attributes.map((attribute) => readCell(tokens, attribute));
}

function readSparse(tokens: Tokens, attributes: readonly Attribute[], cells: RawCell[]): RawCell[] {
  for (let least = 0; !tokens.take("}");) {
    const text = tokens.word('an index or "}"');
    const index = /^\d+$/.test(text) ? Number(text) : -1;
    if (index < least || index >= attributes.length) {
      throw tokens.error(
        `the index ${show(text)} is out of place. Indices must rise, from 0 to ${attributes.length - 1}.`,
      );
    }
    cells[index] = readCell(tokens, attributes[index]);
    least = index + 1;
  }
  return cells;
}

function readWeight(tokens: Tokens, width: number): number {
  if (!tokens.peek()) return 1;
  if (!tokens.take("{")) throw tokens.unexpected(`the row to end after ${counted(width, "value")}`);
  const text = tokens.word("a weight");
  const weight = readDecimal(text);
  if (!(weight >= 0))
    throw tokens.error(`the weight is ${show(text)}, but it must be a number of at least 0.`);
  tokens.expect("}");
  tokens.expect("");
  return weight;
}
