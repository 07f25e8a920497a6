import {
  activeLearner,
  committee,
  consensusEntropy,
  extraTreesRegressor,
  labelsToReach,
  maxDisagreement,
  meanSquaredError,
  predictionStd,
  query,
  randomForestClassifier,
  simulateLabelling,
  voteEntropy,
} from "treemoot";
import { twoDiscs } from "treemoot/datasets";
import {
  plotDisagreement,
  plotLearningCurves,
  plotLines,
  plotPoints,
  plotRegions,
} from "treemoot/plot";
import { best, Lesson, moves, percent, upTo } from "./report/lesson.ts";

const lesson = new Lesson("7. Disagreement: what to label next", import.meta.url);

// The worked example of modAL's documentation: rows × members, and members × rows × classes.
// prettier-ignore
const votes = [[0, 1, 0], [1, 1, 2], [0, 1, 2], [2, 2, 2], [1, 2, 2]];
// prettier-ignore
const probabilities = [
  [[0.8, 0.1, 0.0], [0.3, 0.7, 0.0], [1.0, 0.0, 0.0], [0.2, 0.2, 0.6], [0.2, 0.7, 0.1]],
  [[0.0, 1.0, 0.0], [0.4, 0.6, 0.0], [0.2, 0.7, 0.1], [0.3, 0.1, 0.6], [0.0, 0.0, 1.0]],
  [[0.7, 0.2, 0.1], [0.4, 0.0, 0.6], [0.3, 0.2, 0.5], [0.1, 0.0, 0.9], [0.0, 0.1, 0.9]],
];
const scores = [
  voteEntropy(votes),
  consensusEntropy(probabilities),
  maxDisagreement(probabilities),
];
const picks = scores.map((column) => best(upTo(votes.length), (row) => column[row]));
lesson.say(`Labels cost money, so ask for the one on which the committee disagrees most. In this example from modAL's documentation,
  ${probabilities.length} members judge ${votes.length} rows.`);
lesson.table(
  ["Row", ...probabilities.map((_, at) => `Member ${at + 1}'s probabilities`)],
  votes.map((_, row) => [
    row,
    ...probabilities.map((member) => member[row].map((share) => share.toFixed(1)).join(", ")),
  ]),
);
lesson.table(
  ["Row", "Votes", "Vote entropy", "Consensus entropy", "Max disagreement"],
  votes.map((own, row) => [row, own.join(", "), ...scores.map((column) => column[row].toFixed(4))]),
);
lesson.claim(
  new Set(picks).size === picks.length,
  `Vote entropy picks row ${picks[0]}, whose votes are the most evenly split. Consensus entropy picks row ${picks[1]}, whose mean
  probabilities are the flattest. Max disagreement picks row ${picks[2]}, where one member is furthest, in KL divergence, from that mean.`,
  `So the choice of measure decides what gets labelled.`,
);

lesson.heading("Two discs");
const pool = twoDiscs({ rows: 2000, seed: 1 });
const { X, y } = twoDiscs({ rows: 60, seed: 2 });
const forests = [1, 2].map((seed) => randomForestClassifier({ nEstimators: 10, seed }).fit(X, y));
const jury = committee(forests);
const view = { xDomain: [0, 500], yDomain: [0, 500], width: 290 } as const;
lesson.say(`Class 1 fills two discs. A committee's ${forests.length} members, each a small forest, see only ${y.length} labelled points, and guess differently between them. Each heat
  map rings the point of the pool that its measure would ask about.`);
lesson.show(plotPoints(pool.X, pool.y, { ...view, title: "The whole pool", width: 380 }));
lesson.show(
  ...forests.map((forest, at) => plotRegions(forest, X, y, { ...view, title: `Member ${at + 1}` })),
  plotRegions(jury, X, y, { ...view, title: "Their consensus" }),
);
const measures = ["voteEntropy", "consensusEntropy", "maxDisagreement"] as const;
lesson.show(
  ...measures.map((measure) => {
    const marked = query(jury, pool.X, { strategy: measure }).indices.map((row) => pool.X[row]);
    return plotDisagreement(jury, X, y, { ...view, measure, marked, title: "Disagreement" });
  }),
);
const disputed = voteEntropy(jury, pool.X).filter((score) => score > 0).length / pool.y.length;
lesson.say(`Vote entropy marks only the ${percent(disputed)} of the pool on which the members' votes differ.
  Consensus entropy also lights up where all of them are unsure, and max disagreement only where their probabilities differ.`);

const simulation = simulateLabelling({
  estimator: randomForestClassifier({ nEstimators: 30 }),
  strategies: measures,
  pool,
  test: twoDiscs({ rows: 2000 }),
  initial: 60,
  count: 10,
  budget: 250,
  repeats: 10,
});
const [random, byVotes, , byMax] = simulation.curves.map((curve) => ({
  curve,
  ...curve.points[curve.points.length - 1],
}));
lesson.say(`Now let one forest's trees be the committee, and repeat: ask, label, refit. A full-grown tree gives all its
  probability to one class, so vote entropy and consensus entropy ask the same questions, and their curves coincide.`);
lesson.show(
  plotLearningCurves(simulation, {
    note: `Means of ${random.curve.runs.length} runs, with 95% intervals.`,
  }),
);
lesson.claim(
  byVotes.gain.low > 0 && byMax.mean < random.mean,
  `After ${random.labels} labels, vote entropy reaches ${percent(byVotes.mean)}, max disagreement ${percent(byMax.mean)} and random
  labelling ${percent(random.mean)}.`,
  `Vote entropy needs only ${labelsToReach(byVotes.curve, random.mean)} labels to match random labelling. Max disagreement does worse than
  random: it is highest where one lone tree contradicts all the others, and there the others are usually right.`,
);

lesson.heading("Standard deviation on a curve");
const x = upTo(401).map((step) => step / 40);
const truth = x.map((at) => Math.tanh(3 * (at - 3)) + 2 * Math.exp(-2 * (at - 7) ** 2));
const line = x.map((at) => [at]);
const learner = activeLearner<number>({
  estimator: extraTreesRegressor(),
  pool: line,
  strategy: "predictionStd",
});
const teach = (rows: number[]): void =>
  learner.teach(
    rows,
    rows.map((row) => truth[row]),
  );
teach([0, 100, 200, 300, 400]);
const stages = [0, 15].map((questions) => {
  for (let asked = 0; asked < questions; asked++) teach(learner.query().indices);
  const [guess, spread] = [learner.predict(line), predictionStd(learner.committee ?? [], line)];
  const known = learner.labelled.indices.map(Number);
  const band = {
    low: guess.map((at, row) => at - spread[row]),
    high: guess.map((at, row) => at + spread[row]),
  };
  const series = [
    { name: "mean ± deviation", x, y: guess, ...band },
    { name: "truth", x, y: truth },
    {
      name: "labelled",
      x: known.map((row) => x[row]),
      y: learner.labelled.y,
      shape: "dots" as const,
    },
  ];
  const chart = plotLines(series, { title: `${known.length} labels`, width: 440, height: 220 });
  return { chart, labels: known.length, error: meanSquaredError(truth, guess) };
});
lesson.show(...stages.map(({ chart }) => chart));
lesson.claim(
  stages[1].error < stages[0].error,
  `Regressors have no votes to count, so their disagreement is the standard deviation of their predictions. From ${stages[0].labels} to
  ${stages[1].labels} labels, the mean squared error ${moves(stages[0].error, stages[1].error, (error) => error.toPrecision(2))}.`,
  `The deviation is widest between labels that differ, so that is where the questions go.`,
);

export default lesson.finish();
