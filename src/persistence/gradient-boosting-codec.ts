import { checkPart } from "../base-learners/check-parts.ts";
import { remember } from "../core/data/dataset.ts";
import type { Label } from "../core/data/labels.ts";
import type { Schema } from "../core/data/schema.ts";
import type { ModelParts } from "../core/model.ts";
import { MOST_SUBSET_LEVELS } from "../gradient-boosting/inputs/categories.ts";
import { GradientBoostedModel } from "../gradient-boosting/model.ts";
import { LOSS_NAMES } from "../gradient-boosting/options.ts";
import type { Series } from "../gradient-boosting/prediction/tree-sum.ts";
import type { FlatTree } from "../trees/model/builder.ts";
import { isLeaf, keyOf, leftOf, MAX_COLUMNS, type Test, testOf } from "../trees/model/nodes.ts";
import type { Rankings } from "../trees/model/rankings.ts";
import type { ByteWriter } from "./byte-writer.ts";
import type { ModelReader } from "./model-reader.ts";
import type { ModelWriter } from "./model-writer.ts";
import { readTest, writeTest } from "./tree-codec.ts";

// Boosted trees make the same few tests again and again, so each is spelt out only when first met.
// A node's tag is 4 × a leaf's rows or a test's number, plus its form.
const LEAF = 0;
const WEIGHTED_LEAF = 1;
const TEST = 2;

export function writeGradientBoosting(model: GradientBoostedModel, writer: ModelWriter): void {
  const { body } = writer;
  body.count(LOSS_NAMES.indexOf(model.loss));
  body.doubles(model.trainingLoss);
  body.doubles(model.heldOutLoss);
  body.count(model.members.length);
  for (const member of model.members) writer.model(member);
  if (model.members.length > 0) return;
  body.count(model.rounds);
  const numbers = new Map<string, number>();
  for (const { offset, rankings, trees } of model.series) {
    body.double(offset);
    body.rising([...(rankings?.keys() ?? [])]);
    for (const ranks of rankings?.values() ?? []) for (const rank of ranks) body.count(rank);
    for (const tree of trees) writeNodes(tree, numbers, body);
  }
}

function writeNodes(
  { nodes, answers, leafRows, leafWeights }: FlatTree,
  numbers: Map<string, number>,
  body: ByteWriter,
): void {
  const stack = [0];
  for (let node = stack.pop(); node !== undefined; node = stack.pop()) {
    if (isLeaf(nodes, node)) {
      const isWeighted = leafWeights[node] !== leafRows[node];
      body.count(4 * leafRows[node] + (isWeighted ? WEIGHTED_LEAF : LEAF));
      if (isWeighted) body.weight(leafWeights[node]);
      body.double(answers.values[keyOf(nodes, node)]);
      continue;
    }
    const test = testOf(nodes, node);
    const next = numbers.size;
    const number = remember(numbers, Object.values(test).join(), () => next);
    body.count(4 * number + TEST);
    if (number === next) writeTest(test, body);
    stack.push(leftOf(nodes, node) + 1, leftOf(nodes, node));
  }
}

export function readGradientBoosting(
  { classes, schema }: ModelParts<Label>,
  reader: ModelReader,
): GradientBoostedModel {
  const { body } = reader;
  checkPart("columns", schema !== undefined && schema.width <= MAX_COLUMNS);
  const loss = body.choice("losses", LOSS_NAMES);
  checkPart("losses", (loss === "logLoss") === classes.length > 0);
  const parts = {
    classes,
    schema,
    loss,
    trainingLoss: [...body.doubles()],
    heldOutLoss: [...body.doubles()],
  };
  const members = Array.from({ length: body.length(1) }, () => {
    const member = reader.model();
    checkPart("members", member instanceof GradientBoostedModel && member.members.length === 0);
    checkPart(
      "members",
      member.classes === classes && member.schema === schema && member.loss === loss,
    );
    return member;
  });
  if (members.length > 0) return new GradientBoostedModel({ ...parts, members, series: [] });

  const rounds = body.length(1);
  checkPart("rounds", rounds > 0);
  const tests: Test[] = [];
  const series = Array.from({ length: classes.length > 2 ? classes.length : 1 }, (): Series => {
    const offset = body.double();
    checkPart("offsets", offset === offset);
    const rankings = readRankings(schema, reader);
    const trees = Array.from({ length: rounds }, () => readNodes(schema, tests, reader));
    return { offset, rankings, trees };
  });
  return new GradientBoostedModel({ ...parts, members, series });
}

function readRankings({ columns }: Schema, { body }: ModelReader): Rankings | undefined {
  const ranked = body.rising("rankings", columns.length).map((column) => {
    const { categories } = columns[column];
    checkPart("rankings", !!categories);
    const length = categories.length + 1;
    return [column, Uint8Array.from({ length }, () => body.below("rankings", 256))] as const;
  });
  return ranked.length > 0 ? new Map(ranked) : undefined;
}

function readNodes(schema: Schema, tests: Test[], reader: ModelReader): FlatTree {
  const { body } = reader;
  const builder = reader.builder(0);
  const stack = [0];
  for (let node = stack.pop(); node !== undefined; node = stack.pop()) {
    const tag = body.count();
    const number = tag >>> 2;
    if ((tag & 3) === TEST) {
      checkPart("splits", number <= tests.length);
      const test = (tests[number] ??= readTest(body.count(), body, schema));
      checkPart(
        "splits",
        test.kind === "threshold" ||
          (test.kind === "subset" && test.categories.length <= MOST_SUBSET_LEVELS),
      );
      const left = builder.split(node, test);
      stack.push(left + 1, left);
    } else {
      const weight = (tag & 3) === LEAF ? number : body.weight();
      const mean = body.double();
      checkPart("leaves", (tag & 3) <= WEIGHTED_LEAF && number > 0 && Number.isFinite(mean));
      builder.leaf(node, { size: number, weight, mean, classCount: 0 });
    }
  }
  return builder.finish(null);
}
