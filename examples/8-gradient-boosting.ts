import {
  adaBoostRegressor,
  decisionTreeRegressor,
  gradientBoostingRegressor,
  meanSquaredError,
} from "treemoot";
import { friedman1 } from "treemoot/datasets";
import { plotLines, plotLossCurves } from "treemoot/plot";
import { Lesson, upTo } from "./report/lesson.ts";

const lesson = new Lesson("8. Gradient boosting, beside AdaBoost", import.meta.url);

const x = upTo(40).map((step) => step / 4);
const X = x.map((value) => [value]);
const y = x.map((value) => Math.sin(value) + value / 3);
const nEstimators = 60;
const learningRate = 1; // Try 0.3: each round then takes only part of its step.

const gradient = gradientBoostingRegressor({
  nEstimators,
  learningRate,
  maxDepth: 1,
  // The textbook's algorithm: every row in every round, and no penalty.
  earlyStopping: false,
  minSamplesLeaf: 1,
}).fit(X, y);
const stump = decisionTreeRegressor({ maxDepth: 1 });
const ada = adaBoostRegressor({ nEstimators, estimator: stump }).fit(X, y);

const mean = y.reduce((total, target) => total + target) / y.length;
const after = (rounds: number): number[] =>
  rounds === 0 ? y.map(() => mean) : gradient.take(rounds).predict(X);

lesson.say(`Gradient boosting starts from the mean of the ${y.length} targets, ${mean.toFixed(2)}. Each round takes the
  residuals, which are what the targets still exceed the predictions by, fits a stump to them, and adds that stump times the
  learning rate, here ${learningRate}, to the predictions.`);
lesson.show(
  ...upTo(3).map((round) => {
    const [before, next] = [after(round), after(round + 1)];
    return plotLines(
      [
        { name: "residuals", x, y: y.map((target, row) => target - before[row]), shape: "dots" },
        { name: "step", x, y: next.map((value, row) => value - before[row]), shape: "steps" },
      ],
      { title: `Round ${round + 1}`, xLabel: "x", yDomain: [-2, 2.5], width: 290, height: 260 },
    );
  }),
);

const adaRounds = ada.members.length;
const adaAfter = (rounds: number): number[] => ada.take(Math.min(rounds, adaRounds)).predict(X);
lesson.say(`AdaBoost keeps the targets and changes the rows' weights, so each of its stumps tries to predict the whole target,
  and it answers with their weighted median. It kept ${adaRounds} of ${nEstimators} stumps. A median can only choose among its
  members' values, while a sum can make new ones.`);
lesson.table(
  ["Rounds", "Gradient boosting's squared error", "AdaBoost's"],
  [1, 2, 3, 10, nEstimators]
    .filter((rounds) => rounds <= nEstimators)
    .map((rounds) => [
      rounds,
      ...[after, adaAfter].map((predict) => meanSquaredError(y, predict(rounds)).toFixed(3)),
    ]),
);
lesson.show(
  plotLines(
    [
      { name: "targets", x, y, shape: "dots" },
      { name: "gradient boosting", x, y: after(nEstimators), shape: "steps" },
      { name: "AdaBoost", x, y: adaAfter(nEstimators), shape: "steps" },
    ],
    { title: "After the last round", xLabel: "x" },
  ),
);

lesson.heading("When to stop");
const noisy = friedman1({ rows: 200, noise: 8 });
const stopped = gradientBoostingRegressor().fit(noisy.X, noisy.y);
lesson.say(`Given enough rounds, the trees fit the noise as well. So by default a part of the rows is held out, and boosting stops
  once their loss no longer falls. On ${noisy.y.length} noisy rows it tried ${stopped.heldOutLoss.length} rounds and kept
  ${stopped.rounds}.`);
lesson.show(plotLossCurves(stopped));

export default lesson.finish();
