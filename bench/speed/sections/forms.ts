// What the forms that users bring cost, against rows of clean numbers.
import { asRecords, withGaps, withLevels } from "../forms.ts";
import { forestJob, type Job, type Measurement } from "../job.ts";
import { secondsOf } from "../race.ts";
import type { Section } from "../section.ts";
import { DENSE, describe } from "../workloads.ts";

type Change = (X: number[][], trainX: number[][]) => object[];

/** Each form has a twin of clean numbers that holds about as much to learn from. */
const FORMS: Record<string, [clean: Change, messy: Change]> = {
  "missing values": [
    (X) => withGaps(X, (row, column) => X[(row + 1) % X.length][column]),
    (X) => withGaps(X, () => null),
  ],
  categories: [
    (X, trainX) => withLevels(X, trainX, (level) => level),
    (X, trainX) => withLevels(X, trainX, (level) => `level ${level}`),
  ],
  records: [(X) => X, asRecords],
};

export const forms: Section = {
  name: "forms",
  title: "Missing values, categories and records",
  method:
    "A forest's time on each form, over its time on the same problem as clean numbers. Missing " +
    "values: 5% of the cells are null, against the same cells filled from another row. " +
    "Categories: every second column is cut into 8 levels, given as strings against numbers.",
  async *run(bench) {
    for (const workload of bench.workloads(DENSE)) {
      const { name, task, train, test } = workload;
      const members = bench.members(train.y.length >= 20_000 ? 25 : 100);
      const job: Job = { ...forestJob(workload, members), predict: "batch" };
      for (const [form, changes] of Object.entries(FORMS)) {
        const results: Measurement[] = [];
        for (const [twin, change] of changes.entries()) {
          const [learnt, asked] = [train, test].map(({ X, y }) => ({ X: change(X, train.X), y }));
          const changed = { name: `${name} ${form} ${twin}`, task, train: learnt, test: asked };
          results.push(await bench.ours(changed, job));
        }
        const [clean, messy] = results;
        yield {
          Data: describe(workload),
          Form: form,
          Fit: secondsOf(messy, "fit") / secondsOf(clean, "fit"),
          Predict: secondsOf(messy, "predict") / secondsOf(clean, "predict"),
        };
      }
    }
  },
};
