import { expect, test } from "vitest";
import { deriveSeed, Random } from "../../src/core/random.ts";
import * as tm from "../../src/index.ts";

const X = Array.from({ length: 200 }, (_, row) => [row]);
const y = X.map(([row]) => row % 2 === 0);

/** A learner that is right on each row with chance `skill`, whatever it trains on. */
function guesser(skill, seed) {
  const random = new Random(seed);
  const calls = y.map((truth) => (random.uniform() < skill ? truth : !truth));
  const predict = (rows) => rows.map(([row]) => calls[row]);
  return { fit: () => ({ classes: [false, true], predict }) };
}

/** In 40 comparisons of guessers with these `skills`, how often the verdicts pass `isCounted`. */
function countRuns(skills, isCounted) {
  return Array.from({ length: 40 }, (_, seed) => {
    const learners = skills.map((skill, at) => guesser(skill, deriveSeed(seed, at)));
    const { entries } = tm.compareCombiners({ ...learners }, X, y, { seed });
    return entries.map(({ clearlyWorse }) => clearlyWorse);
  }).filter(isCounted).length;
}

test("among equals, hardly any is called clearly worse", () => {
  expect(countRuns(new Array(8).fill(0.8), (flags) => flags.includes(true))).toBeLessThanOrEqual(2);
});

test("with five folds and many entries, a plain loser is called clearly worse", () => {
  const skills = [0.6, ...new Array(11).fill(0.88)];
  expect(countRuns(skills, ([loser]) => loser)).toBeGreaterThanOrEqual(36);
});

test("one row's lead in every fold is no certain win", () => {
  const wrongOn = (isWrong) => ({
    fit: () => ({ predict: (rows) => rows.map(([row]) => y[row] !== isWrong(row)) }),
  });
  const folds = tm.kFold({ shuffle: false });
  const learners = { perfect: wrongOn(() => false), near: wrongOn((row) => row % 40 === 0) };
  const [, near] = tm.compareCombiners(learners, X, y, { folds }).entries;
  expect(new Set(near.scores).size).toBe(1);
  expect(near.clearlyWorse).toBe(false);
  expect(near.high).toBeGreaterThan(near.low);
});

test("a learner that makes a committee on some folds only is refused, not mispaired", () => {
  const choices = [tm.decisionTreeClassifier(), tm.randomForestClassifier({ nEstimators: 2 })];
  let fits = 0;
  const picky = { fit: (rows, targets) => choices[fits++ % 2].fit(rows, targets) };
  expect(() => tm.compareCombiners({ picky }, X, y)).toThrow(
    /"picky" made a committee .* some folds/,
  );
});

test("a huge and erratic error is clearly worse", () => {
  const amounts = X.map(([row]) => Math.sin(row));
  const offBy = (error) => ({
    fit: () => ({ predict: (rows) => rows.map(([row]) => amounts[row] + error(row)) }),
  });
  const learners = { near: offBy(() => 0.1), wild: offBy((row) => (row === 7 ? 1000 : 1)) };
  const [, wild] = tm.compareCombiners(learners, X, amounts, { task: "regression" }).entries;
  expect(wild.difference.pValue).toBeGreaterThan(0.3);
  expect(wild.adjustedP).toBeLessThan(0.001);
  expect(wild.clearlyWorse).toBe(true);
});

test("means that differ by rounding alone are a tie, which the first entry leads", () => {
  const rightOn = (counts) => ({
    fit: () => ({
      predict: (rows) => rows.map(([row]) => y[row] === row % 10 < counts[Math.floor(row / 10)]),
    }),
  });
  const block = (start) => Array.from({ length: 10 }, (_, at) => start + at);
  const folds = [0, 10, 20].map((start) => ({ train: block(100), test: block(start) }));
  expect(0.1 + 0.2 + 0.3).toBeGreaterThan(0.3 + 0.2 + 0.1);
  const learners = { first: rightOn([3, 2, 1]), second: rightOn([1, 2, 3]) };
  const { best, entries } = tm.compareCombiners(learners, X, y, { folds });
  expect([best.ensemble, entries[1].difference.mean]).toEqual(["first", 0]);
});
