import {
  adaBoostClassifier,
  adaBoostRegressor,
  baggingClassifier,
  baggingRegressor,
  biasVariance,
  decisionTreeClassifier,
  decisionTreeRegressor,
  randomForestClassifier,
  randomForestRegressor,
} from "treemoot";
import { friedman1, twonorm, twonormPosterior } from "treemoot/datasets";
import { plotBiasVariance } from "treemoot/plot";
import { fixed, Lesson, moves, percent } from "./report/lesson.ts";

const lesson = new Lesson("2. Bias and variance", import.meta.url);
const [rounds, rows, nEstimators] = [30, 200, 50];

function each<Item, Result>(
  items: Record<string, Item>,
  measure: (item: Item) => Result,
): Record<string, Result> {
  return Object.fromEntries(Object.entries(items).map(([name, item]) => [name, measure(item)]));
}

lesson.say(`Train one learner on ${rounds} fresh samples of ${rows} rows, and you get ${rounds} different models.
  Bias is the loss of their typical prediction, noise in the labels included. Variance is how far one
  model strays from that typical prediction. Risk is the loss that one model can expect.`);

lesson.heading("Squared error");
const regressors = {
  tree: decisionTreeRegressor(),
  bagging: baggingRegressor({ nEstimators }),
  forest: randomForestRegressor({ nEstimators }),
  AdaBoost: adaBoostRegressor({ nEstimators }),
};
const squared = each(regressors, (learner) =>
  biasVariance(learner, {
    train: (round) => friedman1({ rows, seed: round + 1 }),
    test: friedman1({ rows: 1000 }),
    loss: "squaredError",
    rounds,
  }),
);
lesson.show(plotBiasVariance(squared, { title: "Regression on the Friedman 1 data" }));
const change = (part: "bias" | "variance", from: string, to: string): string =>
  moves(squared[from][part], squared[to][part], fixed(1));
lesson.claim(
  squared.bagging.variance < squared.tree.variance / 2 &&
    squared.forest.variance < squared.bagging.variance &&
    squared.forest.bias > squared.bagging.bias,
  `Here risk is exactly bias plus variance. From one tree to a bag of ${nEstimators}, the variance ${change("variance", "tree", "bagging")}
  and the bias ${change("bias", "tree", "bagging")}. From the bag to a forest, the variance ${change("variance", "bagging", "forest")}
  and the bias ${change("bias", "bagging", "forest")}.`,
  `Averaging removes variance. A forest removes more, at a price in bias, because hiding inputs from each split makes its trees less alike.`,
);

lesson.heading("0-1 loss");
const classifiers = {
  stump: decisionTreeClassifier({ maxDepth: 1 }),
  tree: decisionTreeClassifier(),
  bagging: baggingClassifier({ nEstimators }),
  forest: randomForestClassifier({ nEstimators }),
  AdaBoost: adaBoostClassifier({ nEstimators }), // of stumps
};
const setting = {
  train: (round: number) => twonorm({ rows, seed: round + 1 }),
  test: twonorm({ rows: 1000 }),
  rounds,
};
const errors = each(classifiers, (learner) =>
  biasVariance(learner, { ...setting, loss: "zeroOne" }),
);
lesson.show(plotBiasVariance(errors, { title: "Classification on the twonorm data" }));
lesson.claim(
  errors.tree.variance > errors.tree.bias &&
    errors.forest.variance < errors.tree.variance &&
    errors.AdaBoost.bias < errors.stump.bias &&
    errors.AdaBoost.variance < errors.stump.variance,
  `The typical prediction is now the most frequent one, and the sum is only an upper bound on the risk, since straying from
  a wrong prediction can make it right. From a tree to a forest, the variance ${moves(errors.tree.variance, errors.forest.variance, percent)}.
  From a stump to AdaBoost, the bias ${moves(errors.stump.bias, errors.AdaBoost.bias, percent)} and the variance
  ${moves(errors.stump.variance, errors.AdaBoost.variance, percent)}.`,
  `A tree's trouble is mostly variance, which a forest averages away. AdaBoost aims each stump at the mistakes so far, and lowers both parts.`,
);

lesson.heading("Variance as mutual information");
const posterior = twonormPosterior(setting.test.X);
const kl = each(classifiers, (learner) =>
  biasVariance(learner, { ...setting, loss: "kl", posterior }),
);
const gap = Math.max(
  ...Object.values(kl).map(({ risk, bias, variance }) => Math.abs(risk - bias - variance)),
);
lesson.say(`The true class probabilities of twonorm are known, so predicted probabilities can be scored by their KL divergence
  from the truth. The variance is then the mutual information between the predicted label and the training sample: how much
  the answer tells you about which sample the model happened to see.`);
lesson.show(plotBiasVariance(kl, { title: "Probabilities on the twonorm data" }));
lesson.claim(
  kl.forest.variance < kl.tree.variance / 5 &&
    kl.forest.bias > kl.forest.variance &&
    kl.AdaBoost.bias < kl.forest.bias,
  `The two parts add up to the risk again, to within ${gap.toExponential(0)}. A tree's answer carries
  ${kl.tree.variance.toFixed(3)} nats about its sample, and a forest's ${kl.forest.variance.toFixed(3)}. The forest's
  bias is ${kl.forest.bias.toFixed(2)}, and AdaBoost's ${kl.AdaBoost.bias.toFixed(2)}.`,
  `What remains for the forest is bias: it usually picks the right class, but with less confidence than the truth allows.
  AdaBoost's probabilities are bolder.`,
);

export default lesson.finish();
