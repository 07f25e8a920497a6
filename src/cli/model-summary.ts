import type { ConformalModel } from "../calibration/index.ts";
import type { Model } from "../core/model.ts";
import type { Tree } from "../trees/model/tree.ts";
import { treeSetOf } from "../trees/model/tree-set.ts";
import { formatAmount, formatCount } from "./format.ts";

/** The size and make-up of a model, as plain data. */
export interface ModelSummary {
  readonly kind: string;
  /** How many members there are of each kind. */
  readonly members?: Record<string, number>;
  readonly combiner?: string;
  readonly finalModel?: string;
  readonly stopReason?: string;
  readonly calibration?: string;
  readonly intervals?: boolean;
  readonly loss?: string;
  readonly rounds?: number;
  /** Over all its trees: the leaves in total, and the greatest depth. */
  readonly leaves?: number;
  readonly depth?: number;
}

function treesOf(model: Model): Tree[] {
  return (
    treeSetOf(model)?.terms.map(({ tree }) => tree) ?? (model.panel?.members ?? []).flatMap(treesOf)
  );
}

function countKinds(members: readonly Model[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const { kind } of members) counts[kind] = (counts[kind] ?? 0) + 1;
  return counts;
}

export function givesIntervals(model: Model): model is ConformalModel {
  return "predictInterval" in model;
}

export function summarizeModel(model: Model): ModelSummary {
  if (model.baseModel) {
    const added = { ...model.describe?.(), ...(givesIntervals(model) && { intervals: true }) };
    return { ...summarizeModel(model.baseModel), kind: model.kind, ...added };
  }
  const trees = treesOf(model);
  return {
    kind: model.kind,
    ...(model.panel && { members: countKinds(model.panel.members) }),
    ...model.describe?.(),
    ...(trees.length > 0 && {
      leaves: trees.reduce((total, tree) => total + tree.leafCount, 0),
      depth: trees.reduce((deepest, tree) => Math.max(deepest, tree.depth), 0),
    }),
  };
}

/** "Forest-RI: 100 trees, combined by average, 8,412 leaves, depth 21" */
export function describeModel(title: string, summary: ModelSummary): string {
  const { members = {}, combiner, finalModel, stopReason, loss, rounds, leaves, depth } = summary;
  const parts = [
    ...Object.entries(members).map(([kind, count]) =>
      formatAmount(count, rounds ? "fold" : kind === "tree" ? kind : `${kind} model`),
    ),
    rounds && `${formatAmount(rounds, "round")} on ${loss}`,
    combiner && `combined by ${combiner}`,
    finalModel && `combined by a ${finalModel} model`,
    leaves && `${formatCount(leaves)} ${leaves === 1 ? "leaf" : "leaves"}, depth ${depth}`,
    stopReason && stopReason !== "completed" && `stopped early (${stopReason})`,
    summary.calibration && `calibrated (${summary.calibration})`,
    summary.intervals && "with intervals",
  ].filter(Boolean);
  return parts.length > 0 ? `${title}: ${parts.join(", ")}` : title;
}
