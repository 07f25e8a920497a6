// Shapes of data on which a tree engine can suddenly become slow.
import { forestJob } from "../job.ts";
import { onedal, sklearn } from "../peers.ts";
import { race } from "../race.ts";
import type { Section } from "../section.ts";
import { clusters, split, twoClasses, type Workload } from "../workloads.ts";

function* shapes(): Generator<Workload> {
  const task = "classification";
  yield split("10,000 columns", task, twoClasses(1000, 10_000), 500);
  yield split("1,000 classes", task, clusters(6000, 20, 1000, 100), 5000);

  const { X, y } = twoClasses(25_000, 20);
  const plain = split("plain, for comparison", task, { X, y }, 20_000);
  yield plain;

  const order = [...plain.train.y.keys()].sort((a, b) => y[a] - y[b] || X[a][0] - X[b][0]);
  const train = { X: order.map((row) => X[row]), y: order.map((row) => y[row]) };
  yield { ...plain, name: "rows sorted by class and input", train };

  const mostlyZero = X.map((row) => row.map((value) => (Math.abs(value) < 1.5 ? 0 : value)));
  yield split("heavy ties: 87% zeros", task, { X: mostlyZero, y }, 20_000);
  yield split("heavy ties: two values", task, { X: X.map((row) => row.map(Math.sign)), y }, 20_000);
  yield split("2 columns", task, { X: X.map((row) => row.slice(0, 2)), y }, 20_000);
}

/** Classes alternate along the one input, so each split peels off a single row. */
function chain(rows: number): Workload {
  const y = Array.from({ length: rows }, (_, row) => row % 2);
  const train = { X: y.map((_, row) => [row]), y };
  const test = { X: y.map((_, row) => [row + 0.25]), y };
  return { name: "one tree as deep as its rows", task: "classification", train, test };
}

export const cliffs: Section = {
  name: "cliffs",
  title: "Cliffs",
  method: "Fit time on awkward synthetic data.",
  async *run(bench) {
    for (const workload of shapes()) {
      const job = forestJob(workload, bench.members(20));
      yield race(bench, { workload, job, against: [onedal, sklearn] });
    }
    const job = { learner: "tree", members: 1 } as const;
    yield race(bench, { workload: chain(10_000), job, against: [sklearn] });
  },
};
