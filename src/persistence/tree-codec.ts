import { checkPart } from "../base-learners/check-parts.ts";
import type { Label } from "../core/data/labels.ts";
import type { ModelParts } from "../core/model.ts";
import type { Schema } from "../core/data/schema.ts";
import type { FlatTree, LeafClasses, LeafContents } from "../trees/model/builder.ts";
import { COEFFICIENT_UNIT } from "../trees/model/combination.ts";
import { isLeaf, keyOf, leftOf, MAX_COLUMNS, type Test, testOf } from "../trees/model/nodes.ts";
import { MOST_SMOOTHED_CLASSES, observedShares, smoothLeaves } from "../trees/model/smoothing.ts";
import { Tree } from "../trees/model/tree.ts";
import { MAX_SMOOTHING } from "../trees/options.ts";
import type { ByteReader } from "./byte-reader.ts";
import type { ByteWriter } from "./byte-writer.ts";
import type { ModelReader } from "./model-reader.ts";
import type { ModelWriter } from "./model-writer.ts";

// Nodes are stored depth first, left before right, so no file can describe a cycle or a stray node.
// Each begins with a tag: 8 × a column or a count, plus its form, plus 1 for "goes right".
const LEAF = 0;
const COMBINATION = 1;
const THRESHOLD = 2;
const SUBSET = 4;

const CRITERIA = ["gini", "entropy", "squaredError"] as const;
/** Added to the criterion's code. The leaves are stored as observed, and smoothed again on reading. */
const SMOOTHED = 4;

export function writeTree({ flat, criterion, task }: Tree, writer: ModelWriter): void {
  const { body } = writer;
  const { nodes } = flat;
  body.count(CRITERIA.indexOf(criterion) + (flat.smoothing ? SMOOTHED : 0));
  if (flat.smoothing) body.double(flat.smoothing.added);
  writer.scaling(nodes.scaling);
  const stack = [0];
  for (let node = stack.pop(); node !== undefined; node = stack.pop()) {
    if (isLeaf(nodes, node)) {
      body.count(8 * flat.leafRows[node] + LEAF);
      body.weight(flat.leafWeights[node]);
      if (task === "regression") body.double(flat.answers.values[keyOf(nodes, node)]);
      else writeClasses(flat, node, body);
    } else {
      writeTest(testOf(nodes, node), body);
      stack.push(leftOf(nodes, node) + 1, leftOf(nodes, node));
    }
  }
}

function writeClasses(flat: FlatTree, leaf: number, body: ByteWriter): void {
  const weight = flat.leafWeights[leaf];
  const { classes, values, start, end } = observedShares(flat, leaf);
  body.count(end - start);
  for (let entry = start; entry < end; entry++) {
    body.count(classes[entry]);
    if (end - start === 1) return;
    // The share is some double ÷ weight. No double is nearer to share × weight than their rounded
    // product, so dividing that by the weight gives the share back exactly.
    const share = values[entry];
    const whole = Math.round(share * weight);
    body.weight(whole / weight === share ? whole : share * weight);
  }
}

export function writeTest(test: Test, body: ByteWriter): void {
  if (test.kind === "subset") {
    body.count(8 * test.column + SUBSET + +test.listedGoRight);
    body.rising(test.categories);
    return;
  }
  if (test.kind === "threshold") {
    body.count(8 * test.column + THRESHOLD + +test.missingGoesRight);
  } else {
    body.count(8 * (test.terms.length / 2) + COMBINATION);
    for (let term = 0; term < test.terms.length; term += 2) {
      body.count(test.terms[term]);
      body.short(test.terms[term + 1]);
    }
  }
  body.double(test.threshold);
}

