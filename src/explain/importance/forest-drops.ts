import { gatherRows, positiveIndices } from "../../core/arrays.ts";
import type { Model } from "../../core/model.ts";
import type { Schema } from "../../core/data/schema.ts";
import type { Committee } from "../../ensembles/committee.ts";
import { type Term, treeSetOf } from "../../trees/model/tree-set.ts";
import { isVote } from "../../evaluation/abilities.ts";
import type { Metric } from "../../evaluation/metrics/metric.ts";
import type { Outcomes } from "../../evaluation/metrics/outcomes.ts";
import { pollOn, type TestSet } from "../../evaluation/test-set.ts";
import { ChangedLeaves } from "./changed-leaves.ts";
import { runningMetricsFrom } from "./running-metric.ts";
import { Rescorer } from "./rescorer.ts";

/** A block has at most this many paths (rows × trees), and this many inputs and scores. */
const MOST_PATHS = 2 ** 18;
const MOST_CELLS = 2 ** 22;

/**
 * For a committee of trees: how much each shuffle of each column worsens the metric, found by
 * walking only the paths that the shuffle changes, and scoring again only their rows.
 * `undefined` where that shortcut does not hold.
 */
export function forestDrops(
  model: Model,
  baseline: Outcomes & TestSet,
  metric: Metric,
  shuffles: readonly Int32Array[],
): Float64Array[] | undefined {
  // A combiner that flips coins, as a user's function may, reads the inputs as well as the leaves.
  if (!isVote(model) || flipsCoins(model)) return undefined;
  const { panel } = model;
  const schema = model.schema as Schema;
  const terms = treeSetOf(model)?.terms;
  const isPlainMember = ({ tree }: Term, member: number): boolean =>
    tree === panel.members[member] && tree.schema === schema && tree.width === model.width;
  const startMetric = runningMetricsFrom(baseline, metric);
  if (!terms?.every(isPlainMember) || !startMetric) return undefined;

  const { width } = schema;
  const trees = terms.map(({ tree }) => tree.flat.nodes);
  const changes = new ChangedLeaves(trees, width);
  const running = schema.columns.map(() => shuffles.map(startMetric));
  const table = baseline.rows.encoded(schema);
  const blockSize = Math.min(MOST_PATHS / trees.length, MOST_CELLS / (width + model.width));
  pollOn(
    baseline,
    panel,
    (ballots, start) => {
      const end = start + ballots.rowCount;
      const values = table.slice(start * width, end * width);
      const scored = baseline.values.subarray(start * model.width, end * model.width);
      const rescorer = new Rescorer(model, ballots, scored);
      const counted = positiveIndices(baseline.weights.subarray(start, end));
      shuffles.forEach((donors, repeat) => {
        const donated = gatherRows(table, width, donors.subarray(start, end));
        changes.find(ballots, counted, values, donated);
        for (let column = 0; column < width; column++) {
          if (changes.lasts[column] < 0) continue;
          const { rows, scores } = rescorer.rescore(changes, column);
          running[column][repeat].change(new Int32Array(rows.map((row) => start + row)), scores);
        }
      });
    },
    Math.ceil(blockSize),
  );
  return running.map((ofColumn) => Float64Array.from(ofColumn, (one) => one.drop()));
}

function flipsCoins({ combiner }: Committee): boolean {
  return typeof combiner === "function" || (typeof combiner === "object" && "ties" in combiner);
}
