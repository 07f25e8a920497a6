// Turns flags into a learner. They first fill in a tree of plain options, which is then built.
import { show } from "../core/errors.ts";
import type { Learner } from "../core/learner.ts";
import { isRecord } from "../core/options.ts";
import { thresholdCombiner } from "./classes.ts";
import { jsonOrText, list, type ModelFlags } from "./flags.ts";
import { asUsage, flagOf, inFlagTerms, UsageError } from "./messages.ts";
import { findModel, type ModelChoice, type Options, type TrainingData } from "./models.ts";

/** One option's value, its path through nested learners, and the flag that gave it. */
interface Setting {
  readonly path: readonly string[];
  readonly value: unknown;
  readonly flag: string;
}

const TREE_FLAGS = [
  "maxDepth",
  "minSamplesLeaf",
  "leafSmoothing",
  "maxFeatures",
  "combinationSize",
  "criterion",
  "classWeight",
] as const;
const OWN_FLAGS = [
  "nEstimators",
  "learningRate",
  "maxLeafNodes",
  "loss",
  "quantile",
  "monotonic",
  "earlyStopping",
  "combiner",
  "seed",
] as const;
const DEEPEST_NESTING = 16;

/** A flag for an option that this model does not have, though another may. */
export class UnsuitedFlag extends UsageError {
  readonly flag: string;

  constructor(flag: string, message: string) {
    super(message);
    this.flag = flag;
  }
}

function parseSetting(text: string): Setting {
  const [, key, value] = /^([A-Za-z][\w.-]*)=(.*)$/s.exec(text) ?? [];
  if (key === undefined)
    throw new UsageError(`--set needs option=value, such as maxDepth=3; got ${show(text)}.`);
  const path = key.replace(/-(\w)/g, (_, letter) => letter.toUpperCase()).split(".");
  return { path, value: jsonOrText(value), flag: `--set ${key}` };
}

function settingsOf(choice: ModelChoice, problem: TrainingData, flags: ModelFlags): Setting[] {
  // Bagging and AdaBoost grow no tree themselves, so the trees' flags go to their estimator.
  const treePath = choice.defaults?.(problem).estimator === undefined ? [] : ["estimator"];
  const fromFlag =
    (prefix: string[]) =>
    (name: keyof ModelFlags): Setting[] =>
      flags[name] === undefined
        ? []
        : [
            {
              path: [...prefix, name],
              value: flags[name],
              flag: flagOf(name),
            },
          ];
  return [
    ...TREE_FLAGS.flatMap(fromFlag(treePath)),
    ...OWN_FLAGS.flatMap(fromFlag([])),
    ...(flags.threshold
      ? [
          {
            path: ["combiner"],
            value: thresholdCombiner(flags.threshold, problem),
            flag: "--threshold",
          },
        ]
      : []),
    ...(flags.set ?? []).map(parseSetting),
  ];
}

class LearnerBuilder {
  readonly #problem: TrainingData;
  readonly #settings: readonly Setting[];
  readonly #unused: Set<Setting>;

  constructor(problem: TrainingData, settings: readonly Setting[]) {
    this.#problem = problem;
    this.#settings = settings;
    this.#unused = new Set(settings);
  }

  buildAll(choice: ModelChoice): Learner {
    const learner = this.#build(choice, {}, []);
    for (const { flag, path } of this.#unused) {
      throw new UnsuitedFlag(
        flag,
        `${flag}: the model has no learner at ${path.slice(0, -1).join(".")}. Set that first.`,
      );
    }
    return learner;
  }

  #build(choice: ModelChoice, given: Options, path: readonly string[]): Learner {
    const { task } = this.#problem;
    const factory = choice[task];
    if (!factory)
      throw new UsageError(
        `The model ${choice.name} does not do ${task}. Choose another, or check --target and --task.`,
      );
    if (path.length > DEEPEST_NESTING) throw new UsageError("--set nests learners too deeply.");
    const own = this.#settings.filter(
      (setting) => setting.path.slice(0, -1).join(".") === path.join("."),
    );
    const options = {
      ...choice.defaults?.(this.#problem),
      ...given,
      ...Object.fromEntries(own.map((setting) => [setting.path[path.length], setting.value])),
    };
    for (const setting of own) this.#unused.delete(setting);

    for (const name of ["estimator", "finalEstimator"]) {
      if (name in options) options[name] = this.#nested(options[name], [...path, name]);
    }
    if ("estimators" in options) {
      const members =
        typeof options.estimators === "string"
          ? list(options.estimators)
          : [options.estimators].flat();
      options.estimators = members.map((member, at) =>
        this.#nested(member, [...path, "estimators", `${at}`]),
      );
    }
    const flagFor = (name: string): string =>
      own.findLast((setting) => setting.path[path.length] === name)?.flag ??
      `--set ${[...path, name].join(".")}`;
    return asUsage(
      () => factory(options as never),
      (error) => {
        if (!error.allowed) return inFlagTerms(error, flagFor);
        const flag = flagFor(error.option as string);
        const options = `Its options, for --set, are ${error.allowed.join(", ")}.`;
        throw new UnsuitedFlag(
          flag,
          `${flag} does not apply to the model ${choice.name}. ${options}`,
        );
      },
    );
  }

  #nested(description: unknown, path: readonly string[]): Learner {
    const { model = null, ...given } = isRecord(description) ? description : { model: description };
    return this.#build(findModel(`--set ${path.join(".")}`, model), given, path);
  }
}

/** The learner that the flags ask for. */
export function makeLearner(
  choice: ModelChoice,
  problem: TrainingData,
  flags: ModelFlags,
): Learner {
  return new LearnerBuilder(problem, settingsOf(choice, problem, flags)).buildAll(choice);
}

/** Whether a flag gives the option at this dotted path its value, alone or inside JSON. */
export function isSetByFlag(
  option: string,
  choice: ModelChoice,
  problem: TrainingData,
  flags: ModelFlags,
): boolean {
  const names = option.split(".");
  return settingsOf(choice, problem, flags).some(
    ({ path, value }) =>
      path.every((name, at) => name === names[at]) &&
      names.slice(path.length).reduce((within, name) => Object(within)[name], value) !== undefined,
  );
}
