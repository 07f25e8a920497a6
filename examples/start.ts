// `npm start`: two runs of `treemoot compare`.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { waveform } from "treemoot/datasets";

function compare(lesson: string, flags: string): void {
  console.log(`${lesson}\n$ npx treemoot compare ${flags}\n`);
  execFileSync(process.execPath, ["dist/node/cli.js", "compare", ...flags.split(" ")], {
    stdio: "inherit",
  });
}

/** Breiman's waveforms, where one kind of wave is a fault and only one in five of those is kept. */
function writeFaults(path: string, seed: number): void {
  const { X, y } = waveform({ rows: 2000, seed });
  const header = [...X[0].keys()].map((column) => `x${column + 1}`);
  const lines = X.flatMap((row, at) => {
    if (y[at] === 0 && at % 5 > 0) return [];
    return [...row.map((value) => value.toFixed(2)), y[at] === 0 ? "fault" : "ok"].join();
  });
  writeFileSync(path, `${[[...header, "state"].join(), ...lines].join("\n")}\n`);
}

compare(
  "1. Where the classes are of a size, no combiner does much better than the majority.",
  "data/segment-train.csv --test data/segment-test.csv --models forest,adaboost,voting " +
    "--trees 25 --leaf-smoothing 1 --combiners majority,sumThreshold,average",
);

mkdirSync("build", { recursive: true });
writeFaults("build/faults-train.csv", 1);
writeFaults("build/faults-test.csv", 2);
compare(
  "\n2. A rare class seldom wins a majority, so a lower threshold finds far more of it.",
  "build/faults-train.csv --test build/faults-test.csv --metric balancedAccuracy " +
    "--model forest --trees 50 --combiners majority,sumThreshold,average",
);
