import {
  compareCombiners,
  decisionTreeClassifier,
  kNeighborsClassifier,
  logisticRegression,
  naiveBayesClassifier,
  stackingClassifier,
  votingClassifier,
} from "treemoot";
import { loadSegment } from "treemoot/datasets";
import { plotComparison } from "treemoot/plot";
import { best, Lesson, percent } from "./report/lesson.ts";

const lesson = new Lesson("5. Voting rules and stacking", import.meta.url);
const { train, test } = loadSegment();

const members = {
  tree: decisionTreeClassifier({ minSamplesLeaf: 3 }),
  neighbours: kNeighborsClassifier(),
  "naive Bayes": naiveBayesClassifier(),
  logistic: logisticRegression(),
};
const estimators = Object.values(members);

const combiners = ["majority", "average", "product", "min", "max", "median"] as const;

// One row on which the members differ shows how each rule thinks.
const model = votingClassifier({ estimators }).fit(train.X, train.y);
const votes = model.members.map((member) => member.predict(test.X));
const verdicts = combiners.map((combiner) => model.withCombiner(combiner).predict(test.X));
const row = best(
  [...test.y.keys()],
  (at) =>
    new Set(verdicts.map((labels) => labels[at])).size +
    new Set(votes.map((labels) => labels[at])).size,
);
const line = (name: string, [probabilities]: number[][], label: string): string[] => [
  name,
  ...probabilities.map((share) => share.toFixed(2)),
  label,
];
lesson.say(`Different algorithms make different mistakes. Here ${estimators.length} of them learn the segment data, in which each row
  describes a patch of a photograph. The table gives their probabilities for one disputed test row, whose true class is
  ${test.y[row]}, and then what each rule makes of them. Each rule's row is rescaled to sum to 1, which changes no verdict: so
  the row for min holds the smallest probabilities divided by their sum, and not those probabilities themselves.`);
lesson.table(
  ["Member or rule", ...model.classes, "Verdict"],
  [
    ...Object.keys(members).map((name, at) =>
      line(name, model.members[at].predictProba([test.X[row]]), votes[at][row]),
    ),
    ...combiners.map((name, at) =>
      line(
        `rule: ${name}`,
        model.withCombiner(name).predictProba([test.X[row]]),
        verdicts[at][row],
      ),
    ),
  ],
);
lesson.say(`Majority counts only each member's first choice, and average also hears how sure it is. Under product and min, one
  member's zero vetoes a class (a probability that merely rounds to zero in the table does not). Max follows whoever is surest, and median
  ignores the extremes. Stacking replaces the fixed rule with a model, here logistic regression, that learns whom to trust from the
  members' answers on rows that they did not train on.`);

// A stack is also a committee, so the fixed rules and the learned one judge the very same members.
const learners = { ...members, together: stackingClassifier({ estimators }) };
const comparison = compareCombiners(learners, train.X, train.y, { combiners, folds: 10 });
lesson.show(
  plotComparison(comparison, { title: `The segment data, over ${comparison.foldCount} folds` }),
);

const { entries } = comparison;
const singles = entries.filter(({ ensemble }) => ensemble in members);
const rules = entries.filter(({ combiner }) => combiners.some((name) => name === combiner));
const [strongest, weakest] = [1, -1].map((sign) => best(singles, ({ mean }) => sign * mean));
const [bestRule, worstRule] = [1, -1].map((sign) => best(rules, ({ mean }) => sign * mean));
const [stacked] = entries.filter(({ combiner }) => combiner === "stacked");
lesson.say(`Alone, the members range from ${percent(weakest.mean)} (${weakest.ensemble}) to ${percent(strongest.mean)}
  (${strongest.ensemble}). The fixed rules range from ${percent(worstRule.mean)} (${worstRule.combiner}) to ${percent(bestRule.mean)}
  (${bestRule.combiner}).`);
lesson.claim(
  stacked.mean > worstRule.mean && stacked.mean > strongest.mean,
  `Stacking scores ${percent(stacked.mean)}.`,
  `A fixed rule gives a weak member as much voice as a strong one. Stacking can learn to discount it, and so beats every member alone.`,
);
lesson.say(`Small gaps may be luck. A paired test over the folds finds ${entries.filter(({ clearlyWorse }) => clearlyWorse).length} of the
  other ${entries.length - 1} entries clearly worse than the best; this much data cannot rank the rest against it.`);

export default lesson.finish();
