import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { deserialize, outOfBag } from "../../src/index.ts";
import { modelKinds } from "../../src/persistence/kinds.ts";
import { messyData } from "./models.ts";

// Users have files like these. If one stops loading, fix the loader: never regenerate a fixture.
const folder = new URL("fixtures/", import.meta.url);
const read = (file: string) => readFileSync(new URL(file, folder));
const names = readdirSync(folder).flatMap((file) => /^(.+)\.moot$/.exec(file)?.[1] ?? []);
const rows = JSON.parse(read("rows.json").toString());
const loadModel = (value) => ({ predict: (X) => X.map(() => value) });
const load = (name: string) => deserialize(read(`${name}.moot`), { loadModel });

/** `Math.exp` and the order of a sum may change the last digits. */
const nearly = (value) =>
  Array.isArray(value)
    ? value.map(nearly)
    : typeof value === "number"
      ? expect.closeTo(value, 12)
      : value;

test.each(names)("the stored %s predicts what it did when it was saved", (name) => {
  const { predictions, probabilities } = JSON.parse(read(`${name}.json`).toString());
  const model = load(name);
  expect(model.predict(rows)).toEqual(nearly(predictions));
  if (model.task === "classification")
    expect(model.predictProba(rows)).toEqual(nearly(probabilities));
});

test("there is a stored model of every kind", () => {
  expect(new Set(names.map((name) => load(name).kind))).toEqual(
    new Set(modelKinds().map(({ name }) => name)),
  );
});

test("a stored forest knows its training rows, and only in their order", () => {
  const { X, labels } = messyData();
  const forest = load("forest");
  expect(outOfBag(forest, X, labels).coverage).toBeGreaterThan(0.5);
  expect(() => outOfBag(forest, X.toReversed(), labels.toReversed())).toThrow(/train/);
});
