import { positiveIndices } from "../../core/arrays.ts";
import { panelOf } from "../../core/voting/panel.ts";
import type { Dataset } from "../../core/data/dataset.ts";
import { TreemootError } from "../../core/errors.ts";
import type { Learner, Sample } from "../../core/learner.ts";
import type { Model } from "../../core/model.ts";
import { deriveSeed } from "../../core/random.ts";
import { asPart, type Training } from "../../core/training.ts";
import { type Combiner, resolveCombiner } from "../combiners/combiner.ts";
import { BoostedModel, type StopReason } from "./boosted-model.ts";
import type { AdaBoostRegressorOptions } from "./options.ts";
import { resample } from "./resample.ts";
import { RowLosses } from "./row-losses.ts";
import { weightedError } from "./row-weights.ts";

export interface BoostingSettings extends AdaBoostRegressorOptions {
  readonly name: string;
  readonly estimator: Learner;
}

/** A trained member, and how it did on the training rows. */
interface Attempt {
  readonly member: Model;
  readonly losses: Float64Array;
  readonly error: number;
  readonly beatsChance: boolean;
}

export interface Round {
  readonly member: Model;
  readonly error: number;
  readonly say: number;
}

/** A resampled member may fail by an unlucky draw alone, so a round draws up to this many times. */
const MOST_DRAWS = 10;
/** An error this close to chance, as a fraction of it, differs from it by rounding alone. */
const ROUNDING = 1e-10;

/** What AdaBoost's loop needs besides its equations: members trained and measured, and the model. */
export class Booster {
  /** n: the rows that have weight. */
  readonly rowCount: number;
  /** K: the classes among those rows, and at least 2. */
  readonly classCount: number;
  readonly #settings: BoostingSettings;
  readonly #data: Dataset;
  readonly #sample: Sample;
  readonly #combiner: Combiner;
  readonly #absentClasses: readonly number[];
  readonly #chance: number;
  readonly #losses: RowLosses;
  #attempts = 0;

  constructor(settings: BoostingSettings, data: Dataset, sample: Sample) {
    const { task, classes, values } = data.targets;
    this.#settings = settings;
    this.#data = data;
    this.#sample = sample;
    this.#combiner = settings.combiner ?? (task === "regression" ? "median" : "majority");
    // An unsuitable combiner should fail before the members are trained, not after.
    resolveCombiner(this.#combiner, classes);
    const rows = positiveIndices(sample.weights);
    this.rowCount = rows.length;
    const isPresent = new Uint8Array(classes.length);
    if (task === "classification") for (const row of rows) isPresent[values[row]] = 1;
    this.#absentClasses = [...classes.keys()].filter((label) => !isPresent[label]);
    this.classCount = Math.max(classes.length - this.#absentClasses.length, 2);
    this.#chance = 1 - 1 / this.classCount;
    this.#losses = new RowLosses(data, rows, settings.loss);
  }

  /** Trains the member of `round` on `weights`, or on a sample drawn by them, and finds its error. */
  *attempt(round: number, weights: Float64Array, isDrawn: boolean): Training<Attempt> {
    const { estimator } = this.#settings;
    const { repeats, population = this.#sample.weights } = this.#sample;
    for (let draw = 1; ; draw++) {
      const seed = deriveSeed(this.#sample.seed, this.#attempts++);
      const weighted = { weights, repeats, population, seed };
      const sample = isDrawn ? resample(weighted) : weighted;
      // A drawn sample leaves out rows whose losses count.
      const fitted = isDrawn ? undefined : { keys: this.#losses.keys };
      const member = yield* asPart(estimator.train(this.#data, sample, fitted), 0, 2);
      const losses = yield* asPart(this.#losses.of(member, round, fitted), 1, 2);
      const error = weightedError(weights, losses);
      const beatsChance = error < this.#chance * (1 - ROUNDING);
      if (beatsChance || !isDrawn || draw === MOST_DRAWS) {
        return { member, losses, error, beatsChance };
      }
    }
  }

  /** The model when `attempt` is no better than chance. It is dropped, unless it is the first. */
  stopShort(rounds: readonly Round[], { member, error }: Attempt, weights: Float64Array): Model {
    if (rounds.length > 0) return this.model(rounds, "noBetterThanChance");
    const { name, onRound } = this.#settings;
    if (member.task === "classification") {
      const problem =
        `the first member is no better than chance (its error is ${error.toPrecision(3)}, ` +
        `and it must be under ${this.#chance.toPrecision(3)}), so there is nothing to boost.`;
      throw new TreemootError(
        `${name}: ${problem} Give a stronger estimator, such as decisionTreeClassifier({ maxDepth: 3 }).`,
        { code: "tooWeak", problem },
      );
    }
    // R2's loss is relative to the worst row, so a good regressor can score this. It stands alone.
    const alone = { member, error, say: 1 };
    onRound?.({ round: 0, ...alone, rowWeights: [...weights], nextRowWeights: [...weights] });
    return this.model([alone], "noBetterThanChance");
  }

  model(rounds: readonly Round[], stopReason: StopReason): Model {
    const panel = panelOf(
      rounds.map(({ member }) => member),
      Float64Array.from(rounds, ({ say }) => say),
      this.#data.targets,
    );
    const errors = rounds.map(({ error }) => error);
    const absentClasses = this.#absentClasses;
    return new BoostedModel(panel, this.#combiner, { errors, stopReason, absentClasses });
  }
}
