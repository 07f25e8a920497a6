import { expect, test } from "vitest";
import * as moot from "../../src/index.ts";
import { column, fixedRegressor } from "./helpers.ts";

const upTo = (length) => Array.from({ length }, (_, index) => index);

test("a stack that is too large is refused before anything is trained", () => {
  const estimators = Array(200).fill({ fit: () => expect.unreachable() });
  const fit = () => moot.stackingClassifier({ estimators }).fit(column(upTo(3000)), upTo(3000));
  expect(fit).toThrow(/3000 rows × 600000 columns, and the limit/);
});

test("a committee has at most 100,000 members", () => {
  expect(() => moot.committee(Array(100_001).fill(fixedRegressor(0)))).toThrow(/limit is 100000/);
});

test("a model that could not be loaded is not saved", () => {
  const own = { classes: upTo(10_000), predict: (X) => X.map(() => 0) };
  const member = moot.committee([own]).members[0];
  const save = (count) =>
    moot.serialize(moot.committee(Array(count).fill(member)), { saveModel: () => 0 });
  expect(() => save(300)).toThrow(/far more members × classes/);
  expect(moot.deserialize(save(60), { loadModel: () => own }).predict([[0]])).toEqual([0]);
});
