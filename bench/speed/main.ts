// `npm run bench`: times treemoot beside the libraries that `npm run bench:setup` installs.
import { writeFileSync } from "node:fs";
import { InvalidArgumentError, program } from "commander";
import { plotRatios } from "treemoot/plot";
import { countFrom } from "../shared/arguments.ts";
import { geometricMean } from "../shared/statistics.ts";
import { Bench, type Settings } from "./bench.ts";
import { exerciseLibrary } from "./exercise.ts";
import { type Line, sectionMarkdown, speedupsOf } from "./section.ts";
import { baseLearners } from "./sections/base-learners.ts";
import { boosting, boostingDefaults } from "./sections/boosting.ts";
import { breadth } from "./sections/breadth.ts";
import { cliffs } from "./sections/cliffs.ts";
import { forms } from "./sections/forms.ts";
import { freshProcess } from "./sections/fresh-process.ts";
import { javaScript } from "./sections/javascript.ts";
import { scale } from "./sections/scale.ts";
import { fit, oneRow, otherTrees, predict, predictMatrix } from "./sections/trees.ts";
import { workloads } from "./workloads.ts";

const headline = [fit, predict, predictMatrix, oneRow, otherTrees, boosting, freshProcess];
const sections = [
  ...headline,
  boostingDefaults,
  javaScript,
  baseLearners,
  cliffs,
  forms,
  scale,
  breadth,
];

function listOf(allowed: string[]): (text: string) => string[] {
  return (text) => {
    const names = text.split(",");
    if (names.every((name) => allowed.includes(name))) return names;
    throw new InvalidArgumentError(`Choose from ${allowed.join(", ")}.`);
  };
}

const sectionNames = sections.map((section) => section.name);
const workloadNames = Object.keys(workloads);
const settings = program
  .name("npm run bench --")
  .description("Times treemoot beside other libraries, and prints the tables as Markdown.")
  .option("--only <sections>", "the sections to run", listOf(sectionNames), sectionNames)
  .option("--workloads <names>", "the data sets to run on", listOf(workloadNames), workloadNames)
  .option("--data <folder>", "the public data sets; without them, synthetic stand-ins are used")
  .option("--no-peers", "time only treemoot")
  .option("--trees <count>", "at most this many trees in a model, for a quick look", countFrom(1))
  .option("--cpu-time", "time work on one thread by processor time, for a busy machine")
  .option("--chart <file>", "also draw the trees' mean speed-ups as SVG")
  .parse()
  .opts<Settings & { only: string[]; chart?: string }>();

const bench = new Bench(settings);
console.log(`# Speed\n\n${(await bench.describe()).map((fact) => `- ${fact}\n`).join("")}`);
exerciseLibrary();

const bars = [];
for (const section of sections.filter(({ name }) => settings.only.includes(name))) {
  const lines: Line[] = [];
  for await (const line of section.run(bench)) lines.push(line);
  console.log(await sectionMarkdown(section, lines));
  for (const [name, all] of headline.includes(section) ? speedupsOf(section, lines) : []) {
    bars.push({ name, ratio: geometricMean(all) });
  }
}

if (settings.chart) {
  const chart = plotRatios(bars, {
    title: "How many times as fast treemoot is",
    note: "Against the fastest peer timed. Geometric means over the workloads.",
    xLabel: "Times as fast (log scale)",
  });
  writeFileSync(settings.chart, chart.toSvg());
}
