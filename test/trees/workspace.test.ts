import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { afterEach, expect, test, vi } from "vitest";
import { decisionTreeClassifier, treeRules } from "../../src/index.ts";

/** The trees' modules, with a workspace that no other test has used. */
async function freshTrees() {
  vi.resetModules();
  return {
    ...(await import("../../src/trees/index.ts")),
    ...(await import("../../src/trees/exact/workspace.ts")),
  };
}

afterEach(() => {
  vi.unstubAllGlobals();
  vi.resetModules();
});

// Trying every subset of 8 categories over 2,000 classes takes more cells than a new workspace has.
const X = Array.from({ length: 4000 }, (_, row) => [row % 7, `c${row % 8}`]);
const y = X.map((_, row) => row % 2000);
const options = { maxDepth: 1 };

test("the histograms' cells grow when a node needs more, and keep what they held", async () => {
  const trees = await freshTrees();
  trees.decisionTreeClassifier().fit([[0], [1]], [0, 1]);
  const before = trees.work.cells.length;
  const tree = trees.decisionTreeClassifier(options).fit(X, y);
  expect(trees.work.cells.length).toBeGreaterThan(before);
  // Each class has one category, so the best split leaves no class in both leaves.
  const leaves = trees.treeNodes(tree).filter(({ children }) => children.length === 0);
  expect(leaves.reduce((total, { shares }) => total + shares.size, 0)).toBe(2000);
  expect(trees.work.cells.every((cell) => cell === 0)).toBe(true);
});

test("a failed allocation is reported, and later fits are none the worse", async () => {
  const trees = await freshTrees();
  trees.decisionTreeClassifier().fit([[0], [1]], [0, 1]);
  const construct = (Real, parts) => {
    if (parts[0] > 2 ** 17) throw new RangeError("Array buffer allocation failed");
    return new Real(...parts);
  };
  vi.stubGlobal("Float64Array", new Proxy(Float64Array, { construct }));
  expect(() => trees.decisionTreeClassifier(options).fit(X, y)).toThrow(
    expect.objectContaining({ name: "TreemootError", message: expect.stringMatching(/memory/) }),
  );
  vi.unstubAllGlobals();
  expect(trees.work.cells.every((cell) => cell === 0)).toBe(true);
  expect(trees.treeRules(trees.decisionTreeClassifier(options).fit(X, y))).toBe(
    treeRules(decisionTreeClassifier(options).fit(X, y)),
  );
});

test("a fit that throws leaves no marks in the workspace", async () => {
  const trees = await freshTrees();
  const fit = () => trees.decisionTreeClassifier().fit([["a"], ["b"], ["c"]], [0, 1, 0]);
  const expected = trees.treeRules(fit());
  const { ColumnAxis } = await import("../../src/trees/exact/search/axis.ts");
  const { loadCodes } = ColumnAxis.prototype;
  // The sides of a subset are marked while its rows are parted.
  const spy = vi.spyOn(ColumnAxis.prototype, "loadCodes").mockImplementation(function () {
    if (trees.work.byCode[1] > 0) throw new RangeError("Array buffer allocation failed");
    loadCodes.call(this);
  });
  expect(fit).toThrow(/memory/);
  spy.mockRestore();
  expect(trees.work.byCode.every((mark) => mark === 0)).toBe(true);
  expect(trees.treeRules(fit())).toBe(expected);
});

test("10,000 categories and 5,000 classes take cells in proportion to the rows", async () => {
  const trees = await freshTrees();
  const rows = [...Array(20_000).keys()];
  const stump = trees.decisionTreeClassifier({ maxDepth: 1 }).fit(
    rows.map((row) => [`c${row % 10_000}`]),
    rows.map((row) => row % 5000),
  );
  expect(stump.leafCount).toBe(2);
  expect(trees.work.cells.length).toBeLessThan(10 * rows.length);
});

test("a large workspace is released once its fit's data is", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const trees = await freshTrees();
  const data = Float64Array.from({ length: 300_000 }, (_, row) => row & 1);
  trees.decisionTreeRegressor().fit({ data, rows: data.length, columns: 1 }, data);
  expect(trees.work.rows.length).toBeGreaterThan(data.length);
  await vi.waitFor(
    () => {
      collect();
      expect(trees.work.rows.length).toBeLessThan(data.length);
    },
    { timeout: 30_000 },
  );
});
