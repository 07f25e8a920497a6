// To overlay a class's results: npx tsx examples/6-man-vs-machine.ts FILE.csv… (or a folder)
import {
  accuracy,
  adaBoostClassifier,
  decisionTreeClassifier,
  type LearnerLike,
  paretoFront,
  randomForestClassifier,
} from "treemoot";
import { loadSegment } from "treemoot/datasets";
import { plotAccuracyByDepth, plotTree } from "treemoot/plot";
import { classResults } from "./report/class-results.ts";
import { best, Lesson, mean, upTo } from "./report/lesson.ts";

const lesson = new Lesson("6. Man vs Machine, Machine vs Machine", import.meta.url);
const ownResults = classResults();
const { train, test, featureNames } = loadSegment();
const depths = [3, 4, 5, 6, 7, 8, 9, 10];
const seeds = upTo(10);

// Results of the course CS5483, City University of Hong Kong. Its forests are Weka's, with one seed.
const course = [86.05, 94.07, 94.81, 95.68, 96.3, 97.04, 97.28, 97.16].map((accuracy, at) => ({
  name: `Weka${at + 3}`,
  depth: at + 3,
  accuracy,
  source: "the course's forests",
}));
const people = [
  {
    name: "by hand, shallow",
    depth: 3,
    accuracy: 95.68,
    source: "the course's best hand-built trees",
  },
  { name: "by hand, deep", depth: 8, accuracy: 96.3, source: "the course's best hand-built trees" },
];

/** Mean test accuracy in percent, at each depth. */
function series(
  source: string,
  short: string,
  learnerAt: (maxDepth: number, seed: number) => LearnerLike,
): typeof course {
  return depths.map((depth) => {
    const models = seeds.map((seed) => learnerAt(depth, seed).fit(train.X, train.y, {}));
    const score = 100 * mean(models.map((model) => accuracy(test.y, model.predict(test.X))));
    return { name: `${short}${depth}`, depth, accuracy: +score.toFixed(2), source };
  });
}
const criterion = "entropy";
const trees = series("our single trees", "T", (maxDepth, seed) =>
  decisionTreeClassifier({ criterion, maxDepth, seed }),
);
const forests = series("our forests", "RF", (maxDepth, seed) =>
  randomForestClassifier({ criterion, maxDepth, maxFeatures: 5, nEstimators: 100, seed }),
);
const boosted = series("our AdaBoost", "ADB", (maxDepth, seed) =>
  adaBoostClassifier({
    estimator: decisionTreeClassifier({ criterion, maxDepth }),
    nEstimators: 20,
    seed,
  }),
);

lesson.say(`In the course, students build decision trees by hand for the segment data (${train.y.length} training rows, ${test.y.length}
  test rows) and compete with the machines. A shallow tree is easier to read, so a result is worth a label only if nothing from the same
  source is more accurate without being deeper. Our points are means over ${seeds.length} seeds.`);
const size = { width: 900, height: 480 };
lesson.show(
  plotAccuracyByDepth([...people, ...trees, ...forests, ...ownResults], {
    title: "Man vs Machine",
    ...size,
  }),
);
if (ownResults.length === 0) {
  lesson.say(`To add your class to this chart, save its results as CSV files with the columns name, accuracy and depth, one file for
    each series, and run: npm run lecture -- FILE.csv`);
} else {
  lesson.table(
    ["Unbeaten in its file", "File", "Depth", "Accuracy (%)"],
    paretoFront(ownResults).map(({ source, name, depth, accuracy }) => [
      name,
      String(source),
      Number(depth),
      Number(accuracy).toFixed(2),
    ]),
  );
}
const [shallow, deep] = people;
const overtaking = forests.find(({ accuracy }) => accuracy > deep.accuracy);
lesson.claim(
  shallow.accuracy > forests[0].accuracy && overtaking !== undefined,
  `At depth ${shallow.depth}, the course's best hand-built tree scores ${shallow.accuracy}%, a forest ${forests[0].accuracy}% and one tree
  ${trees[0].accuracy}%. The forests ${overtaking ? `first beat its best of any depth at depth ${overtaking.depth}` : "never beat its best of any depth"}.`,
  `With at most ${2 ** shallow.depth} leaves for ${new Set(train.y).size} classes, every split counts, and the hand-drawn ones use two
  attributes at once, while the machine's use one.`,
);
const records = train.X.map((row) =>
  Object.fromEntries(featureNames.map((name, at) => [name, row[at]])),
);
const small = decisionTreeClassifier({ criterion, maxDepth: shallow.depth }).fit(records, train.y);
lesson.show(plotTree(small, { title: "The machine's shallow tree" }));

lesson.heading("Machine vs Machine");
lesson.show(
  plotAccuracyByDepth([...course, ...forests, ...boosted], {
    title: "Machine vs Machine",
    ...size,
  }),
);
const bestBoosted = best(boosted, ({ accuracy }) => accuracy);
lesson.claim(
  boosted[0].accuracy > forests[0].accuracy,
  `At depth ${depths[0]}, AdaBoost scores ${boosted[0].accuracy}% to the forest's ${forests[0].accuracy}%. AdaBoost's best is
  ${bestBoosted.accuracy}%, at depth ${bestBoosted.depth}, and the forests' is ${best(forests, ({ accuracy }) => accuracy).accuracy}%.`,
  `Shallow trees suffer from bias, which averaging cannot remove and boosting can.`,
);
const pairs = course.flatMap((theirs) =>
  forests.filter(({ depth }) => depth === theirs.depth).map((ours) => [theirs, ours]),
);
const gaps = pairs.map(([theirs, ours]) => ours.accuracy - theirs.accuracy);
lesson.table(
  ["Depth", "The course's forest (%)", "Our forests (%)", "Difference"],
  pairs.map(([theirs, ours], at) => [
    ours.depth,
    ...[theirs.accuracy, ours.accuracy, gaps[at]].map((value) => value.toFixed(2)),
  ]),
);
const [largestGap, allowed] = [Math.max(...gaps.map(Math.abs)), 1.5];
lesson.claim(
  largestGap <= allowed,
  `The course's forests split by entropy, and ours by ${criterion}. The largest gap is ${largestGap.toFixed(2)} points.`,
  `That is within ${allowed} points at every depth, and the course's figures rest on one seed.`,
);

export default lesson.finish();
