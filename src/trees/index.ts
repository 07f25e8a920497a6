export { decisionTreeClassifier, decisionTreeRegressor } from "./decision-tree.ts";
export type { TreeFamily } from "./decision-tree.ts";
export { type TreeNode, treeNodes } from "./model/describe.ts";
export { treeDot, treeRules } from "./model/rules.ts";
export type {
  ClassificationTreeOptions,
  CriterionName,
  GrowthOptions,
  RegressionTreeOptions,
} from "./options.ts";
export type { Tree } from "./model/tree.ts";
