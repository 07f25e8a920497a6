import { expect, test } from "vitest";
import { decisionTreeRegressor } from "../../src/index.ts";
import { work } from "../../src/trees/exact/workspace.ts";
import { tile } from "../../src/trees/model/tile.ts";
import { erasePinned } from "../../src/trees/pinned.ts";

test("erasing leaves no value of a fit or a prediction in the working arrays", () => {
  const y = Array.from({ length: 500 }, (_, row) => 1234.5 + (row % 7));
  const X = y.map((value) => [value]);
  decisionTreeRegressor().fit(X, y).predict(X);
  const holders = () =>
    [work, tile].map((holder) => {
      for (const name in holder) if (holder[name].includes?.(1234.5)) return true;
      return false;
    });
  expect(holders()).toEqual([true, true]);
  erasePinned();
  expect(holders()).toEqual([false, false]);
});
