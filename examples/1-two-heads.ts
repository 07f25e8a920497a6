import {
  accuracy,
  balancedAccuracy,
  committee,
  type Combiner,
  confusionMatrix,
  decisionTreeClassifier,
  majority,
  randomForestClassifier,
  rocCurve,
  sumThreshold,
  thresholdCurve,
  tuneThresholds,
} from "treemoot";
import { type Sample, threenorm, waveform } from "treemoot/datasets";
import { plotConfusion, plotLines, plotRegions, plotRoc, plotThresholds } from "treemoot/plot";
import { Lesson, listed, mean, moves, percent, upTo } from "./report/lesson.ts";

const lesson = new Lesson("1. Two heads are better than one", import.meta.url);

const X = [
  { X1: 0, X2: 0 },
  { X1: 0, X2: 1 },
  { X1: 1, X2: 0 },
  { X1: 1, X2: 1 },
];
const y = [0, 0, 0, 1];
const bags = [
  [1, 2, 2, 4],
  [1, 3, 3, 4],
]; // row numbers, from 1
const stumps = bags.map((bag) =>
  decisionTreeClassifier({ maxDepth: 1 }).fit(
    bag.map((row) => X[row - 1]),
    bag.map((row) => y[row - 1]),
  ),
);
const both = committee(stumps);
const scoreOf = (combiner: Combiner): number => accuracy(y, both.withCombiner(combiner).predict(X));

const alone = stumps.map((stump) => accuracy(y, stump.predict(X)));
// The lecture's min(f1, f2) is the smaller of the two votes: 1 only if both say 1.
const byMin = both.withCombiner("min");
const coins = upTo(1000).map((seed) => scoreOf(majority({ ties: "random", seed })));
lesson.say(`The label is 1 only where both inputs are 1. The stump f1 learns from a bootstrap sample of the rows
  ${listed(bags[0])}, and f2 from the rows ${listed(bags[1])}.`);
const votes = [...stumps, byMin].map((model) => model.predict(X));
lesson.table(
  ["Row", "X1", "X2", "Label", "f1", "f2", "min"],
  X.map(({ X1, X2 }, row) => [row + 1, X1, X2, y[row], ...votes.map((labels) => labels[row])]),
);
const ties = X.filter((_, row) => votes[0][row] !== votes[1][row]).length;
lesson.show(
  ...stumps.map((stump, at) => plotRegions(stump, X, y, { title: `Stump f${at + 1}`, width: 290 })),
  plotRegions(byMin, X, y, { title: "min(f1, f2)", width: 290 }),
);
lesson.table(
  ["Classifier", "Accuracy"],
  [
    ["f1 alone", percent(alone[0])],
    ["f2 alone", percent(alone[1])],
    ["min(f1, f2)", percent(scoreOf("min"))],
    [`Majority with coin flips, mean of ${coins.length} seeds`, percent(mean(coins))],
    ["Majority with ties sent to the commoner class", percent(scoreOf("majority"))],
  ],
);
lesson.claim(
  scoreOf("min") === 1 && Math.max(...alone) < 1,
  `The stumps differ on ${ties} of the ${X.length} rows. A majority of two ties there, and with coin flips it scores
  ${percent(mean(coins))}, against ${percent(mean(alone))} for the average stump. The rule min scores ${percent(scoreOf("min"))}.`,
  `Each stump has learned half of the rule, and they err on different rows. A coin gets half of those right, while a rule
  that needs both to say 1 repairs both mistakes.`,
);

const gammas = upTo(21).map((step) => step / 20);
const sums = gammas.map((threshold) => scoreOf(sumThreshold({ positive: 1, threshold })));
const perfect = gammas.filter((_, at) => sums[at] === 1);
lesson.show(
  plotLines([{ name: "", x: gammas, y: sums, shape: "steps" }], {
    title: "The sum rule: predict 1 if the mean vote is above γ",
    xLabel: "Threshold γ",
    yLabel: "Accuracy",
    percent: true,
    height: 160,
  }),
);
lesson.claim(
  perfect[0] === 0.5,
  `The sum rule scores ${percent(sums[0])} at γ = 0, ${percent(sums[10])} at γ = 0.5 and ${percent(sums[20])} at γ = 1.`,
  `Below 0.5 one vote is enough, so both mistakes get through. From there until just short of 1 the rule needs both votes,
  and is the same as min. At 1 nothing is above the threshold, and it always says 0.`,
);

/** Keeps one row in `strides[label]` of each class. */
function thin({ X, y }: Sample, strides: number[]): Sample {
  const isKept = (_: unknown, row: number): boolean => row % strides[y[row]] === 0;
  return { X: X.filter(isKept), y: y.filter(isKept) };
}

const metric = "balancedAccuracy";

for (const [heading, draw, strides] of [
  ["Moving the threshold for a rare class", threenorm, [1, 10]],
  ["Moving the thresholds of several classes", waveform, [1, 5, 20]],
] as const) {
  const [train, test] = [1, 2].map((seed) => thin(draw({ rows: 4000, seed }), [...strides]));
  const forest = randomForestClassifier().fit(train.X, train.y);
  // The thresholds come from out-of-bag predictions, so the test rows play no part in choosing them.
  const tuned = tuneThresholds(forest, train.X, train.y, { metric });
  const [before, after] = [forest, forest.withCombiner(tuned)].map((model) =>
    model.predict(test.X),
  );
  const shares = forest.classes.map((label) => mean(train.y.map((own) => +(own === label))));

  lesson.heading(heading);
  const rule =
    tuned.kind === "sumThreshold"
      ? `class ${tuned.positive} wins once its mean probability is above ${tuned.threshold.toFixed(2)}`
      : `the largest probability ÷ threshold wins, with the thresholds ${listed(tuned.thresholds.map((value) => value.toFixed(2)))}`;
  lesson.say(`The classes ${listed(forest.classes)} make up ${listed(shares.map((share) => percent(share)))}
    of ${train.y.length} training rows (${draw.name} data), and a rare class is seldom the most probable one. Tuning for
    the metric ${metric} gives another rule: ${rule}.`);
  lesson.show(
    plotConfusion(confusionMatrix(test.y, before), { title: "Most probable class" }),
    plotConfusion(confusionMatrix(test.y, after), { title: "Tuned thresholds" }),
  );
  const [balanced, plain] = [balancedAccuracy, accuracy].map((score) => [
    score(test.y, before),
    score(test.y, after),
  ]);
  lesson.claim(
    balanced[1] > balanced[0],
    `On the test rows, balanced accuracy, which counts every class alike, ${moves(balanced[0], balanced[1], percent)}.
    Plain accuracy ${moves(plain[0], plain[1], percent)}.`,
    `The trees are the same: the rule calls more rows rare, which finds more of them and raises more false alarms.`,
  );
  if (forest.classes.length === 2) {
    const probabilities = forest.predictProba(test.X);
    const roc = rocCurve(test.y, probabilities);
    lesson.show(
      plotThresholds(thresholdCurve(test.y, probabilities), { width: 500 }),
      plotRoc(roc, { width: 380 }),
    );
    lesson.say(`Every threshold is one point on the ROC curve. Moving it trades recall against false alarms, and
      leaves the ranking of the rows, and so the area of ${roc.auc.toFixed(3)}, as it is.`);
  }
}

export default lesson.finish();
