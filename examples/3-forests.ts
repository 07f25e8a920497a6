import {
  accuracy,
  errorCurve,
  permutationImportance,
  randomForestClassifier,
  strengthAndCorrelation,
} from "treemoot";
import { type Sample, twoDiscs, waveform } from "treemoot/datasets";
import { plotErrorCurve, plotImportances, plotLines, plotRegions } from "treemoot/plot";
import { best, fixed, Lesson, mean, moves, percent, upTo } from "./report/lesson.ts";

const lesson = new Lesson("3. Forest-RI and Forest-RC", import.meta.url);

const slope = 1; // 0 is parallel to an axis

/** Points spread evenly over a square, labelled by their side of a line through its centre. */
function slanted(rows: number, seed: number): Sample<string> {
  const { X } = twoDiscs({ rows, seed });
  return { X, y: X.map(([across, up]) => (up - 250 > slope * (across - 250) ? "above" : "below")) };
}

const samples = upTo(20).map((seed) => slanted(80, seed + 1));
const unseen = slanted(2000, 0);
const [ri, rc] = [
  { title: "Forest-RI", learner: randomForestClassifier({ maxFeatures: 1 }) },
  { title: "Forest-RC", learner: randomForestClassifier({ maxFeatures: 2, combinationSize: 2 }) },
].map(({ title, learner }) => {
  const forests = samples.map(({ X, y }) => learner.fit(X, y));
  return {
    chart: plotRegions(forests[0], samples[0].X, samples[0].y, { title }),
    error: 1 - mean(forests.map((forest) => accuracy(unseen.y, forest.predict(unseen.X)))),
  };
});
lesson.say(`At each node, Forest-RI tries F random inputs, and Forest-RC tries F random weighted sums of inputs.
  Here the true boundary is a straight line of slope ${slope}.`);
lesson.show(ri.chart, rc.chart);
lesson.claim(
  Math.abs(slope) > 0 && rc.error < ri.error,
  `Over ${samples.length} samples of ${samples[0].y.length} points, the mean test error is ${percent(ri.error)} for
  Forest-RI and ${percent(rc.error)} for Forest-RC.`,
  `A cut on one input is parallel to an axis, so Forest-RI has to build a slanted line as a staircase. A cut on a sum can slant.`,
);

lesson.heading("Strength and correlation as F grows");
const Fs = [1, 2, 3, 5, 8, 13, 21];
const trains = upTo(5).map((seed) => waveform({ rows: 300, seed: seed + 1 }));
const test = waveform({ rows: 2000 });
const results = Fs.map((F) => {
  const runs = trains.map(({ X, y }) => {
    const forest = randomForestClassifier({ maxFeatures: F, nEstimators: 200 }).fit(X, y);
    return {
      ...strengthAndCorrelation(forest, X, y),
      error: 1 - accuracy(test.y, forest.predict(test.X)),
    };
  });
  const over = (part: "strength" | "correlation" | "errorBound" | "error"): number =>
    mean(runs.map((run) => run[part]));
  return {
    F,
    strength: over("strength"),
    correlation: over("correlation"),
    bound: over("errorBound"),
    error: over("error"),
  };
});
const [first, last, winner] = [
  results[0],
  results[results.length - 1],
  best(results, ({ error }) => -error),
];
const axes = { xLabel: "F, the inputs tried at each node", width: 440, height: 220 };
lesson.say(`Strength s is the mean margin by which the trees' votes favour the true class over its best rival. Correlation ρ
  measures how far the trees make the same mistakes. Both come from out-of-bag votes, here of Forest-RI on ${trains.length} samples
  of the waveform data.`);
lesson.show(
  plotLines(
    (["strength", "correlation"] as const).map((name) => ({
      name,
      x: Fs,
      y: results.map((result) => result[name]),
    })),
    { ...axes, title: "The trees", yLabel: "Strength or correlation" },
  ),
  plotLines([{ name: "", x: Fs, y: results.map(({ error }) => error) }], {
    ...axes,
    title: "The forest's error",
    yLabel: "Test error",
    percent: true,
  }),
);
lesson.claim(
  last.strength > first.strength &&
    last.correlation > first.correlation &&
    winner.F < last.F / 2 &&
    winner.bound > winner.error,
  `From F = ${first.F} to ${last.F}, strength ${moves(first.strength, last.strength, fixed(2))} and correlation
  ${moves(first.correlation, last.correlation, fixed(2))}. The error is lowest at F = ${winner.F}, with ${percent(winner.error)}, where
  Breiman's bound ρ(1 − s²)/s² allows ${percent(winner.bound, 0)}. At F = ${last.F} it is ${percent(last.error)}.`,
  `Strength levels off early while correlation keeps growing, so a small F wins. The bound names the right ingredients, but is loose.`,
);

lesson.heading("What the left-out rows tell");
const train = waveform({ rows: 1000, seed: 1 });
const forest = randomForestClassifier({ nEstimators: 300 }).fit(train.X, train.y);
const curve = errorCurve(forest, { outOfBag: train, test });
const end = curve.points[curve.points.length - 1];
const ranking = permutationImportance(forest, train.X, train.y);
const [top, bottom] = [ranking.importances[0], ranking.importances[ranking.importances.length - 1]];
lesson.show(
  plotErrorCurve(curve, { width: 440, height: 220 }),
  plotImportances(ranking, { width: 440, count: 10 }),
);
lesson.claim(
  Math.abs(Number(end.outOfBag) - Number(end.test)) < 0.03,
  `Each tree misses about a third of the rows. Shuffling one input among them shows how much the trees lean on it: most on
  ${top.name}, and least on ${bottom.name}. With ${end.members} trees, the error on those rows is ${percent(Number(end.outOfBag))},
  and on the test rows ${percent(Number(end.test))}.`,
  `So the out-of-bag error is a test that costs no rows.`,
);

export default lesson.finish();
