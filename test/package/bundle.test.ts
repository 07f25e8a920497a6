import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { publint } from "publint";
import * as vite from "vite";
import { expect, test } from "vitest";

const checkout = join(import.meta.dirname, "../..");

/** Bundles for a browser, where an import of a Node module is an error. */
async function bundle(contents: string) {
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir: checkout },
    bundle: true,
    minify: true,
    format: "esm",
    platform: "browser",
    metafile: true,
    write: false,
  });
  const [{ inputs }] = Object.values(metafile!.outputs);
  const kept = Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0);
  return { code: outputFiles![0].text, inputs: kept };
}

test("publint has nothing to say", async () => {
  expect((await publint({ pkgDir: checkout, strict: true })).messages).toEqual([]);
});

/** A forest needs the trees, bagging, the combiners and its seeded generator, and nothing else. */
const UNRELATED =
  /dist\/(?!core\/|trees\/|ensembles\/)\w[^/]*\/|boosting|stacking|ensembles\/voting|folds|node_modules\/(?!seedrandom)/;
const MOST_BYTES = 46_000;

function expectForestAlone(code: string, files: string[]) {
  const paths = files.map((file) => file.replace(/^.*node_modules/, "node_modules"));
  expect(paths.some((path) => path.endsWith("ensembles/forests.js"))).toBe(true);
  expect(paths.filter((path) => UNRELATED.test(path))).toEqual([]);
  expect(gzipSync(code).length).toBeLessThan(MOST_BYTES);
}

test("Vite's bundle of the random forest holds no unrelated code", async () => {
  const input = join(import.meta.dirname, "forest-only.js");
  const { output }: any = await vite.build({
    configFile: false,
    logLevel: "silent",
    build: { write: false, rollupOptions: { input } },
  });
  expect(output).toHaveLength(1);
  const { code, modules } = output[0];
  expectForestAlone(
    code,
    Object.keys(modules).filter((file) => modules[file].renderedLength > 0),
  );
});

test("esbuild's bundle of it holds none either, and works", async () => {
  const { code, inputs } = await bundle('export { randomForestClassifier } from "treemoot";');
  expectForestAlone(code, inputs);
  const { randomForestClassifier } = await import(
    `data:text/javascript;base64,${Buffer.from(code).toString("base64")}`
  );
  expect(
    randomForestClassifier()
      .fit([[0], [1]], ["a", "b"])
      .predict([[1]]),
  ).toEqual(["b"]);
});

test("the main entry bundles for a browser, with three dependencies", async () => {
  const { inputs } = await bundle('export * from "treemoot";');
  const packages = new Set(inputs.flatMap((path) => /node_modules\/([^/]+)/.exec(path)?.[1] ?? []));
  expect([...packages].sort()).toEqual(["crc-32", "seedrandom", "valibot"]);
});

test("importing the package leaves the globals as they were", async () => {
  const globals = () => [Reflect.ownKeys(globalThis), Reflect.ownKeys(Math), Math.random];
  const before = globals();
  await import("../../dist/index.js");
  expect(globals()).toEqual(before);
});
