import { range } from "../../../core/arrays.ts";
import type { EncodedTable } from "../../../core/data/dataset.ts";
import type { Random } from "../../../core/random.ts";
import type { Codes } from "../codes.ts";
import { COEFFICIENT_UNIT, type Standardization } from "../../model/combination.ts";
import type { Criterion } from "../criteria/criterion.ts";
import { node } from "../node-rows.ts";
import type { RareRows } from "../rare-rows.ts";
import { work } from "../workspace.ts";
import type { TreeSettings } from "../../options.ts";
import { type Axis, ColumnAxis } from "./axis.ts";
import { BinnedSearch } from "./binned-search.ts";
import { Bundles, type Digit } from "./bundles.ts";
import { MOST_SORTED_CODES } from "./code-sort.ts";
import { ComputedAxis } from "./computed-axis.ts";
import { bestSplit } from "./best-split.ts";
import { type ManyLevels, searchManyLevels, surveyLevels } from "./many-levels.ts";
import { enterCodeBins, searchFewValues, suitsFewValues } from "./few-values.ts";
import { enterTwoValued } from "./one-cut.ts";
import { copyColumn, cutCodes, cutSparse, cutValues, thresholdAmong } from "./random-cut.ts";
import { searchSorted } from "./sorted-search.ts";
import { pickRareRows, suitsList } from "./rare-lists.ts";
import { SubsetSearch } from "./subset-search.ts";
import { Subtraction } from "./subtraction.ts";

/** A column with at most this many codes is often constant in a node, which is worth a look. */
const FEW_LEVELS = 32;
/** So few rare rows often cannot beat the leader however they are parted, which is worth a look. */
const FEW_RARE_ROWS = 24;
/** So few rows are often parted in the best possible way by an early candidate. */
const TINY_NODE = 8;
/** Bundles pay where a node tries at least this share of the columns. */
const LEAST_BUNDLED_SHARE = 0.5;

/** How one tree draws and searches its candidates. */
export interface Draws {
  readonly random: Random;
  readonly candidateCount: number;
  readonly combinationSize: number;
  readonly scaling: Standardization | null;
  readonly randomCuts: boolean;
  readonly strategy: TreeSettings["strategy"];
}

/**
 * The largest node that is sorted outright. A histogram has a fixed cost, which grows with the number
 * of classes and is low for an axis with few codes.
 */
function mostSorted({ levels }: Axis): number {
  return Math.min(48 + 8 * node.classCount, 8 + 2 * levels, MOST_SORTED_CODES);
}

/** Draws the candidates for a node, and hands each to the search that suits it. */
export class Splitter {
  readonly columns: ColumnAxis[];
  readonly subsets = new SubsetSearch();
  /** The leading candidate's column, or −1 if it is a combination. */
  column = 0;
  /** The values of a leading combination or random cut. */
  leader = new ComputedAxis(0);

  #trial = new ComputedAxis(1);
  readonly #binned = new BinnedSearch();
  /** The columns, shuffled as they are drawn. */
  readonly #deck: Int32Array;
  readonly #rowCount: number;
  readonly #classCount: number;
  #draws!: Draws;
  /** Unset until a tree uses bundles. */
  #bundles: Bundles | undefined;
  /** Set if this tree does. */
  #subtraction: Subtraction | undefined;
  /** How far along its range the column in hand is cut, if at random. */
  #share = NaN;
  /** The columns that have many levels among the tree's rows. Unset until its root is loaded. */
  #manyLevelled: Map<number, ManyLevels> | undefined;

  constructor(table: EncodedTable, codes: Codes, classCount: number) {
    this.columns = table.schema.columns.map((_, column) => new ColumnAxis(table, codes, column));
    this.#deck = range(table.schema.width);
    this.#rowCount = table.rowCount;
    this.#classCount = classCount;
  }

