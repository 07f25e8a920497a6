import * as Plot from "@observablehq/plot";
import { show, TreemootError } from "../core/errors.ts";
import { positionsOf } from "../core/data/labels.ts";
import { checkOptions, wholeNumber } from "../core/options.ts";
import { type Tree, type TreeNode, treeNodes } from "../trees/index.ts";
import type { Chart } from "./chart.ts";
import { type ChartSpec, drawChart } from "./frame.ts";
import { anyText, type ChartOptions } from "./options.ts";
import { PHONE_WIDTH } from "./page.ts";
import { FAINT, INK, MUTED, styleOf, tint } from "./palette.ts";
import { formatNumber, shorten, textWidth } from "./text.ts";

export interface TreePlotOptions extends Pick<ChartOptions, "title" | "note"> {
  /** How many levels of splits to show: 4 by default, at most 30. Deeper ones are counted. */
  readonly maxDepth?: number;
}

/** A node that is drawn. `row` counts the boxes at the branches' ends, from the top. */
interface NodeBox {
  readonly node: TreeNode;
  readonly row: number;
  /** Its place among all the boxes, each parent before its children. */
  readonly rank: number;
  readonly children: readonly NodeBox[];
  /** The splits below it that are not drawn. */
  readonly hidden: number;
}

/** Where the boxes stand, in pixels. */
interface TreeLayout {
  readonly across: number;
  readonly rows: number;
  readonly curve: "step" | "step-before";
  left(box: NodeBox): number;
  right(box: NodeBox): number;
  middle(box: NodeBox): number;
  /** Where the links to its children start. */
  stem(box: NodeBox): number;
}

const MOST_BRANCHES = 256;
const ROW_HEIGHT = 52;
const BOX_HEIGHT = 46;
const WIDEST_TEXT = 230;
const GAP = 20;
const MARGINS = 32;
const PADDING = 6;
const SIZE = 11;

/**
 * A tree from left to right. Each box gives the condition that leads to it, what it predicts, and
 * its training rows.
 *
 * @example
 * plotTree(forest.members[0], { maxDepth: 3 });
 */
export function plotTree(tree: Tree, options: TreePlotOptions = {}): Chart {
  const rules = { title: anyText(), note: anyText(), maxDepth: wholeNumber(1, 30) };
  const { maxDepth = 4 } = checkOptions("plotTree", options, rules);
  if (tree?.kind !== "tree") {
    throw new TreemootError(
      `plotTree needs a fitted tree, such as forest.members[0]; got ${show(tree?.kind ?? tree)}.`,
    );
  }
  const { boxes, rows } = arrange(treeNodes(tree), maxDepth);
  const conditions = roundNumbers(boxes.map(({ node }) => node.condition ?? "all rows"));
  const lines = boxes.map((box, index) => [conditions[index], ...outcomeOf(box)]);

  const spec = (layout: TreeLayout): ChartSpec =>
    treeSpec(tree, { boxes, lines, maxDepth }, layout);
  const forPhone = (): ChartSpec => spec(asOutline(boxes));
  return drawChart({ ...spec(inColumns(boxes, lines, rows)), forPhone }, options);
}

/** One column for each depth, as wide as its texts. */
function inColumns(boxes: NodeBox[], lines: string[][], rows: number): TreeLayout {
  const widths: number[] = [];
  boxes.forEach(({ node: { depth } }, index) => {
    const needed = lines[index].map((line, at) => textWidth(line, at === 1 ? SIZE + 1 : SIZE));
    widths[depth] = Math.min(Math.max(widths[depth] ?? 0, ...needed), WIDEST_TEXT);
  });
  const starts = [0];
  for (const width of widths) starts.push(starts[starts.length - 1] + width + 2 * PADDING + GAP);
  const left = ({ node }: NodeBox): number => starts[node.depth];
  const right = ({ node }: NodeBox): number => starts[node.depth + 1] - GAP;
  const middle = ({ row }: NodeBox): number => -(row + 0.5) * ROW_HEIGHT;
  const across = Math.max(Math.ceil(starts[widths.length]) - GAP, 300);
  return { across, rows, left, right, middle, stem: right, curve: "step" };
}

/** One row for each node, indented under its parent. */
function asOutline(boxes: NodeBox[]): TreeLayout {
  const across = PHONE_WIDTH - MARGINS;
  const indent = Math.min(GAP, 120 / Math.max(...boxes.map(({ node }) => node.depth)));
  const left = ({ node }: NodeBox): number => indent * node.depth;
  return {
    across,
    rows: boxes.length,
    left,
    right: () => across,
    middle: ({ rank }) => -(rank + 0.5) * ROW_HEIGHT,
    stem: (box) => left(box) + indent / 2,
    curve: "step-before",
  };
}