export function readTree({ classes, schema }: ModelParts<Label>, reader: ModelReader): Tree {
  const { body } = reader;
  const code = body.count();
  const criterion = CRITERIA[code & ~SMOOTHED];
  checkPart("criteria", code < 2 * SMOOTHED && criterion !== undefined);
  const added = code & SMOOTHED ? readSmoothing(body, classes.length) : 0;
  checkPart("criteria", (criterion === "squaredError") === (classes.length === 0));
  checkPart("columns", schema !== undefined && schema.width <= MAX_COLUMNS);
  const scaling = reader.scaling(schema);
  const builder = reader.builder(classes.length);
  const leaf = new LeafReader(classes.length);
  const stack = [0];
  for (let node = stack.pop(); node !== undefined; node = stack.pop()) {
    const tag = body.count();
    if ((tag & 7) === LEAF) {
      leaf.read(tag >>> 3, body);
      builder.leaf(node, leaf, leaf);
    } else {
      checkPart("scalings", scaling !== null || (tag & 7) !== COMBINATION);
      const test = readTest(tag, body, schema);
      checkPart("splits", test.kind !== "threshold" || !schema.columns[test.column].categories);
      const left = builder.split(node, test);
      stack.push(left + 1, left);
    }
  }
  const observed = builder.finish(scaling);
  const flat = added > 0 ? smoothLeaves(observed, added, classes.length) : observed;
  return new Tree({ classes, schema, criterion, flat });
}

function readSmoothing(body: ByteReader, classCount: number): number {
  const added = body.double();
  checkPart("leaves", added > 0 && added <= MAX_SMOOTHING);
  checkPart("leaves", classCount > 0 && classCount <= MOST_SMOOTHED_CLASSES);
  return added;
}

/** The test that `tag` begins. */
export function readTest(tag: number, body: ByteReader, schema: Schema): Test {
  if ((tag & 7) === COMBINATION) {
    const terms = readTerms(tag >>> 3, body, schema);
    return { kind: "combination", terms, threshold: readThreshold(body) };
  }
  const column = tag >>> 3;
  const goesRight = (tag & 1) === 1;
  checkPart("splits", column < schema.width);
  if ((tag & 6) === THRESHOLD) {
    return {
      kind: "threshold",
      column,
      threshold: readThreshold(body),
      missingGoesRight: goesRight,
    };
  }
  const categories = body.rising("splits", schema.columns[column].categories?.length ?? 0);
  checkPart("splits", (tag & 6) === SUBSET && categories.length > 0);
  return { kind: "subset", column, categories, listedGoRight: goesRight };
}

function readThreshold(body: ByteReader): number {
  const threshold = body.double();
  checkPart("thresholds", threshold === threshold);
  return threshold;
}

function readTerms(count: number, body: ByteReader, { width }: Schema): number[] {
  checkPart("combinations", count > 0 && count <= width);
  const terms: number[] = [];
  for (let term = 0; term < count; term++) {
    terms.push(body.below("combinations", width), body.short());
    checkPart("combinations", terms[2 * term + 1] >= -COEFFICIENT_UNIT);
  }
  return terms;
}

/** Holds one leaf at a time. */
class LeafReader implements LeafContents, LeafClasses {
  size = 0;
  weight = NaN;
  mean = NaN;
  classCount = 0;
  classes = new Int32Array(2);
  classWeights = new Float64Array(2);
  readonly #classLimit: number;
  readonly #seen = new Set<number>();

  constructor(classLimit: number) {
    this.#classLimit = classLimit;
  }

  read(size: number, body: ByteReader): void {
    checkPart("leaves", size > 0);
    this.size = size;
    this.weight = body.weight();
    if (this.#classLimit === 0) {
      this.mean = body.double();
      checkPart("leaves", Number.isFinite(this.mean));
      return;
    }
    this.classCount = body.length(1);
    if (this.classCount === 1) {
      this.classes[0] = body.below("leaves", this.#classLimit);
      this.classWeights[0] = this.weight;
    } else {
      this.#readMixture(body);
    }
  }

  #readMixture(body: ByteReader): void {
    const { classCount } = this;
    if (classCount > this.classes.length) {
      this.classes = new Int32Array(classCount);
      this.classWeights = new Float64Array(classCount);
    }
    let total = 0;
    this.#seen.clear();
    for (let slot = 0; slot < classCount; slot++) {
      this.#seen.add((this.classes[slot] = body.below("leaves", this.#classLimit)));
      total += this.classWeights[slot] = body.weight();
    }
    checkPart("leaves", this.#seen.size === classCount && Math.abs(total / this.weight - 1) < 1e-9);
  }
}