  /** Readies it for a new tree. */
  begin(draws: Draws): void {
    this.#draws = draws;
    this.#manyLevelled = undefined;
    const usesBundles =
      !draws.strategy &&
      !draws.randomCuts &&
      draws.combinationSize === 1 &&
      draws.candidateCount >= LEAST_BUNDLED_SHARE * this.columns.length;
    this.#subtraction = usesBundles
      ? new Subtraction(
          (this.#bundles ??= new Bundles(this.columns, this.#rowCount, this.#classCount)),
        )
      : undefined;
    for (const axis of this.columns) {
      axis.constantUntil = 0;
      axis.lists?.reset();
    }
    this.#deck.set(range(this.#deck.length));
  }

  /** Finds the best cut of the loaded node. Returns whether there is any. */
  search(criterion: Criterion): boolean {
    const { random, candidateCount, combinationSize, randomCuts } = this.#draws;
    const deck = this.#deck;
    this.#manyLevelled ??= this.#survey();
    this.#subtraction?.open();
    let drawn = 0;
    if (combinationSize > 1) {
      for (let candidate = 0; candidate < candidateCount && !bestSplit.isPerfect; candidate++) {
        this.#tryCombination(criterion, candidate);
      }
      this.column = -1;
      // A random subset of many levels tells next to nothing, so those columns also stand alone.
      let candidate = candidateCount;
      for (const column of this.#manyLevelled.keys()) {
        this.#tryColumn(criterion, column, candidate);
        if (bestSplit.candidate === candidate++) this.column = column;
      }
      if (bestSplit.candidate >= 0) return true;
    } else {
      const isTiny = node.size > 2 && node.size <= Math.min(TINY_NODE, candidateCount);
      const goal = isTiny && !randomCuts ? criterion.bestPossible() : criterion.impurity;
      for (; drawn < candidateCount; drawn++) {
        // Drawing goes on after the goal is reached, or the draws would depend on the strategy.
        const column = random.draw(deck, drawn);
        if (!bestSplit.reaches(goal)) this.#tryColumn(criterion, column, drawn);
      }
      this.#binned.finish(criterion);
    }
    for (; bestSplit.candidate < 0 && drawn < deck.length; drawn++) {
      this.#tryColumn(criterion, random.draw(deck, drawn), drawn);
      this.#binned.finish(criterion);
    }
    if (bestSplit.candidate < 0) return false;
    this.column = deck[bestSplit.candidate];
    return true;
  }

  /** Prepares the search of the node's children, whose rows have been parted at `middle`. */
  handDown(middle: number): void {
    this.#subtraction?.split(middle);
  }

  #survey(): Map<number, ManyLevels> {
    const found = new Map<number, ManyLevels>();
    for (const axis of this.columns) {
      const levels = axis.isCategorical && surveyLevels(axis);
      if (levels) found.set(axis.column, levels);
    }
    return found;
  }

