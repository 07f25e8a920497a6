import { expect, test } from "vitest";
import * as moot from "../../src/index.ts";
import { isLeaf, keyOf, leafOf } from "../../src/trees/model/nodes.ts";
import { treeSetOf } from "../../src/trees/model/tree-set.ts";
import { makeData } from "../helpers.ts";

const { X, labels, quantities } = makeData();
const few = { nEstimators: 5 };
const forest = moot.randomForestClassifier({ ...few, maxDepth: 3 }).fit(X, labels);
const other = moot.decisionTreeClassifier().fit(
  X,
  labels.map((label) => (label === "c0" ? "z" : label)),
);

/** A row's scores, worked out from the set alone. */
function addUp(model, row) {
  const { terms, sum } = treeSetOf(model)!;
  const scores = Array.from(sum!.offset);
  for (const { tree, weight, output } of terms) {
    const { nodes, answers } = tree.flat;
    const key = keyOf(nodes, leafOf(nodes, 0, Float64Array.from(row), 0));
    const add = (label, value) => (scores[model.classes.indexOf(tree.classes[label])] += value);
    if (output === "vote") add(answers.votes[key], weight);
    else if (output !== "shares") scores[output] += weight * answers.values[key];
    else {
      for (let entry = answers.starts[key]; entry < answers.starts[key + 1]; entry++) {
        add(answers.classes[entry], weight * answers.values[entry]);
      }
    }
  }
  if (sum!.link === "identity") return scores;
  const total = scores.reduce((all, score) => all + Math.exp(score), 0);
  return scores.map((score) => Math.exp(score) / total);
}

test.each([
  ["a tree", other],
  ["a forest", forest],
  ["a majority", forest.withCombiner(moot.majority({ ties: "random" }))],
  ["AdaBoost", moot.adaBoostClassifier(few).fit(X, labels)],
  ["a regression forest", moot.randomForestRegressor(few).fit(X, quantities)],
  ["unlike classes, nested", moot.committee([forest, other], { weights: [3, 1] })],
])("the terms of %s add up to its scores", (_, model: any) => {
  for (const row of X.slice(0, 20)) {
    const expected =
      model.task === "regression" ? model.predict([row]) : model.predictProba([row])[0];
    expect(addUp(model, row)).toEqual(expected.map((score) => expect.closeTo(score, 12)));
  }
});

test("a model that is no sum has only terms, and one that is not all trees has no set", () => {
  const vote = moot.committee([forest, other], { combiner: "majority" });
  for (const model of [forest.withCombiner("median"), vote]) {
    expect(treeSetOf(model)!.terms[0].tree).toBe(forest.members[0]);
    expect(treeSetOf(model)!.sum).toBeUndefined();
  }
  const bayes = moot.naiveBayesClassifier().fit(X, labels);
  expect(treeSetOf(moot.committee([forest, bayes]))).toBeUndefined();
});

test("pure leaves of one class share an answer, but each has its own identity", () => {
  const { nodes, leafRows } = other.flat;
  const reached = new Int32Array(nodes.count);
  for (const row of X) reached[leafOf(nodes, 0, Float64Array.from(row), 0)]++;
  expect(reached).toEqual(leafRows);
  const leaves = [...reached.keys()].filter((node) => isLeaf(nodes, node));
  expect(leaves.length).toBeGreaterThan(3);
  expect(new Set(leaves.map((leaf) => keyOf(nodes, leaf))).size).toBe(3);
});
