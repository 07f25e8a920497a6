import { range, sum } from "../core/arrays.ts";
import type { Training } from "../core/training.ts";
import type { EncodedTable } from "../core/data/dataset.ts";
import { Random } from "../core/random.ts";
import { type FlatTree, TreeBuilder } from "../trees/model/builder.ts";
import { MAX_BINS } from "./inputs/bins.ts";
import { Descent } from "./descent.ts";
import { Grower, type GrownNode, type GrowthRules, type TreeStyle } from "./growing/grower.ts";
import { canThin } from "./growing/thinning.ts";
import { binInputs, type Inputs } from "./inputs/inputs.ts";
import type { Loss } from "./losses/loss.ts";
import { findSteps, type SteppedTree, type StepRules, store } from "./steps.ts";
import type { Series } from "./prediction/tree-sum.ts";
import { releaseWorkspace, reserveWorkspace } from "./workspace.ts";

export interface BoostingRules extends GrowthRules, StepRules {
  readonly nEstimators: number;
  readonly patience: number;
  readonly learningRate: number;
  readonly sampleFraction: number;
  readonly maxBins: number;
}

/** The mean loss after each round. */
export interface LossCurves {
  readonly trainingLoss: readonly number[];
  readonly heldOutLoss: readonly number[];
}

/** What one run of boosting leaves. */
export interface BoosterParts extends LossCurves {
  /** One for each output. */
  readonly series: readonly Series[];
}

/**
 * Runs `nEstimators` rounds, or fewer once the loss of any held-out rows has stopped falling.
 *
 * `shared` is the same loss with none of the rows held out. If it is given, the trees that `loss` shapes
 * are stored with the steps that are best for `shared`, so that the model learns from every row.
 */
export function* boost(
  table: EncodedTable,
  loss: Loss,
  shared: Loss | undefined,
  rules: BoostingRules,
  seed: number,
): Training<BoosterParts> {
  const { count, trainingCount, weights } = loss.rows;
  const heldOutWeight = sum(weights.subarray(trainingCount));
  // On classes that are well apart the log loss falls for ever, long after it has ceased to matter.
  const tolerance = loss.link === "logit" || loss.link === "softmax" ? 1e-4 : 0;
  const booster = new Booster(table, loss, shared, rules, seed);
  const rounds: FlatTree[][] = [];
  const trainingLoss: number[] = [];
  const heldOutLoss: number[] = [];
  for (let round = 0, best = 0; round < rules.nEstimators; round++) {
    yield round / rules.nEstimators;
    rounds.push(booster.round(styleOf(round, trainingCount, rules)));
    trainingLoss.push(booster.descents[0].trainingLoss / loss.rows.trainingWeight);
    if (count === trainingCount) continue;
    heldOutLoss.push(loss.total(trainingCount, count) / heldOutWeight);
    if (heldOutLoss[round] < heldOutLoss[best] - tolerance * heldOutLoss[0]) best = round;
    if (round === best + rules.patience) break;
  }
  releaseWorkspace();
  const series = booster.inputs.map(({ rankings }, output) => ({
    offset: (shared ?? loss).offset[output],
    trees: rounds.map((trees) => trees[output]),
    rankings,
  }));
  return { series, trainingLoss, heldOutLoss };
}

/** Small trees find main effects and large ones interactions; random cuts smooth, and exact ones sharpen. */
function styleOf(
  round: number,
  rowCount: number,
  { maxLeafNodes, isVaried }: BoostingRules,
): TreeStyle {
  if (!isVaried) return { leafCount: maxLeafNodes, cutCount: Infinity };
  // The more rows there are, the less a close search fits their noise.
  const plenty = Math.max(1, rowCount / 3000);
  const leafCount = maxLeafNodes ** [1, 0.4, 0.8, 0.6][round % 4] * plenty;
  const cutCount = Math.round([Infinity, 1, 2, 1, 4][round % 5] * plenty ** 2);
  return {
    leafCount: Math.max(2, Math.min(Math.round(leafCount), maxLeafNodes)),
    cutCount: cutCount < MAX_BINS / 4 ? cutCount : Infinity,
  };
}

/** Friedman's gradient boosting (2001), a round at a time. */
class Booster {
  readonly inputs: readonly Inputs[];
  /** The first shapes the trees, and the last gives the steps that are stored. */
  readonly descents: readonly Descent[];
  readonly #loss: Loss;
  readonly #rules: BoostingRules;
  readonly #random: Random;
  readonly #grower: Grower;
  readonly #builder = new TreeBuilder(0);
  readonly #drawn: Int32Array;

  constructor(
    table: EncodedTable,
    loss: Loss,
    shared: Loss | undefined,
    rules: BoostingRules,
    seed: number,
  ) {
    const { count } = loss.rows;
    this.#loss = loss;
    this.#random = new Random(seed);
    reserveWorkspace(count, loss.scores.length);
    this.inputs = binInputs(table, loss, rules.maxBins, this.#random);
    // Within one category, a higher mean of the other rows betrays a lower target. Steps that only rise
    // with the rank cannot exploit that.
    const directions = rules.directions.slice();
    for (const { rankings } of this.inputs)
      for (const column of rankings?.keys() ?? []) directions[column] = 1;
    this.#rules = { ...rules, directions };
    this.#grower = new Grower(this.#rules, this.#random, canThin(loss));
    this.#drawn = range(count);
    this.descents = (shared ? [loss, shared] : [loss]).map((own) => new Descent(own));
  }

  /** Adds a tree for each output, and returns them. */
  round(style: TreeStyle): FlatTree[] {
    reserveWorkspace(this.#drawn.length, this.inputs.length);
    const drawnCount = this.#drawRows();
    const trees = this.descents.map((): SteppedTree[] => []);
    this.inputs.forEach(({ strips }, output) => {
      let nodes: readonly GrownNode[] | undefined;
      this.descents.forEach(({ loss }, at) => {
        // 1. Find which way, and how sharply, each row's loss falls.
        loss.derive(output);
        // 2. Grow a tree whose leaves hold rows that want a like change.
        nodes ??= this.#grower.grow(strips, this.#drawn, drawnCount, style);
        // 3. Find the step that is best for each leaf.
        trees[at].push(findSteps(nodes, output, loss, this.#rules));
      });
    });
    // 4. Take a small part of those steps.
    const rates = this.descents.map((own, at) => own.step(trees[at], this.#rules.learningRate));
    const last = trees.length - 1;
    return trees[last].map((tree) => store(tree, rates[last], this.#builder));
  }

  /** Moves a random part of the training rows to the front of `#drawn`, and returns their number. */
  #drawRows(): number {
    const { trainingCount } = this.#loss.rows;
    const { sampleFraction } = this.#rules;
    if (sampleFraction === 1) return trainingCount;
    const drawn = this.#drawn;
    let front = 0;
    let back = trainingCount - 1;
    for (let row = 0; row < trainingCount; row++) {
      const isDrawn = +(this.#random.share() < sampleFraction);
      drawn[front] = drawn[back] = row;
      front += isDrawn;
      back -= 1 - isDrawn;
    }
    return front;
  }
}
