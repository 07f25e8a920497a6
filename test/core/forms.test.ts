import { describe, expect, test } from "vitest";
import * as moot from "../../src/index.ts";

const cells = Array.from({ length: 40 }, (_, row) => [(row * 7) % 40, (row * 11) % 13]);
const y = cells.map(([a]) => a > 18);
const neighbors = moot.kNeighborsClassifier({ nNeighbors: 3 });

describe("rows cut from one Buffer", () => {
  const cut = () => {
    const bytes = Buffer.from(cells.flat());
    return { bytes, X: cells.map((_, row) => bytes.subarray(2 * row, 2 * row + 2)) };
  };

  test("are not shuffled in place", () => {
    const { bytes, X } = cut();
    const model = neighbors.fit(
      [
        [0, 0],
        [10, 9],
        [15, 3],
        [22, 3],
        [30, 9],
        [39, 0],
      ],
      [false, false, false, true, true, true],
    );
    expect(moot.permutationImportance(model, X, y)).toEqual(
      moot.permutationImportance(model, cells, y),
    );
    expect([...bytes]).toEqual(cells.flat());
  });

  test("may be overwritten once fitAsync has returned", async () => {
    const { bytes, X } = cut();
    const estimator = { fit: (rows, labels) => neighbors.fit(rows, labels) };
    const learner = moot.baggingClassifier({ estimator, nEstimators: 3 });
    const fitting = moot.fitAsync(learner, X, y, { onProgress: () => bytes.fill(0) });
    bytes.fill(0);
    expect((await fitting).predictProba(cells)).toEqual(learner.fit(cells, y).predictProba(cells));
  });

  test("are copied when they are an option", () => {
    const weights = Buffer.from([1, 3]);
    const learner = moot.votingClassifier({ estimators: [neighbors, neighbors], weights });
    weights.fill(9);
    expect(learner.fit(cells, y).weights).toEqual([1, 3]);
  });
});

describe("records with getters", () => {
  class Point {
    #a;
    constructor([a, b]) {
      this.#a = a;
      this.b = b;
    }
    get a() {
      return this.#a;
    }
    get pair() {
      return [this.a, this.b];
    }
  }
  const points = cells.map((row) => new Point(row));
  const records = cells.map(([a, b]) => ({ b, a }));

  test("train as plain records do", () => {
    expect(moot.serialize(neighbors.fit(points, y))).toEqual(
      moot.serialize(neighbors.fit(records, y)),
    );
  });

  test("are shuffled as plain records are", () => {
    const model = neighbors.fit(records.slice(20), y.slice(20));
    const importance = (X) => moot.permutationImportance(model, X.slice(0, 20), y.slice(0, 20));
    expect(importance(points)).toEqual(importance(records));
  });

  test("are stored by an active learner", () => {
    const learner = moot.activeLearner({ estimator: moot.randomForestClassifier(), pool: points });
    learner.teach([1, 4], [y[1], y[4]]);
    expect(learner.labelled.X).toEqual([records[1], records[4]]);
  });
});

describe("sparse records", () => {
  const WIDTH = 200;
  const sparse = Array.from({ length: 300 }, (_, row) => ({
    always: row % 2,
    [`k${row % WIDTH}`]: row,
    [`k${(row * 7 + 1) % WIDTH}`]: -row,
  }));
  const targets = sparse.map((_, row) => row % 17);
  const model = moot.ridgeRegression().fit(sparse, targets);
  const toRow = (record) => model.columns.map(({ name }) => record[name]);

  test("read as full rows with gaps, also beside full records", () => {
    const full = Object.fromEntries(model.columns.map(({ name }, at) => [name, at]));
    const mixed = [sparse[0], full, full, sparse[1], { ...sparse[2], other: [] }];
    const fromRows = moot.ridgeRegression().fit(sparse.map(toRow), targets);
    expect(model.predict(mixed)).toEqual(fromRows.predict(mixed.map(toRow)));
    expect(() => model.predict([{ k1: 1 }])).toThrow(/no key "always"/);
  });

  test("are not asked for the keys that they lack", () => {
    let reads = 0;
    const get = (record, key) => (reads++, record[key]);
    moot.decisionTreeRegressor({ maxDepth: 1 }).fit(
      sparse.map((record) => new Proxy(record, { get })),
      targets,
    );
    expect(reads).toBeLessThan(10 * sparse.length);
  });

  test("leave a key optional in a bag that happens to have it throughout, after one fit", () => {
    let fits = 0;
    const estimator = {
      fit: (X, labels) => (fits++, moot.decisionTreeClassifier().fit(X, labels)),
    };
    const X = [{ a: 1, b: 1 }, { a: 2, b: 2 }, { a: 3, b: 3 }, { a: 4 }];
    const bagged = moot.baggingClassifier({ estimator, nEstimators: 20 }).fit(X, [0, 0, 1, 1]);
    expect([bagged.predict([{ a: 4 }]), fits]).toEqual([[1], 20]);
  });
});

test.each([
  [() => moot.randomForestClassifier({ maxDepth: -1 }), { code: "badOption", option: "maxDepth" }],
  [() => moot.randomForestClassifier({ depth: 1 }), { code: "unknownOption", option: "depth" }],
  [() => neighbors.fit([{ a: 1 }, { a: [] }], [0, 1]), { code: "wrongType", row: 1, column: "a" }],
  [() => neighbors.fit([[1, Infinity]], [0]), { code: "badValue", row: 0, column: 1 }],
  [() => neighbors.fit([[1], [2]], [0, null]), { code: "badTarget", row: 1 }],
  [
    () => neighbors.fit([{ a: 1 }], [0]).predict([{ b: 1 }]),
    { code: "missingColumn", row: 0, column: "a" },
  ],
  [
    () =>
      moot
        .committee([{ a: 1 }, { b: 1 }].map((row) => neighbors.fit([row], [0])))
        .predict([{ a: 1 }]),
    { code: "missingColumn", row: 0, column: "b" },
  ],
])("error %# carries its details", (call, details) => {
  expect(call).toThrow(expect.objectContaining(details));
});
