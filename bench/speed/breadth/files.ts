// Reading data, and the commands that start from a file.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { waveform } from "treemoot/datasets";
import * as io from "treemoot/io";
import { run } from "../exchange.ts";
import { root } from "../programs.ts";
import { each, type Group, nEstimators, ROWS } from "./group.ts";

/** Waveform rows to four decimals, under a header. */
function waveformCells(rows: number): (string | number)[][] {
  const { X, y } = waveform({ rows });
  const header = [...X[0].map((_, column) => `x${column}`), "wave"];
  const body = X.map((row, at) => [...row.map((value) => Number(value.toFixed(4))), "abc"[y[at]]]);
  return [header, ...body];
}

export const reading: Group = {
  ...ROWS,
  cases(rows, folder) {
    const cells = waveformCells(rows);
    const csv = io.formatCsv(cells);
    const path = join(folder, "reading.csv");
    writeFileSync(path, csv);
    const [header, ...body] = cells;
    const types = header.map(
      (name) => `@attribute ${name} ${name === "wave" ? "{a,b,c}" : "real"}`,
    );
    const arff = ["@relation waves", ...types, "@data", ...body].join("\n");
    const messy = body.map(([x], row) => `"town ${row % 50}";2020-01-${10 + (row % 20)};${x};a`);
    const european = ["town;day;x;wave", ...messy].join("\r\n").replaceAll(".", ",");
    return {
      formatCsv: () => io.formatCsv(cells),
      ...each(["readTable", "readInputs"], (name) => io[name](path)),
      ...each(["parseTable", "parseInputs"], (name) => io[name](csv)),
      "parseTable, ARFF": () => io.parseTable(arff),
      "parseTable, quotes, dates and decimal commas": () => io.parseTable(european),
    };
  },
};

const CLI = [process.execPath, join(root, "dist/node/cli.js")] as const;

/** Each is a whole process. */
export const commands: Group = {
  sizes: [500, 10_000],
  cases(rows, folder) {
    const [data, model] = ["data.csv", "data.model"].map((name) => join(folder, name));
    writeFileSync(data, io.formatCsv(waveformCells(rows)));
    const trees = ["--trees", String(nEstimators)];
    return {
      "treemoot train": () => run([...CLI, "train", data, ...trees, "--out", model]),
      "treemoot predict": () => run([...CLI, "predict", model, data, "--proba"]),
      "treemoot inspect": () => run([...CLI, "inspect", model]),
      "treemoot query": () => run([...CLI, "query", data, data, ...trees]),
      "treemoot compare": () => run([...CLI, "compare", data, ...trees, "--test", data]),
    };
  },
};
