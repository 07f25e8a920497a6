// The flags that name classes of the target.
import { show, showList } from "../core/errors.ts";
import { type Label, sortedLabels } from "../core/data/labels.ts";
import { classThresholds, type Combiner } from "../ensembles/index.ts";
import { labelMatcher } from "../io/columns/categories.ts";
import { UsageError } from "./messages.ts";
import type { TrainingData } from "./models.ts";

/** The class that `text`, typed after `flag`, stands for. */
export function findClass(
  flag: string,
  text: string,
  { task, y }: Pick<TrainingData, "task" | "y">,
): Label {
  if (task === "regression")
    throw new UsageError(`${flag} needs classes, but the target is a quantity.`);
  const classes = sortedLabels(y);
  const label = labelMatcher(classes)(text);
  if (label !== undefined) return label;
  throw new UsageError(`${flag} names ${show(text)}, but the classes are ${showList(classes)}.`);
}

/** The combiner for `--threshold`. Classes that it does not list share what is left of 1. */
export function thresholdCombiner(items: readonly string[], problem: TrainingData): Combiner {
  const thresholds = new Map<Label, number>();
  for (const item of items) {
    const [, name, share] = /^(.+)=([^=]+)$/s.exec(item) ?? [];
    if (!(Number(share) > 0 && Number(share) < 1)) {
      throw new UsageError(
        `--threshold needs class=share, with a share between 0 and 1, such as yes=0.3; got ${show(item)}.`,
      );
    }
    thresholds.set(findClass("--threshold", name.trim(), problem), Number(share));
  }
  const classes = sortedLabels(problem.y);
  const others = classes.filter((label) => !thresholds.has(label));
  const left = 1 - [...thresholds.values()].reduce((sum, share) => sum + share, 0);
  if (others.length > 0 && left <= 0)
    throw new UsageError(`--threshold leaves no share for ${showList(others)}. Lower the others.`);
  return classThresholds({
    thresholds: classes.map((label) => thresholds.get(label) ?? left / others.length),
  });
}
