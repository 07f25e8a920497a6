/* global expect, test */
// A user's tests, which Jest runs beside an installed copy of the package, in Node and in jsdom.
import { TextDecoder, TextEncoder } from "node:util";
import { deserialize, fitAsync, randomForestClassifier, serialize } from "treemoot";
import { readTable, readTableAsync } from "treemoot/io";
import { plotTree } from "treemoot/plot";

test("it reads, trains, saves and draws", async () => {
  const { X, y } = readTable("loans.csv");
  const model = await fitAsync(randomForestClassifier({ nEstimators: 5 }), X, y);
  expect(deserialize(serialize(model)).predict(X)).toEqual(model.predict(X));
  expect(plotTree(model.members[0]).toSvg()).toContain("<svg");
});

test.each(["loans.xlsx", "loans-zstd.parquet"])("it reads %s", async (name) => {
  // hyparquet needs the globals, which jsdom hides.
  Object.assign(globalThis, { TextDecoder, TextEncoder });
  expect((await readTableAsync(name)).X.data).toEqual(readTable("loans.csv").X.data);
});
