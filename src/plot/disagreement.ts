import type { AnyFeatures } from "../core/data/features.ts";
import { type AnyCommittee, toPanel } from "../core/voting/join.ts";
import type { Label } from "../core/data/labels.ts";
import { oneOf } from "../core/options.ts";
import * as measures from "../disagreement/measures.ts";
import { extent } from "./axes.ts";
import type { Chart } from "./chart.ts";
import { Plane, type PlaneOptions } from "./plane.ts";
import { heatMap } from "./raster.ts";

export interface DisagreementPlotOptions extends PlaneOptions {
  /** Default `"voteEntropy"`, or `"predictionStd"` for regressors. */
  readonly measure?: measures.MeasureName;
}

const TITLES: Readonly<Record<measures.MeasureName, string>> = {
  voteEntropy: "Vote entropy",
  consensusEntropy: "Consensus entropy",
  maxDisagreement: "Max disagreement",
  meanKl: "Mean KL divergence",
  voteMargin: "1 − vote margin",
  predictionStd: "Standard deviation",
};

/**
 * A heat map of a committee's disagreement over two numeric inputs, under the rows `X` and their
 * targets `y`. Darker always means more disagreement.
 *
 * @example
 * plotDisagreement(forest, X, y, { measure: "consensusEntropy" });
 */
export function plotDisagreement(
  committee: AnyCommittee,
  X: AnyFeatures,
  y: ArrayLike<Label>,
  options: DisagreementPlotOptions = {},
): Chart {
  const owner = "plotDisagreement";
  const panel = toPanel(owner, committee);
  const rules = { measure: oneOf(Object.keys(TITLES)) };
  const plane = new Plane(owner, { X, y }, options, panel, rules);
  const { measure = panel.classes.length > 0 ? "voteEntropy" : "predictionStd" } = options;
  const score: (committee: AnyCommittee, X: AnyFeatures) => number[] = measures[measure];
  const scores = score(committee, plane.grid());
  const heat = measure === "voteMargin" ? scores.map((margin) => 1 - margin) : scores;
  const ramp = { label: TITLES[measure], domain: extent(heat.concat(0)) };
  const marks = [heatMap(heat, plane.resolution, ramp.domain)];
  return plane.draw({ title: "Where the members disagree", ramp, marks: () => marks });
}
