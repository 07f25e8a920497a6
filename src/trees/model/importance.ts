import { isLeaf, testOf } from "./nodes.ts";
import { summarize } from "./summary.ts";
import type { Tree } from "./tree.ts";

/**
 * For each column, the impurity that the tree's splits on it remove, per unit of training weight. A
 * combination's gain is shared among its inputs by the size of their coefficients.
 */
export function impurityGains({ flat, criterion, schema }: Tree): Float64Array {
  const gains = new Float64Array(schema.width);
  const summaries = summarize(flat, criterion);
  summaries.forEach((summary, node) => {
    if (isLeaf(flat.nodes, node)) return;
    const gain = summary.gain / summaries[0].weight;
    const test = testOf(flat.nodes, node);
    if (test.kind !== "combination") {
      gains[test.column] += gain;
      return;
    }
    const { terms } = test;
    let total = 0;
    for (let term = 0; term < terms.length; term += 2) total += Math.abs(terms[term + 1]);
    for (let term = 0; term < terms.length; term += 2) {
      gains[terms[term]] += (gain * Math.abs(terms[term + 1])) / total;
    }
  });
  return gains;
}
