/*
 * AdaBoost with K classes. Row weights d start at 1/n, and each round:
 *
 *   1. trains a member on d, or on a sample drawn by d;
 *   2. finds its error       e = Σ d × loss,  where loss is 1 on a wrong row and 0 on a right one;
 *   3. gives it the say      w = ½ ln((1 − e) / e) + ½ ln(K − 1),  times the learning rate;
 *   4. multiplies wrong rows by exp(w) and right rows by exp(−w), and rescales d to sum to 1.
 *
 * K = 2 is Freund and Schapire's algorithm, and more is SAMME. AdaBoost.R2 is K = 2 with a loss
 * that lies between 0 and 1.
 *
 * A perfect member would get an infinite say, and leaves no mistake to attend to. So its error counts
 * as half a row, d starts again, and the next member trains on a bootstrap sample (Breiman, 1998).
 */
import type { Dataset } from "../../core/data/dataset.ts";
import type { Sample } from "../../core/learner.ts";
import type { Model } from "../../core/model.ts";
import { asPart, type Training } from "../../core/training.ts";
import { Booster, type BoostingSettings, type Round } from "./booster.ts";
import { normalized, reweight } from "./row-weights.ts";

export function* boost(settings: BoostingSettings, data: Dataset, sample: Sample): Training<Model> {
  const { nEstimators = 50, learningRate = 1, sampling, onRound } = settings;
  const booster = new Booster(settings, data, sample);
  const { rowCount, classCount } = booster;
  const halfARow = 0.5 / Math.max(rowCount, 2);
  const first = normalized(sample.weights);
  // Rounds write their weights to these in turn.
  const room = [first.slice(), first.slice()];
  const rounds: Round[] = [];

  for (let round = 0, weights = first; round < nEstimators; round++) {
    // Steps 1 and 2.
    const isDrawn = sampling === "resample" || rounds.at(-1)?.error === 0;
    const attempt = yield* asPart(booster.attempt(round, weights, isDrawn), round, nEstimators);
    const { member, losses, error } = attempt;
    if (!attempt.beatsChance) return booster.stopShort(rounds, attempt, weights);

    // Step 3.
    const e = error || halfARow;
    const say = (learningRate / 2) * (Math.log((1 - e) / e) + Math.log(classCount - 1));
    rounds.push({ member, error, say });

    // Step 4.
    const next = error > 0 ? reweight(weights, losses, say, room[round & 1]) : first;
    onRound?.({ round, member, error, say, rowWeights: [...weights], nextRowWeights: [...next] });
    weights = next;
  }
  return booster.model(rounds, "completed");
}
