import { isLabel, type Label } from "./data/labels.ts";
import {
  anySeed,
  checkOptions,
  flag,
  isList,
  isRecord,
  type Rule,
  satisfying,
  wholeNumber,
} from "./options.ts";

export interface KFoldOptions {
  /** The number of folds. Default 5; with fewer rows than that, each row is a fold. */
  readonly count?: number;
  /** How many times the rows are shuffled and cut. Default 1. */
  readonly repeats?: number;
  /** Whether each fold keeps the classes' shares. Default true; regression ignores it. */
  readonly stratify?: boolean;
  /** Default true. If false, each fold is a run of consecutive rows (of each class). */
  readonly shuffle?: boolean;
  /** By default the seed of the call that uses the folds. */
  readonly seed?: number;
}

export interface GroupFoldsOptions {
  /** Each row's group, such as a patient's id. */
  readonly groups: ArrayLike<Label>;
  /** The number of folds. Default 5; with fewer groups than that, each group is a fold. */
  readonly count?: number;
}

export interface TimeFoldsOptions {
  /** The number of folds. Default 5; fewer if the rows are too few. */
  readonly count?: number;
  /** Each row's time. Rows of equal time stay together. By default the rows are in time order. */
  readonly times?: ArrayLike<number>;
  /** How many rows (or distinct times) to drop before each test block. Default 0. */
  readonly gap?: number;
}

/** One fold, as row numbers. No row may be in both lists. */
export interface Split {
  readonly train: ArrayLike<number>;
  readonly test: ArrayLike<number>;
}

/** What {@link kFold}, {@link groupFolds} and {@link timeFolds} return: plain data. */
export type FoldScheme =
  | ({ readonly kind: "kFold" } & KFoldOptions)
  | ({ readonly kind: "groupFolds" } & GroupFoldsOptions)
  | ({ readonly kind: "timeFolds" } & TimeFoldsOptions);

/** How to cut rows into folds: a count (short for `kFold({ count })`), a scheme, or your own splits. */
export type Folds = number | FoldScheme | readonly Split[];

const MOST_REPEATS = 1000;

function frozenCopy<Item>(list: ArrayLike<Item>): readonly Item[] {
  return Object.freeze(Array.from(list));
}

function listWhere(allowed: string, test: (item: unknown) => boolean): Rule {
  return satisfying(allowed, (value) => isList(value) && Array.from(value).every(test));
}

/**
 * Shuffled k-fold splits, stratified for classification.
 *
 * @example
 * crossValidate(learner, X, y, { folds: kFold({ count: 10, repeats: 3 }) });
 */
export function kFold(options: KFoldOptions = {}): FoldScheme {
  const checked = checkOptions("kFold", options, {
    count: wholeNumber(2),
    // Without shuffling, repeats would be copies that only make intervals look narrower.
    repeats:
      options?.shuffle === false
        ? satisfying("1 when shuffle is false", (value) => value === 1)
        : wholeNumber(1, MOST_REPEATS),
    stratify: flag(),
    shuffle: flag(),
    seed: anySeed(),
  });
  return Object.freeze({ kind: "kFold", ...checked });
}

/**
 * Folds of about equal size that never part a group's rows.
 *
 * @example
 * crossValidate(learner, X, y, { folds: groupFolds({ groups: patientIds }) });
 */
export function groupFolds(options: GroupFoldsOptions): FoldScheme {
  const groups = listWhere("an array of strings, finite numbers or booleans", isLabel);
  const checked = checkOptions("groupFolds", options, { groups, count: wholeNumber(2) }, [
    "groups",
  ]);
  return Object.freeze({ kind: "groupFolds", ...checked, groups: frozenCopy(checked.groups) });
}

/**
 * Folds that train on the past alone: the rows are cut into `count` + 1 blocks, and each block
 * after the first is tested by all that came before it.
 *
 * @example
 * crossValidate(learner, X, y, { folds: timeFolds({ count: 4, gap: 7 }) });
 */
export function timeFolds(options: TimeFoldsOptions = {}): FoldScheme {
  const { times, ...rest } = checkOptions("timeFolds", options, {
    count: wholeNumber(1),
    times: listWhere("an array of finite numbers", Number.isFinite),
    gap: wholeNumber(0),
  });
  return Object.freeze({ kind: "timeFolds", ...rest, ...(times && { times: frozenCopy(times) }) });
}

/** A scheme may have been written by hand or read from JSON, so its builder checks it again. */
function rebuild({ kind, ...options }: { readonly kind?: unknown }): FoldScheme | undefined {
  if (kind === "kFold") return kFold(options);
  if (kind === "timeFolds") return timeFolds(options);
  return kind === "groupFolds" ? groupFolds(options as GroupFoldsOptions) : undefined;
}

/** A deep copy of checked `folds`, for a learner to keep. */
export function copyFolds(folds: Folds): Folds {
  if (typeof folds === "number") return folds;
  if (!Array.isArray(folds)) return rebuild(folds as FoldScheme) as FoldScheme;
  const copySplit = ({ train, test }: Split): Split =>
    Object.freeze({ train: frozenCopy(train), test: frozenCopy(test) });
  return Object.freeze(folds.map(copySplit));
}

export function foldsRule(): Rule {
  const isSplit = (split: unknown): boolean =>
    isRecord(split) && isList(split.train) && isList(split.test);
  return satisfying(
    "a whole number of at least 2, the result of kFold, groupFolds or timeFolds, " +
      "or an array of { train, test } row numbers",
    (value) => {
      if (Array.isArray(value)) return value.length > 0 && Array.from(value).every(isSplit);
      if (isRecord(value)) return rebuild(value) !== undefined;
      return Number.isInteger(value) && (value as number) >= 2;
    },
  );
}
