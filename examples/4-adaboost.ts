import {
  accuracy,
  adaBoostClassifier,
  type BoostingRound,
  errorCurve,
  type Tree,
  treeNodes,
} from "treemoot";
import { twonorm } from "treemoot/datasets";
import { plotLines, plotRegions } from "treemoot/plot";
import { Lesson, moves, percent } from "./report/lesson.ts";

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
      note: `${ruleOf(member as Tree)}. Error ${error.toFixed(3)}, say ${say.toFixed(3)}`,
      weights: rowWeights,
      width: 290,
    }),
  ),
);

/** As in "yes if x0 <= 2.5, else no". */
function ruleOf(stump: Tree): string {
  const [root, ...nodes] = treeNodes(stump);
  if (nodes.length === 0) return `always ${root.prediction}`;
  return `${nodes[0].prediction} if ${nodes[0].condition}, else ${nodes[1].prediction}`;
}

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
  Math.abs(missed - 0.5) < 1e-12,
  `The first stump has e = ${error.toFixed(2)} and the say ${say.toFixed(3)}. After the update, the rows that it missed hold
  ${percent(missed)} of the weight.`,
  `That say is ½ ln(${(1 - error).toFixed(2)}/${error.toFixed(2)}). To the next round this stump is no better than a coin, so the next
  one has to find something new.`,
);

const together = rounds.map(({ round }) => accuracy(y, model.take(round + 1).predict(X)));
const alone = rounds.map(({ member }) => accuracy(y, member.predict(X)));
lesson.table(
  ["Round", "Stump", "Weighted error", "Say", "Accuracy alone", "Accuracy of the vote so far"],
  rounds.map(({ round, member, error, say }) => [
    round + 1,
    ruleOf(member as Tree),
    error.toFixed(3),
    say.toFixed(3),
    percent(alone[round]),
    percent(together[round]),
  ]),
);
lesson.show(plotRegions(model, X, y, { title: "The vote, weighted by say", width: 340 }));
lesson.claim(
  together[rounds.length - 1] > Math.max(...alone),
  `The best of these stumps gets ${percent(Math.max(...alone))} of the rows right, and their weighted vote
  ${percent(together[rounds.length - 1])}.`,
  `The vote draws a boundary that no single cut can.`,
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
  `The training error ${fitted < 0 ? "never reaches zero" : `first reaches zero in round ${early.members}`}. From round ${early.members} to
  round ${late.members}, the test error ${moves(Number(early.test), Number(late.test), percent)}.`,
  `Boosting on does not overfit here: the later rounds widen the margins of the vote.`,
);

export default lesson.finish();
