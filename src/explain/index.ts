// Why a model predicts what it does. A column's *importance* is how much the model loses without it,
// over many rows. Its *Shapley value* is its share of one row's output, and the *partial dependence* on
// it is the mean output as it varies. Tools here read a model's tree set where it has one, which is
// exact and quick, and otherwise ask it about altered rows.
export * from "./importance/impurity.ts";
export {
  type PermutationImportanceOptions,
  type PermutationImportance,
  permutationImportance,
} from "./importance/permutation.ts";
export type { ValueType } from "./inputs.ts";
export * from "./linear-coefficients.ts";
export * from "./partial-dependence.ts";
export * from "./shapley/shap-values.ts";
export type { Importance } from "./importance/result.ts";
export * from "./check-inputs.ts";
