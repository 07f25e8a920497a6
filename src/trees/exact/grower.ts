/*
 * Grows a tree by finding the best split of one node after another.
 *
 * - A code is a cell's rank in its column (`codes.ts`), so the search compares small integers.
 * - A candidate is one input, or one combination of inputs, that a node tries.
 * - A rare row differs from the majority in a column where most rows agree (`rare-rows.ts`).
 * - A bundle packs the codes of several columns into a byte (`search/bundles.ts`).
 * - An axis lines the node's rows up by a candidate, and a cut parts them at one place on it.
 * - A criterion (`criteria`) gives a cut's gain: the impurity that it removes.
 * - A position is a row's place in the node, and a slot is a class's place among those in the node.
 *
 * The search shares four mutable objects, which no code outside this folder may import:
 *
 * | Object                   | Written by                                 | Holds until               |
 * | ------------------------ | ------------------------------------------ | ------------------------- |
 * | `work`: the tree's rows  | `Grower` for a new tree, then `partition`  | another fit takes a turn  |
 * | `node`, and its rows     | `loadClasses` or `loadQuantities`          | the next node is loaded   |
 * | `work`: the rest         | any search, as scratch space               | that search returns       |
 * | `histograms`             | `reserveCells`, `releaseCells`, `suspect`  | the node's search ends    |
 * | `bestSplit`              | the criteria and the searches              | `SplitMaker` has made it  |
 *
 * Growth pauses only between nodes, and `growTree` wipes them after a throw, so fits can take turns.
 */
import { moderate } from "../../core/arrays.ts";
import type { Dataset, EncodedTable } from "../../core/data/dataset.ts";
import { TreemootError } from "../../core/errors.ts";
import type { Sample } from "../../core/learner.ts";
import { Random } from "../../core/random.ts";
import type { Training } from "../../core/training.ts";
import { type FlatTree, TreeBuilder } from "../model/builder.ts";
import { codesOf } from "./codes.ts";
import { type Standardization, scalingOf } from "../model/combination.ts";
import type { Criterion } from "./criteria/criterion.ts";
import { Entropy } from "./criteria/entropy.ts";
import { Gini } from "./criteria/gini.ts";
import { SquaredError } from "./criteria/squared-error.ts";
import { TwoClassGini } from "./criteria/two-class-gini.ts";
import { loadClasses, loadQuantities, node } from "./node-rows.ts";
import { countCandidates, type TreeSettings } from "../options.ts";
import { bestSplit } from "./search/best-split.ts";
import { releaseHistograms } from "./search/histogram.ts";
import { Splitter } from "./search/splitter.ts";
import { SplitMaker } from "./split-maker.ts";
import { beginTurn, wipeWorkspace, work } from "./workspace.ts";

/** Growth pauses after about this many rows × candidates. */
const WORK_BETWEEN_PAUSES = 2 ** 22;

/** No moderate weight counts as less than this, so that the criteria's products do not vanish. */
const LIGHTEST = 1e-60;

interface Limits {
  readonly maxDepth: number;
  readonly minSplitRows: number;
  readonly minLeafRows: number;
  /** In the units of weight × impurity. */
  readonly minGain: number;
}

/** The trees of one fit share a grower, which goes when their data does. */
const idleGrowers = /* @__PURE__ */ new WeakMap<EncodedTable, Grower>();

/**
 * Grows one tree, and writes to `keys` the answer's key for each of its rows. If that fails or is
 * abandoned, later fits are none the worse.
 */
export function* growTree(
  settings: TreeSettings,
  data: Dataset,
  table: EncodedTable,
  sample: Sample,
  keys?: Int32Array,
): Training<FlatTree> {
  let grower = idleGrowers.get(table);
  idleGrowers.delete(table);
  try {
    const { randomCuts = false } = settings;
    if (grower?.randomCuts !== randomCuts) grower = new Grower(data, table, randomCuts);
    const tree = yield* grower.grow(settings, sample, keys);
    idleGrowers.set(table, grower);
    return tree;
  } catch (error) {
    if (grower) {
      releaseHistograms();
      wipeWorkspace();
    }
    if (!(error instanceof RangeError)) throw error;
    throw new TreemootError(
      `There is not enough memory to grow a tree on ${table.rowCount} rows of ` +
        `${table.schema.width} columns (${error.message}). Use fewer of either.`,
      { cause: error },
    );
  }
}

function markRows(keys: Int32Array, key: number): void {
  const { rows } = work;
  for (let position = 0, { size } = node; position < size; position++) keys[rows[position]] = key;
}

/**
 * Grows trees on one table, one after another, in the same working arrays. The rows of each open
 * node are one range of the workspace, and the open nodes wait on a stack.
 */
class Grower {
  readonly randomCuts: boolean;
  readonly #table: EncodedTable;
  readonly #isRegression: boolean;
  readonly #splitter: Splitter;
  readonly #builder: TreeBuilder;
  readonly #maker: SplitMaker;
  readonly #targets: Float64Array;
  readonly #targetUnit: number;
  readonly #scalings = new WeakMap<Float64Array, Standardization>();
  /** Node, start, end and depth of each open node. */
  readonly #stack: number[] = [];
  /** Where the rows wait during a pause. */
  #openRows: Int32Array | undefined;
  #totalWeight = NaN;
  #criterion!: Criterion;
  #twoClassCriterion!: Criterion;

