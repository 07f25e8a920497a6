import { accuracy, adaBoostClassifier, type BoostingRound, errorCurve } from "treemoot";
import { twonorm } from "treemoot/datasets";
import { plotLines, plotRegions } from "treemoot/plot";
import { Lesson, percent } from "./report/lesson.ts";

const lesson = new Lesson("4. AdaBoost, round by round", import.meta.url);

// prettier-ignore
const X = [[1, 2], [2, 5], [4, 8], [5, 9], [7, 7], [3, 1], [5, 4], [6, 2], [8, 8], [9, 5]];
const y = ["yes", "yes", "yes", "yes", "yes", "no", "no", "no", "no", "no"];

const rounds: BoostingRound[] = [];
const model = adaBoostClassifier({
  nEstimators: 3,
  sampling: "reweight", // "resample" draws each stump's rows by their weights, as the lecture does
  onRound: (round) => rounds.push(round),
}).fit(X, y);

lesson.say(`All ${y.length} rows start with the same weight. Each round fits a stump, adds up the weight e of the rows that it
  gets wrong, and gives it the say w = ½ ln((1 − e)/e). Wrong rows are multiplied by exp(w), right rows by exp(−w), and the
  weights are rescaled to sum to 1. In the pictures, a point's area is the weight that it had in that round.`);
lesson.show(
  ...rounds.map(({ round, member, error, say, rowWeights }) =>
    plotRegions(member, X, y, {
      title: `Round ${round + 1}`,
      note: `error ${error.toFixed(3)}, say ${say.toFixed(3)}`,
      weights: rowWeights,
      width: 290,
    }),
  ),
);

const wrong = rounds.map(({ member }) => member.predict(X).map((label, row) => label !== y[row]));
lesson.table(
  [
    "Row",
    "Point",
    "Label",
    ...rounds.map(({ round }) => `Weight in round ${round + 1} (× if missed)`),
  ],
  X.map((point, row) => [
    ...[row + 1, `(${point.join(", ")})`, y[row]],
    ...rounds.map(
      ({ round, rowWeights }) => `${wrong[round][row] ? "× " : ""}${rowWeights[row].toFixed(3)}`,
    ),
  ]),
);
const [{ error, say, nextRowWeights }] = rounds;
const missed = nextRowWeights.reduce((sum, weight, row) => sum + (wrong[0][row] ? weight : 0), 0);
lesson.claim(
  Math.abs(say - Math.log((1 - error) / error) / 2) < 1e-12 && Math.abs(missed - 0.5) < 1e-12,
  `The first stump has e = ${error.toFixed(2)}, so its say is ½ ln(${(1 - error).toFixed(2)}/${error.toFixed(2)}) = ${say.toFixed(3)}.
  After the update, the rows that it missed hold ${percent(missed)} of the weight. To the next round that stump is no better than
  a coin, so the next one has to find something new.`,
);

const together = rounds.map(({ round }) => accuracy(y, model.take(round + 1).predict(X)));
const alone = rounds.map(({ member }) => accuracy(y, member.predict(X)));
lesson.table(
  ["Round", "Weighted error", "Say", "Accuracy alone", "Accuracy of the vote so far"],
  rounds.map(({ round, error, say }) => [
    round + 1,
    error.toFixed(3),
    say.toFixed(3),
    percent(alone[round]),
    percent(together[round]),
  ]),
);
lesson.show(plotRegions(model, X, y, { title: "The vote, weighted by say", width: 340 }));
lesson.claim(
  together[rounds.length - 1] > Math.max(...alone),
  `None of these stumps gets more than ${percent(Math.max(...alone))} of the rows right. Their weighted vote gets
  ${percent(together[rounds.length - 1])}, with a boundary that no single cut can draw.`,
);

lesson.heading("Many rounds");
const [train, test] = [twonorm({ rows: 300, seed: 1 }), twonorm({ rows: 3000 })];
const boosted = adaBoostClassifier({ nEstimators: 200 }).fit(train.X, train.y);
const { points } = errorCurve(boosted, { train, test });
const fitted = points.findIndex((point) => point.train === 0);
const [early, late] = [points[Math.max(fitted, 0)], points[points.length - 1]];
lesson.show(
  plotLines(
    (["train", "test"] as const).map((rows) => ({
      name: rows === "train" ? "training rows" : "test rows",
      x: points.map(({ members }) => members),
      y: points.map((point) => point[rows] ?? null),
    })),
    {
      title: "Boosted stumps on the twonorm data",
      xLabel: "Rounds",
      yLabel: "Error rate",
      percent: true,
    },
  ),
);
lesson.claim(
  fitted >= 0 && Number(late.test) < Number(early.test),
  `The training error first reaches zero in round ${early.members}, when the test error is ${percent(Number(early.test))}. Boosting on
  does not overfit here: the later rounds widen the margins of the vote, and by round ${late.members} the test error is
  ${percent(Number(late.test))}.`,
);

export default lesson.finish();
