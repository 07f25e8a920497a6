import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const models = ["core", "trees", "ensembles", "gradient-boosting", "base-learners"];
const library = [
  ...models,
  "disagreement",
  "evaluation",
  "calibration",
  "explain",
  "persistence",
  "parallel",
  "tuning",
];

/** The folders of `src` that each folder may import from. */
const mayImport = {
  core: [],
  trees: ["core"],
  "base-learners": ["core"],
  disagreement: ["core", "evaluation"],
  datasets: ["core"],
  ensembles: ["core", "trees", "base-learners"],
  "gradient-boosting": ["core", "trees"],
  evaluation: models,
  calibration: [...models, "evaluation"],
  explain: [...models, "evaluation"],
  persistence: [...models, "calibration"],
  parallel: [...models, "evaluation", "calibration", "explain", "persistence"],
  tuning: ["core", "evaluation", "parallel"],
  io: ["core"],
  plot: library,
  cli: [...library, "io", "plot"],
};

/** The trees' shared mutable arrays are reached only through the grower and the traversal. */
const privateToTrees = [
  { regex: "/exact/(?!(grower|prune)\\.ts$)", message: "It is private to trees/exact." },
  { regex: "/model/(tile|lanes|walkers)\\.ts$", message: "It is private to trees/model." },
];

const layers = Object.entries(mayImport).map(([folder, allowed]) => {
  const barred = Object.keys(mayImport).filter((name) => ![folder, ...allowed].includes(name));
  const patterns = [
    { regex: `^(\\.\\./)+(${barred.join("|")})/`, message: "Imports point one way." },
    ...privateToTrees,
  ];
  return {
    files: [`src/${folder}/**`],
    rules: { "no-restricted-imports": ["error", { patterns }] },
  };
});

export default defineConfig(
  { ignores: ["dist", "build", "bench/peers/installed"] },
  js.configs.recommended,
  typescript.configs.strict,
  { rules: { "no-eval": "error", "no-new-func": "error", eqeqeq: "error" } },
  {
    files: ["src/**", "bench/**/*.ts", "examples/**/*.ts"],
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "max-lines": ["error", 320],
    },
  },
  {
    files: ["test/**"],
    rules: {
      "@typescript-eslint/no-explicit-any": "off",
      "@typescript-eslint/no-non-null-assertion": "off",
    },
  },
  layers,
);