  #tryColumn(criterion: Criterion, column: number, candidate: number): void {
    const { random, randomCuts, strategy } = this.#draws;
    const axis = this.columns[column];
    // Drawn in any case, or the draws would depend on what is known.
    if (randomCuts && !axis.isCategorical) this.#share = random.share();
    if (node.start < axis.constantUntil) return;
    const digit = this.#subtraction?.digitOf(column);
    let varies = true;
    if (strategy) this.#tryEveryRow(criterion, axis, candidate);
    else if (digit) varies = this.#tryDigit(criterion, axis, digit, candidate);
    else if (axis.rare) varies = this.#tryRareRows(criterion, axis, axis.rare, candidate);
    else if (axis.levels <= FEW_LEVELS) varies = this.#tryFewLevels(criterion, axis, candidate);
    else this.#tryEveryRow(criterion, axis, candidate);
    // Left children go first, so the later nodes that begin within this one are its descendants.
    if (!varies) axis.constantUntil = node.start + node.size;
  }

  /** Returns whether the column varies in the node. */
  #tryDigit(criterion: Criterion, axis: ColumnAxis, digit: Digit, candidate: number): boolean {
    const start = (this.#subtraction as Subtraction).histogramOf(criterion, digit);
    if (axis.isCategorical) return this.subsets.searchCounted(criterion, candidate, start);
    return enterCodeBins(criterion, candidate, start, axis.codeOf(work.rows[0]));
  }

  /** Returns whether the column may vary in the node. */
  #tryRareRows(criterion: Criterion, axis: ColumnAxis, rare: RareRows, candidate: number): boolean {
    const { randomCuts } = this.#draws;
    if (rare.isTwoValued && node.classCount <= 2 && !suitsList(axis)) {
      const varies = enterTwoValued(criterion, candidate, rare);
      if (randomCuts && bestSplit.candidate === candidate)
        bestSplit.threshold = thresholdAmong(axis, 1, 2, this.#share);
      return varies;
    }
    const count = pickRareRows(axis);
    if (count === 0 || (rare.isTwoValued && count === node.size)) return false;
    if (count <= FEW_RARE_ROWS && bestSplit.isBeyond(criterion.boundPicked(count))) return true;
    const isDone = randomCuts
      ? cutSparse(criterion, axis, candidate, this.#share, rare.majorityCode, count)
      : this.#binned.searchPicked(criterion, axis, candidate, rare.majorityCode, count);
    if (!isDone) this.#tryEveryRow(criterion, axis, candidate);
    return true;
  }

  /** Returns whether the column varies in the node. */
  #tryFewLevels(criterion: Criterion, axis: ColumnAxis, candidate: number): boolean {
    if (!axis.isCategorical && !this.#draws.randomCuts && suitsFewValues(criterion, axis)) {
      return searchFewValues(criterion, axis, candidate);
    }
    if (axis.isConstant()) return false;
    this.#tryEveryRow(criterion, axis, candidate);
    return true;
  }

  #tryEveryRow(criterion: Criterion, axis: ColumnAxis, candidate: number): void {
    const { random, randomCuts } = this.#draws;
    const levels = axis.isCategorical && this.#manyLevelled?.get(axis.column);
    if (levels) {
      searchManyLevels(criterion, axis, levels, candidate, this.subsets.leader);
    } else if (axis.isCategorical) {
      this.subsets.search(criterion, axis, candidate, randomCuts ? random : undefined);
    } else if (!randomCuts) {
      this.#tryEveryCut(criterion, axis, candidate);
    } else if (!cutCodes(criterion, axis, candidate, this.#share)) {
      copyColumn(axis, this.#trial);
      cutValues(criterion, this.#trial, candidate, this.#share);
      this.#keepIfLeading(candidate);
    }
  }

  #tryCombination(criterion: Criterion, candidate: number): void {
    const { random, combinationSize, scaling, randomCuts } = this.#draws;
    const { terms } = this.#trial;
    if (terms.length > 2 * combinationSize) terms.length = 0;
    for (let term = 0; term < combinationSize; term++) {
      terms[2 * term] = random.draw(this.#deck, term);
      terms[2 * term + 1] = random.below(2 * COEFFICIENT_UNIT + 1) - COEFFICIENT_UNIT;
    }
    this.#trial.combine(this.columns[0], scaling as Standardization);
    if (randomCuts) {
      cutValues(criterion, this.#trial, candidate, random.share());
    } else {
      this.#tryEveryCut(criterion, this.#trial, candidate);
      this.#binned.finish(criterion);
    }
    this.#keepIfLeading(candidate);
  }

  /** Keeps the trial axis's values, if its candidate has taken the lead. */
  #keepIfLeading(candidate: number): void {
    if (bestSplit.candidate !== candidate) return;
    const trial = this.#trial;
    this.#trial = this.leader;
    this.leader = trial;
  }

  #tryEveryCut(criterion: Criterion, axis: Axis, candidate: number): void {
    const { strategy } = this.#draws;
    const isForced = strategy === "binned";
    const isBinned =
      (isForced || (node.size > mostSorted(axis) && strategy !== "sorted")) &&
      this.#binned.search(criterion, axis, candidate, isForced);
    if (!isBinned) searchSorted(criterion, axis, candidate);
  }
}
