export type { CustomModel } from "./adapter.ts";
export type { ClassWeight } from "./class-weight.ts";
export { TreemootError } from "./errors.ts";
export type { ErrorCode, ErrorDetails } from "./errors.ts";
export type { ArqueroTable, ArrowTable } from "./data/dataframes.ts";
export type { AnyFeatures, Cell, Columns, Features, Matrix } from "./data/features.ts";
export type { CategoricalColumns } from "./data/infer-schema.ts";
export type { Label, Task } from "./data/labels.ts";
export type {
  AnyFamily,
  Family,
  FitOptions,
  Fitted,
  Learner,
  LearnerLike,
  Regression,
} from "./learner.ts";
export type { Model, ModelLike } from "./model.ts";
export type { CommitteeLike } from "./voting/join.ts";
export type { Column, ColumnDetails, ColumnType, Spelling } from "./data/column.ts";
