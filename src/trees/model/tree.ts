/*
 * A fitted tree, and the ways to read it.
 *
 * - Nodes (`nodes.ts`) are a tree's shape, in flat arrays that `TreeBuilder` writes.
 * - A leaf's key picks its entry in the tree's `Answers`. Leaves that answer alike may share a key.
 * - A tree set (`tree-set.ts`) is all of a model's trees, with what each contributes.
 * - A path is one row's way down one tree. `childOf` defines a step; `Traversal` takes many at once.
 *
 * The one shared mutable thing is `tile`. `Traversal` fills it for each block of rows, and lanes and
 * walkers then read it. Only a copy of some trees outlives the call, and the next copy replaces it.
 */
import { type Answers, type Scores, toScores } from "../../core/voting/answers.ts";
import type { Label } from "../../core/data/labels.ts";
import { type AskAll, Model } from "../../core/model.ts";
import { ROOM_CELLS, type Rows } from "../../core/data/rows.ts";
import type { Schema } from "../../core/data/schema.ts";
import type { FlatTree } from "./builder.ts";
import { isLeaf, leftOf } from "./nodes.ts";
import type { CriterionName } from "../options.ts";
import { TILE_ROWS } from "./tile.ts";
import { Traversal } from "./traversal.ts";

export interface TreeParts<T extends Label> {
  readonly classes: readonly T[];
  readonly schema: Schema;
  readonly criterion: CriterionName;
  readonly flat: FlatTree;
}

/** A fitted decision tree. Read it with `treeRules`, `treeDot` or `treeNodes`. */
export class Tree<T extends Label = Label> extends Model<T> {
  readonly kind = "tree";
  /** The impurity that it was grown to lower. */
  readonly criterion: CriterionName;
  readonly leafCount: number;
  /** @internal */
  declare readonly schema: Schema;
  /** @internal */
  readonly flat: FlatTree;
  /** Made on first use: most trees are only ever asked together. */
  #askAlone: AskAll | undefined;

  /** @internal */
  constructor(parts: TreeParts<T>) {
    super(parts);
    this.criterion = parts.criterion;
    this.flat = parts.flat;
    this.leafCount = (parts.flat.nodes.count + 1) / 2;
  }

  /** The most splits on a path from the root to a leaf. */
  get depth(): number {
    const { nodes } = this.flat;
    const heights = new Int32Array(nodes.count);
    for (let node = nodes.count - 1; node >= 0; node--) {
      const left = leftOf(nodes, node);
      if (!isLeaf(nodes, node)) heights[node] = 1 + Math.max(heights[left], heights[left + 1]);
    }
    return heights[0];
  }

  /** A tree is copied once for each block, so a large one wants more rows than stay in the cache. @internal */
  override get blockSize(): number {
    const fitting = Math.min(ROOM_CELLS / this.schema.width, 4 * this.leafCount, TILE_ROWS);
    return Math.max(super.blockSize, Math.floor(fitting));
  }

  /** @internal */
  score(block: Rows): Scores {
    const keys = new Int32Array(block.count);
    return toScores(this.answer(block, keys), keys, this.classes.length);
  }

  /** @internal */
  override answer(block: Rows, keys: Int32Array): Answers {
    this.#askAlone ??= askTrees([this]);
    return this.#askAlone(block, keys, false)[0];
  }

  /** @internal */
  override askTogether(members: readonly Model[]): AskAll | undefined {
    const areAlike = members.every(
      (member) => member instanceof Tree && member.schema === this.schema,
    );
    return areAlike ? askTrees(members) : undefined;
  }
}

/** Asks `members`, which are all trees on the same columns, in one traversal. */
function askTrees(members: readonly Model[]): AskAll {
  const trees = members as readonly Tree[];
  const { schema } = trees[0];
  const traversal = new Traversal(trees.map(({ flat }) => flat.nodes));
  const answers = trees.map(({ flat }) => flat.answers);
  return (block, keys, hasAbstentions) => {
    traversal.findLeaves(block.encoded(schema), schema.width, keys, hasAbstentions);
    return answers;
  };
}
