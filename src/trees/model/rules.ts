import type { Model } from "../../core/model.ts";
import { type TreeNode, treeNodes } from "./describe.ts";

/** Deeper rules are numbered, not indented further, or the text would grow as the depth squared. */
const DEEPEST_INDENT = 40;

function outcomeOf({ prediction, shares, rows }: TreeNode): string {
  const share = shares.get(prediction);
  const purity = share === undefined ? "" : `, ${+(100 * share).toFixed(1)}%`;
  return `${JSON.stringify(prediction)} (${rows} ${rows === 1 ? "row" : "rows"}${purity})`;
}

/**
 * A tree as nested rules, one line for each branch.
 *
 * @example
 * if age <= 30.5 or missing then "no" (12 rows, 100%)
 * if age > 30.5 then "yes" (8 rows, 87.5%)
 */
export function treeRules(tree: Model): string {
  const nodes = treeNodes(tree);
  if (nodes.length === 1) return `always ${outcomeOf(nodes[0])}`;
  const lines: string[] = [];
  const stack = nodes[0].children.toReversed();
  for (let index = stack.pop(); index !== undefined; index = stack.pop()) {
    const node = nodes[index];
    const indent = "  ".repeat(Math.min(node.depth - 1, DEEPEST_INDENT));
    const level = node.depth - 1 > DEEPEST_INDENT ? `[depth ${node.depth}] ` : "";
    const outcome = node.children.length === 0 ? ` then ${outcomeOf(node)}` : "";
    lines.push(`${indent}${level}if ${node.condition}${outcome}`);
    stack.push(...node.children.toReversed());
  }
  return lines.join("\n");
}

/** A tree in Graphviz's DOT language, with the conditions on its edges. */
export function treeDot(tree: Model): string {
  const nodes = treeNodes(tree);
  const lines = nodes.flatMap((node, index) => [
    `  ${index} [label=${quoted(outcomeOf(node))}${node.children.length === 0 ? ", style=bold" : ""}];`,
    ...node.children.map(
      (child) => `  ${index} -> ${child} [label=${quoted(nodes[child].condition ?? "")}];`,
    ),
  ]);
  return `digraph tree {\n  node [shape=box];\n${lines.join("\n")}\n}\n`;
}

/** In a label, Graphviz reads backslash escapes and HTML entities. */
function quoted(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;")}"`;
}
