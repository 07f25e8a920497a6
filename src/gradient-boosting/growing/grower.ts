import { range } from "../../core/arrays.ts";
import type { Random } from "../../core/random.ts";
import { histogram, type Strip, subtract } from "./histogram.ts";
import {
  type Chances,
  GRADIENT_STEP,
  gradientOf,
  meanGradient,
  pack,
  type Packing,
} from "./packing.ts";
import { partition } from "./partition.ts";
import { searchAll, searchSome } from "./search.ts";
import { isFlat, LeafSplit, type SplitRules } from "./split.ts";
import { thin, thinnedCount } from "./thinning.ts";
import { sizeOf, type Stretch, work } from "../workspace.ts";

export interface GrowthRules extends SplitRules {
  /** Whether the trees take turns in size and in how many cuts they try. */
  readonly isVaried: boolean;
  readonly maxLeafNodes: number;
  readonly maxDepth: number;
  /** How many columns each leaf tries. */
  readonly candidateCount: number;
}

/** What may differ from one tree to the next. */
export interface TreeStyle {
  readonly leafCount: number;
  /** How many of a column's cuts a leaf tries, at a random offset; `Infinity` for all. */
  readonly cutCount: number;
}

/** A grown tree's node. Children are adjacent, and come after their parent. */
export interface GrownNode {
  /** A leaf's rows: those that it was grown on, and the others. Both last until the next tree. */
  readonly rows: Stretch;
  readonly others: Stretch;
  /** 0 for a leaf. */
  left: number;
  split?: LeafSplit;
}

interface Leaf extends GrownNode {
  readonly depth: number;
  packing?: Packing;
  /** The packed sum of `rows`. */
  total: number;
  gain: number;
  /** Its histograms, strip after strip, if a child will subtract from them. */
  kept?: Float64Array;
}

/** Fewer rows are quicker to count than a histogram is to keep and subtract. */
const FEWEST_TO_SUBTRACT = 512;
/** The rounding of packed gradients can fake a gain of about this many squared steps. */
const ROUNDING_GAIN = 8;

/** Grows trees leaf by leaf, always splitting the one that gains most. */
export class Grower {
  readonly #rules: GrowthRules;
  readonly #random: Random;
  readonly #canThin: boolean;
  readonly #columns: Int32Array;
  readonly #isDrawn: Uint8Array;
  readonly #unused: Float64Array[] = [];
  #strips: readonly Strip[] = [];
  #rowCount = 0;
  #cutCount = Infinity;
  /**
   * Whether one split made almost all of the last tree's gain. A tree that missed it would spread large
   * steps over the wrong rows, so the next root tries every column and cut.
   */
  #isLopsided: boolean;

  constructor(rules: GrowthRules, random: Random, canThin: boolean) {
    this.#rules = rules;
    this.#canThin = canThin;
    this.#isLopsided = rules.isVaried;
    this.#random = random;
    this.#columns = range(rules.directions.length);
    this.#isDrawn = new Uint8Array(rules.directions.length).fill(1);
  }

