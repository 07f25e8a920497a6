import { show, TreemootError } from "../core/errors.ts";
import type { Cell } from "../core/data/features.ts";
import { isMissing } from "../core/data/labels.ts";
import { checkOptions, isRecord, listOf, satisfying, wholeNumber } from "../core/options.ts";
import { Chart } from "./chart.ts";
import { anyText } from "./options.ts";
import { needing, page } from "./page.ts";
import { escapeHtml, formatNumber, widest } from "./text.ts";

/** One part of a report. A string is a paragraph. Everything but `trustedHtml` stays text. */
export type Block =
  | string
  | Chart
  /** `level` is 2, the default, or 3. */
  | { readonly heading: string; readonly level?: 2 | 3 }
  /** Numbers are shown to four significant digits. */
  | { readonly table: readonly (readonly Cell[])[]; readonly header: readonly string[] }
  /** Side by side, where there is room. */
  | { readonly charts: readonly Chart[] }
  /** Preformatted text; with a `summary`, folded away under it. */
  | { readonly code: string; readonly summary?: string }
  /** Markup that goes in as it is, scripts too. Never put other people's text here. */
  | { readonly trustedHtml: string };

export interface ReportParts {
  readonly title: string;
  readonly blocks: readonly Block[];
}

/** A report with this many sections lists them before the first. */
const SECTIONS_WORTH_LISTING = 4;
/** A table's letters against a chart's, with some room for bold. */
const TABLE_SCALE = 1.25;
const CELL_PADDING = 16;

/**
 * The text of one self-contained HTML file.
 *
 * @example
 * htmlReport({ title: "Churn", blocks: [{ heading: "The tree" }, "Age matters most.", plotTree(tree)] });
 */
export function htmlReport(parts: ReportParts): string {
  const rules = { title: anyText(), blocks: satisfying("an array", Array.isArray) };
  const { title, blocks } = checkOptions("htmlReport", parts, rules, ["title", "blocks"]);
  const body = Array.from(blocks, render);
  const sections = blocks.flatMap((block, index) =>
    typeof block === "object" && "heading" in block && block.level !== 3
      ? [{ index, heading: block.heading }]
      : [],
  );
  if (sections.length >= SECTIONS_WORTH_LISTING) {
    const links = sections.map(
      ({ index, heading }) => `<li><a href="#block-${index}">${escapeHtml(heading)}</a></li>`,
    );
    body.splice(
      sections[0].index,
      0,
      `<nav aria-label="Contents"><ul>${links.join("")}</ul></nav>`,
    );
  }
  return page(title, `<h1>${escapeHtml(title)}</h1>\n${body.join("\n")}`);
}

function render(block: Block, index: number): string {
  const place = `htmlReport: block ${index}`;
  if (typeof block === "string") return `<p>${escapeHtml(block)}</p>`;
  if (block instanceof Chart) return block.toFigure();
  if (isRecord(block)) {
    if ("heading" in block) {
      const rules = { heading: anyText(), level: wholeNumber(2, 3) };
      const { heading, level = 2 } = checkOptions(place, block, rules, ["heading"]);
      return `<h${level} id="block-${index}">${escapeHtml(heading)}</h${level}>`;
    }
    if ("table" in block) {
      const row = satisfying(
        "an array with a cell for each name in the header",
        (cells) => Array.isArray(cells) && cells.length === block.header.length,
      );
      checkOptions(place, { header: block.header }, { header: listOf(anyText()) }, ["header"]);
      checkOptions(place, block, { header: listOf(anyText()), table: listOf(row) }, ["table"]);
      return renderTable(block.header, block.table);
    }
    if ("charts" in block) {
      const charts = listOf(satisfying("a chart", (chart) => chart instanceof Chart));
      checkOptions(place, block, { charts }, ["charts"]);
      return `<div class="charts">${block.charts.map(render).join("")}</div>`;
    }
    if ("code" in block) {
      checkOptions(place, block, { code: anyText(), summary: anyText() }, ["code"]);
      const code = `<pre>${escapeHtml(block.code)}</pre>`;
      if (block.summary === undefined) return code;
      return `<details><summary>${escapeHtml(block.summary)}</summary>${code}</details>`;
    }
    if ("trustedHtml" in block) {
      return checkOptions(place, block, { trustedHtml: anyText() }, ["trustedHtml"]).trustedHtml;
    }
  }
  throw new TreemootError(
    `${place} must be a string, a chart, or an object with heading, table, charts, code or ` +
      `trustedHtml; got ${show(block)}.`,
  );
}

function renderTable(header: readonly string[], rows: readonly (readonly Cell[])[]): string {
  const textOf = (cell: Cell): string => {
    if (isMissing(cell)) return "–";
    return typeof cell === "number" ? formatNumber(cell, 4) : String(cell);
  };
  const texts = rows.map((row) => Array.from(row, textOf));
  const columns = header.map((heading, column) => {
    const own = texts.map((row) => row[column]);
    const isNumber = own.every((text) => text.length < 40 && /^[-−+–±×<=\d]|^$/.test(text));
    // Words wrap, and figures do not.
    const pieces = [
      ...heading.split(" "),
      ...own.flatMap((text) => (isNumber ? text : text.split(" "))),
    ];
    return {
      heading: escapeHtml(heading),
      style: isNumber ? ' class="number"' : "",
      width: TABLE_SCALE * widest(pieces) + CELL_PADDING,
    };
  });
  const head = columns.map(({ heading, style }) => `<th${style}>${heading}</th>`);
  const body = texts.map((row) => {
    const cells = columns.map(
      ({ heading, style }, at) =>
        `<td${style} data-heading="${heading}">${escapeHtml(row[at])}</td>`,
    );
    return `<tr>${cells.join("")}</tr>\n`;
  });
  const width = columns.reduce((total, column) => total + column.width, 0);
  return (
    `<div class="table ${needing(width)}"><table><thead><tr>${head.join("")}</tr></thead>` +
    `<tbody>${body.join("")}</tbody></table></div>`
  );
}