function treeSpec(
  tree: Tree,
  { boxes, lines, maxDepth }: { boxes: NodeBox[]; lines: string[][]; maxDepth: number },
  { across, rows, left, right, middle, stem, curve }: TreeLayout,
): ChartSpec {
  const positions = positionsOf(tree.classes);
  const colors = boxes.map(({ node, children }) =>
    children.length > 0 ? "#f3f5f7" : tint(styleOf(positions.get(node.prediction) ?? 0).color),
  );
  const links = boxes.flatMap((box) =>
    box.children.map((child) => [stem(box), middle(box), left(child), middle(child)]),
  );
  const marks = [
    Plot.link(links, { x1: "0", y1: "1", x2: "2", y2: "3", curve, stroke: MUTED }),
    Plot.rect(boxes, {
      x1: left,
      x2: right,
      y1: (box: NodeBox) => middle(box) - BOX_HEIGHT / 2,
      y2: (box: NodeBox) => middle(box) + BOX_HEIGHT / 2,
      fill: colors,
      stroke: boxes.map(({ children, hidden }) => (children.length + hidden > 0 ? FAINT : MUTED)),
      r: 4,
    }),
    [0, 1, 2].map((line) =>
      Plot.text(boxes, {
        x: left,
        y: middle,
        dx: PADDING,
        dy: 13.5 * (line - 1),
        textAnchor: "start",
        text: (box: NodeBox, index) =>
          shorten(lines[index][line], right(box) - left(box) - 2 * PADDING + 0.01, SIZE),
        title: ({ node }: NodeBox) =>
          line === 0 ? shorten(node.condition ?? "", 6000) : undefined,
        fontSize: SIZE,
        fontWeight: line === 1 ? "bold" : undefined,
        fill: INK,
      }),
    ),
  ];
  const size = `Depth ${tree.depth}, ${counted(tree.leafCount, "leaf", "leaves")}.`;
  const cut = boxes.some(({ hidden }) => hidden > 0) ? ` Shown to depth ${maxDepth}.` : "";
  return {
    title: "Decision tree",
    note: size + cut,
    look: "bare",
    x: { label: "", domain: [0, across] },
    y: { label: "", domain: [-rows * ROW_HEIGHT, 0] },
    width: across + MARGINS,
    marginRight: 24,
    height: rows * ROW_HEIGHT,
    marks: () => marks,
  };
}

/** Gives each branch's end a row of its own, and puts each parent midway between its children. */
function arrange(nodes: readonly TreeNode[], maxDepth: number): { boxes: NodeBox[]; rows: number } {
  const splits = new Int32Array(nodes.length);
  for (let index = nodes.length - 1; index >= 0; index--) {
    const [left, right] = nodes[index].children;
    if (left !== undefined) splits[index] = 1 + splits[left] + splits[right];
  }
  const boxes: NodeBox[] = [];
  let rows = 0;
  let ranks = 0;
  const place = (index: number): NodeBox => {
    const [node, rank] = [nodes[index], ranks++];
    const children = node.depth < maxDepth ? node.children.map(place) : [];
    const isEnd = children.length === 0;
    const row = isEnd ? rows++ : (children[0].row + children[1].row) / 2;
    if (rows > MOST_BRANCHES) {
      throw new TreemootError(
        `plotTree: to a maxDepth of ${maxDepth} this tree has more than ${MOST_BRANCHES} ` +
          "branches, which is the limit. Lower maxDepth, or read treeRules().",
      );
    }
    boxes.push({ node, row, rank, children, hidden: isEnd ? splits[index] : 0 });
    return boxes[boxes.length - 1];
  };
  place(0);
  return { boxes, rows };
}

function counted(count: number, one: string, many: string): string {
  return `${formatNumber(count)} ${count === 1 ? one : many}`;
}

function outcomeOf({ node: { prediction, shares, rows }, hidden }: NodeBox): string[] {
  const share = shares.get(prediction);
  return [
    share === undefined
      ? formatNumber(prediction as number, 4)
      : `${prediction} (${+(100 * share).toFixed(1)}%)`,
    counted(rows, "row", "rows") +
      (hidden ? `, ${counted(hidden, "more split", "more splits")}` : ""),
  ];
}

/** A threshold, centre or coefficient; or a quoted name or a date, which stay as they are. */
const NUMBER_OR_NAME =
  /"(?:[^"\\]|\\.)*"|(?<=[=>+-] )-?\d[\d.e+-]*(?=$|\)| or)|(?<=^| )-?\d[\d.e+-]*(?= \*)/g;

/** Rounds the conditions' numbers to the fewest digits, from four, that keep them all apart. */
function roundNumbers(conditions: string[]): string[] {
  for (let digits = 4; digits < 17; digits++) {
    const rounded = conditions.map((condition) =>
      condition.replace(NUMBER_OR_NAME, (part) =>
        Number.isNaN(Number(part)) ? part : formatNumber(Number(part), digits),
      ),
    );
    if (new Set(rounded).size === new Set(conditions).size) return rounded;
  }
  return conditions;
}