  /** Grows a tree on the first `drawnCount` of `rows`, and sends the others down it too. */
  grow(
    strips: readonly Strip[],
    rows: Int32Array,
    drawnCount: number,
    style: TreeStyle,
  ): readonly GrownNode[] {
    this.#cutCount = style.cutCount;
    this.#strips = strips;
    this.#rowCount = rows.length;
    work.lists.set(rows);
    const wanted = thinnedCount(drawnCount, this.#rules.maxLeafNodes, this.#rules.minSamplesLeaf);
    const { count, chances } =
      this.#canThin && wanted < drawnCount
        ? thin(drawnCount, wanted, rows.length, this.#random.below(2 ** 31))
        : { count: drawnCount };
    const nodes = [newLeaf({ start: 0, end: count }, { start: count, end: rows.length }, 0)];
    const open = [...nodes];
    this.#searchAfresh(nodes[0], chances);
    for (let room = style.leafCount - 1; room > 0 && open.length > 0;) {
      const leaf = takeBest(open);
      if (isBlurred(leaf)) {
        this.#searchAfresh(leaf);
        open.push(leaf);
      } else if (leaf.split?.feature) {
        const children = this.#divide(leaf, leaf.split);
        leaf.left = nodes.push(...children) - 2;
        open.push(...children);
        if (--room > 0) this.#searchChildren(leaf, children);
      }
    }
    for (const node of nodes) this.#release(node);
    const [root, ...rest] = nodes.map(({ left, gain }) => (left > 0 ? gain : 0));
    this.#isLopsided = this.#rules.isVaried && rest.every((gain) => gain < root / 5);
    return nodes;
  }

  #divide(leaf: Leaf, split: LeafSplit): Leaf[] {
    const { depth } = leaf;
    const shift = depth & 1 ? -this.#rowCount : this.#rowCount;
    const parts = partition([leaf.rows, leaf.others], split, shift);
    const left = newLeaf(parts[0], parts[2], depth + 1);
    const right = newLeaf(parts[1], parts[3], depth + 1);
    left.total = split.left;
    right.total = leaf.total - split.left;
    return [left, right];
  }

  /** Counts only the smaller child where it can: the larger is what that leaves of the parent. */
  #searchChildren(parent: Leaf, [left, right]: readonly Leaf[]): void {
    const [smaller, larger] =
      sizeOf(left.rows) < sizeOf(right.rows) ? [left, right] : [right, left];
    if (!this.#canSplit(larger)) return;
    smaller.packing = larger.packing = parent.packing;
    if (parent.kept) {
      [larger.kept, parent.kept] = [parent.kept, undefined];
      this.#search(smaller, larger);
      if (sizeOf(larger.rows) < FEWEST_TO_SUBTRACT) this.#release(larger);
    } else {
      this.#search(larger);
      if (this.#canSplit(smaller)) this.#search(smaller);
    }
  }

  /** Packs the leaf's rows on a scale of their own, and searches them. */
  #searchAfresh(leaf: Leaf, chances?: Chances): void {
    leaf.gain = 0;
    leaf.split = leaf.packing = undefined;
    if (!this.#canSplit(leaf)) return;
    // The root's gradients are centred already: the rounds before have seen to it.
    const centre = leaf.depth === 0 ? 0 : meanGradient(leaf.rows);
    leaf.packing = pack(leaf.rows, centre, this.#random.below(2 ** 31), chances);
    if (!leaf.packing) return;
    leaf.total = leaf.packing.total;
    this.#search(leaf);
  }

  #search(leaf: Leaf, sibling?: Leaf): void {
    const { cells } = histogram;
    const drawn = this.#begin(leaf);
    const siblingDrawn = sibling && this.#begin(sibling);
    if (!drawn && !siblingDrawn) return;
    if (drawn && sizeOf(leaf.rows) >= FEWEST_TO_SUBTRACT) leaf.kept ??= this.#newHistogram();
    let at = 0;
    for (const strip of this.#strips) {
      const { size } = strip;
      strip.count(leaf.rows, leaf.total);
      leaf.kept?.set(cells.subarray(0, size), at);
      if (drawn) this.#scan(leaf, strip, drawn);
      if (sibling?.kept && siblingDrawn) {
        subtract(strip, sibling.kept, at);
        this.#scan(sibling, strip, siblingDrawn);
      }
      at += size;
    }
  }

  /** Starts the leaf's search, if it can be split, and returns which columns it may use. */
  #begin(leaf: Leaf): Uint8Array | undefined {
    if (!this.#canSplit(leaf) || isFlat(leaf.total, leaf.packing as Packing)) return undefined;
    leaf.split = new LeafSplit(this.#rules, leaf.packing as Packing, leaf.total, sizeOf(leaf.rows));
    const { candidateCount } = this.#rules;
    if (candidateCount === this.#columns.length || this.#isThorough(leaf)) return this.#isDrawn;
    const drawn = new Uint8Array(this.#columns.length);
    for (let draw = 0; draw < candidateCount; draw++)
      drawn[this.#random.draw(this.#columns, draw)] = 1;
    return drawn;
  }

  #scan(leaf: Leaf, strip: Strip, drawn: Uint8Array): void {
    const split = leaf.split as LeafSplit;
    if (this.#cutCount === Infinity || this.#isThorough(leaf)) searchAll(split, strip, drawn);
    else searchSome(split, strip, drawn, this.#cutCount, this.#random);
    const { gradientUnit, curvatureUnit } = leaf.packing as Packing;
    // The square root, since a squared gradient may overflow.
    leaf.gain = Math.sqrt(split.gain / curvatureUnit) * gradientUnit;
  }

  #isThorough({ depth }: Leaf): boolean {
    return depth === 0 && this.#isLopsided;
  }

  #canSplit({ rows, depth }: Leaf): boolean {
    return depth < this.#rules.maxDepth && sizeOf(rows) >= 2 * this.#rules.minSamplesLeaf;
  }

  #newHistogram(): Float64Array {
    const size = this.#strips.reduce((total, strip) => total + strip.size, 0);
    const unused = this.#unused.pop();
    return unused && unused.length >= size ? unused : new Float64Array(size);
  }

  #release(leaf: Leaf): void {
    if (leaf.kept) this.#unused.push(leaf.kept);
    leaf.kept = undefined;
  }
}

function newLeaf(rows: Stretch, others: Stretch, depth: number): Leaf {
  const unset = undefined;
  return {
    rows,
    others,
    depth,
    left: 0,
    total: 0,
    gain: 0,
    split: unset,
    packing: unset,
    kept: unset,
  };
}

function takeBest(open: Leaf[]): Leaf {
  let best = 0;
  for (let at = 1; at < open.length; at++) if (open[at].gain > open[best].gain) best = at;
  return open.splice(best, 1)[0];
}

/** Whether the leaf's gradients are so small on an ancestor's scale that rounding hides them. */
function isBlurred({ split, packing, total, rows }: Leaf): boolean {
  if (!split || !packing || total === packing.total) return false;
  const rowCurvature = (total - gradientOf(total)) / sizeOf(rows);
  return split.gain * rowCurvature < ROUNDING_GAIN * GRADIENT_STEP ** 2;
}