  constructor({ targets, allocate }: Dataset, table: EncodedTable, randomCuts: boolean) {
    this.randomCuts = randomCuts;
    this.#table = table;
    this.#isRegression = targets.classes.length === 0;
    this.#splitter = new Splitter(
      table,
      codesOf(table, allocate, randomCuts),
      targets.classes.length,
    );
    this.#builder = new TreeBuilder(targets.classes.length);
    // Sums of the very largest targets would overflow. A power of two changes no rounding.
    const unit = targets.values.some((value) => Math.abs(value) > 1e250) ? 2 ** 200 : 1;
    this.#targetUnit = unit;
    this.#targets = unit === 1 ? targets.values : targets.values.map((value) => value / unit);
    this.#maker = new SplitMaker(this.#splitter, this.#builder);
  }

  *grow(settings: TreeSettings, sample: Sample, keys?: Int32Array): Training<FlatTree> {
    const { combinationSize = 1, minSamplesLeaf = 1, strategy } = settings;
    const candidateCount = countCandidates(settings, this.#table.schema.width);
    const scaling =
      combinationSize > 1
        ? scalingOf(this.#table, sample.population ?? sample.weights, this.#scalings)
        : null;
    const random = new Random(sample.seed);
    this.#splitter.begin({
      random,
      candidateCount,
      combinationSize,
      scaling,
      randomCuts: this.randomCuts,
      strategy,
    });
    this.#chooseCriteria(settings);

    const weights = moderate(sample.weights);
    beginTurn();
    const rowCount = this.#takeRows(weights);
    const limits: Limits = {
      maxDepth: Math.min(settings.maxDepth ?? rowCount, rowCount),
      minSplitRows: Math.min(
        Math.max(settings.minSamplesSplit ?? 2, 2 * minSamplesLeaf),
        rowCount + 1,
      ),
      minLeafRows: Math.min(minSamplesLeaf, rowCount),
      minGain: ((settings.minImpurityDecrease ?? 0) * this.#totalWeight) / this.#targetUnit ** 2,
    };
    const stack = this.#stack;
    stack.push(0, 0, rowCount, 0);
    for (;;) {
      this.#growSome(limits, Math.ceil(WORK_BETWEEN_PAUSES / candidateCount), keys);
      if (stack.length === 0) break;
      // Left children go first, so every row before the next node's range is in a leaf.
      const open = stack[stack.length - 3];
      const openRows = (this.#openRows ??= new Int32Array(weights.length)).subarray(open, rowCount);
      openRows.set(work.treeRows.subarray(open, rowCount));
      const turn = beginTurn();
      yield open / rowCount;
      if (beginTurn() === turn + 1) continue;
      // Another fit has used the workspace meanwhile.
      work.treeRows.set(openRows, open);
      this.#describeRows(weights, open, rowCount);
    }
    this.#maker.settle();
    return this.#builder.finish(scaling);
  }

  #chooseCriteria({ criterion }: TreeSettings): void {
    if (this.#isRegression) {
      this.#criterion = new SquaredError();
    } else if (criterion === "entropy") {
      this.#criterion = this.#twoClassCriterion = new Entropy();
    } else {
      this.#criterion = new Gini();
      this.#twoClassCriterion = new TwoClassGini();
    }
  }

  /** Puts the rows of positive weight in the workspace, and returns how many there are. */
  #takeRows(weights: Float64Array): number {
    const { treeRows } = work;
    let count = 0;
    for (let row = 0; row < weights.length; row++) {
      treeRows[count] = row;
      count += +(weights[row] > 0);
    }
    this.#totalWeight = this.#describeRows(weights, 0, count);
    return count;
  }

  /** Sets the weights and targets beside the tree's rows, and returns their total weight. */
  #describeRows(weights: Float64Array, start: number, end: number): number {
    const { treeRows, treeWeights, treeTargets } = work;
    const targets = this.#targets;
    let total = 0;
    for (let at = start; at < end; at++) {
      const weight = weights[treeRows[at]];
      total += treeWeights[at] = weight < LIGHTEST ? LIGHTEST : weight;
      treeTargets[at] = targets[treeRows[at]];
    }
    return total;
  }

  /** Settles open nodes until they have held `rowBudget` rows in all. */
  #growSome(limits: Limits, rowBudget: number, keys?: Int32Array): void {
    const stack = this.#stack;
    while (stack.length > 0 && rowBudget > 0) {
      const depth = stack.pop() as number;
      const end = stack.pop() as number;
      const start = stack.pop() as number;
      const id = stack.pop() as number;
      rowBudget -= end - start;
      const isMixed = this.#isRegression ? loadQuantities(start, end) : loadClasses(start, end);
      const maySplit = isMixed && depth < limits.maxDepth && node.size >= limits.minSplitRows;
      if (maySplit && this.#findSplit(limits)) {
        const left = this.#maker.make(id, start, this.randomCuts);
        const middle = start + bestSplit.leftRows;
        if (depth + 1 < limits.maxDepth) this.#splitter.handDown(middle);
        stack.push(left + 1, middle, end, depth + 1, left, start, middle, depth + 1);
      } else {
        node.mean *= this.#targetUnit;
        const key = this.#builder.leaf(id, node, work);
        if (keys) markRows(keys, key);
      }
    }
  }

  #findSplit({ minLeafRows, minGain }: Limits): boolean {
    const criterion = node.classCount === 2 ? this.#twoClassCriterion : this.#criterion;
    criterion.open();
    bestSplit.open(criterion.impurity, node.size, minLeafRows);
    if (!this.#splitter.search(criterion)) return false;
    // A split that gains nothing is still made by default: its children may gain, as in XOR.
    return minGain === 0 || bestSplit.gain * criterion.unit >= minGain * (1 - 1e-12);
  }
}
