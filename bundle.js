// The second half of `npm run build`.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "rolldown";

// Both bundles are made from the compiler's output. Rolldown keeps top-level constants constant,
// which V8 needs to compile the tuned loops well.

const read = (path) => readFileSync(`node_modules/${path}`, "utf8");
const notices = [
  `seedrandom:\n${/\/\*([^]*?)\*\//.exec(read("seedrandom/seedrandom.js"))[1]}`,
  `valibot:\n${read("valibot/LICENSE.md")}`,
];

const { segmentFiles } = await import("./dist/datasets/segment-files.js");
writeFileSync(
  "dist/datasets/segment-files.js",
  `export const segmentFiles = () => ${JSON.stringify(segmentFiles())};\n`,
);

/** The licences of a package and of all that it depends on. */
function licencesOf(name) {
  const { license, author, dependencies = {} } = JSON.parse(read(`${name}/package.json`));
  const file = readdirSync(`node_modules/${name}`).find((each) => /^licen[cs]e/i.test(each));
  const text = file ? read(`${name}/${file}`) : `${license}, by ${author?.name ?? author}\n`;
  return [`${name}:\n${text}`, ...Object.keys(dependencies).flatMap(licencesOf)];
}

/** Writes a module over with one that has no imports. */
function inline(file, licences) {
  const text = [...new Set(licences)].join("\n").replaceAll("*/", "* /");
  const postBanner = `/*! This file includes code from these packages.\n\n${text}*/`;
  return build({ input: file, output: { file, comments: false, postBanner } });
}

await inline("dist/plot/dom.js", licencesOf("linkedom"));

const LIBRARY =
  /dist.(core|trees|ensembles|base-learners|evaluation|disagreement|persistence|parallel)\W/;

// Node loads a few files several times faster than a few hundred. Bundlers get the separate modules.
await build({
  input: {
    index: "dist/index.js",
    datasets: "dist/datasets/index.js",
    io: "dist/io/index.js",
    plot: "dist/plot/index.js",
    cli: "dist/cli/main.js",
  },
  platform: "node",
  external: (id) => /^[\w@#]/.test(id) && !id.startsWith("dist/"),
  output: {
    dir: "dist/node",
    cleanDir: true,
    comments: false,
    // V8 checks an imported binding at each use, so the tuned code stays in one file.
    codeSplitting: { groups: [{ name: "library", test: LIBRARY }] },
  },
});

// A worker with no imports starts quickly, and needs nothing from the user's bundler.
await inline("dist/parallel/worker.js", notices);
copyFileSync("dist/parallel/worker.js", "dist/node/worker.js");
