/*
 * Decision trees. A tree is made of nodes: a split tests a row and sends it to its left or right
 * child, and a leaf answers. This folder holds the learner and its options.
 *
 * - `model` is a fitted tree, whoever grew it. Begin with `model/tree.ts`.
 * - `exact` grows CART trees by an exact search. Begin with `exact/grower.ts`.
 */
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
