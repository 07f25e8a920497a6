import { LinearModel } from "../base-learners/linear/model.ts";
import { categoricalSpans } from "../base-learners/scaling.ts";
import type { Label } from "../core/data/labels.ts";
import { nameOf } from "../core/data/schema.ts";
import { TreemootError } from "../core/errors.ts";
import type { Model } from "../core/model.ts";
import { checkOptions } from "../core/options.ts";
import { labelRule } from "../evaluation/metrics/outcomes.ts";
import { adoptModel } from "../evaluation/test-set.ts";
import { outputOf } from "./output.ts";

export interface Coefficient {
  /** The column's position. */
  readonly column: number;
  /** Its own name, or `x3` for column 3. */
  readonly name: string;
  /** For a categorical column, the category that adds `coefficient`. A missing or unseen one adds 0. */
  readonly category?: Label;
  /** For a numeric column, what one more of its own units adds. */
  readonly coefficient: number;
  /** For a numeric column that varied in training, the value that stands in for a missing one. */
  readonly mean?: number;
}

export interface LinearCoefficients {
  readonly intercept: number;
  /** In the order of the columns. */
  readonly coefficients: Coefficient[];
  /** What they add up to. `"log"` is a class's score before the softmax. */
  readonly scale: "prediction" | "logOdds" | "log";
  /** For a classifier, the class that they are about. */
  readonly label?: Label;
}

/**
 * A logistic or ridge regression's equation, in the inputs' own units. `label` is by default the later
 * of two classes, and is required with more.
 *
 * @example
 * console.table(linearCoefficients(ridgeRegression().fit(X, y)).coefficients);
 */
export function linearCoefficients(
  model: Model,
  options: { readonly label?: Label } = {},
): LinearCoefficients {
  const owner = "linearCoefficients";
  const { label } = checkOptions(owner, options, { label: labelRule() });
  if (!(model instanceof LinearModel)) {
    throw new TreemootError(
      `${owner} needs a logistic or ridge regression, but found a ${adoptModel(owner, model).kind} ` +
        "model. shapValues and partialDependence work on any model.",
    );
  }
  const output = outputOf(owner, model, label);
  const { width, classes, parts } = model;
  const { schema, numeric, means, factors, slotOf } = parts;
  const termAt = (term: number): number =>
    parts.coefficients[term * width + output] -
    (width === 2 ? parts.coefficients[2 * term + 1 - output] : 0);

  const byColumn = schema.columns.map((_, column): Coefficient[] => [
    { column, name: nameOf(schema, column), coefficient: 0 },
  ]);
  let intercept = termAt(numeric.length);
  numeric.forEach((column, term) => {
    const coefficient = termAt(term) * factors[term];
    byColumn[column] = [{ ...byColumn[column][0], coefficient, mean: means[term] }];
    intercept -= coefficient * means[term];
  });
  for (const { column, start } of categoricalSpans(schema)) {
    byColumn[column] = (schema.columns[column].categories ?? []).map((category, code) => {
      const slot = slotOf[start + code];
      const coefficient = slot < 0 ? 0 : termAt(numeric.length + 1 + slot);
      return { column, name: nameOf(schema, column), category, coefficient };
    });
  }
  const coefficients = byColumn.flat();
  if (model.task === "regression") return { intercept, coefficients, scale: "prediction" };
  return {
    intercept,
    coefficients,
    scale: width === 2 ? "logOdds" : "log",
    label: classes[output],
  };
}
