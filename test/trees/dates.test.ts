import { expect, test } from "vitest";
import { decisionTreeClassifier, treeNodes } from "../../src/index.ts";

test.each([
  ["2024-03-01", "2024-03-03", "2024-03-02"],
  ["2024-03-01", "2024-03-02", "2024-03-01T12:00:00Z"],
  ["1969-12-31T23:59:59.998Z", "1969-12-31T23:59:59.999Z", "1969-12-31T23:59:59.998Z"],
])("the cut between %s and %s is printed as %s", (early, late, cut) => {
  const X = [early, late].map((text) => ({ due: new Date(text) }));
  const [, , right] = treeNodes(decisionTreeClassifier().fit(X, ["a", "b"]));
  expect(right.condition).toBe(`due > ${cut}`);
});
