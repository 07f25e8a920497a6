import { crc32 } from "node:zlib";
import { describe, expect, test } from "vitest";
import { Random } from "../../src/core/random.ts";
import { deserialize, serialize, TreemootError } from "../../src/index.ts";
import { ByteWriter } from "../../src/persistence/byte-writer.ts";
import { seal, unseal } from "../../src/persistence/container.ts";
import { fitOn, learners, messyData } from "./models.ts";

const bytes = serialize(fitOn(learners.tree));
const rows = messyData(8, 3).X;

/** What `action` throws, which must be one of our errors. */
function refusal(action: () => unknown): string | undefined {
  try {
    action();
    return undefined;
  } catch (error) {
    if (error instanceof TreemootError) return error.message;
    throw error;
  }
}

test("the file ends with the standard CRC-32 of the rest", () => {
  expect(Buffer.from(bytes).readUInt32LE(bytes.length - 4)).toBe(crc32(bytes.subarray(0, -4)));
});

test("every truncation and every changed byte is refused", () => {
  for (let at = 0; at < bytes.length; at++) {
    expect(refusal(() => deserialize(bytes.subarray(0, at)))).toMatch(/truncated/);
    const changed = bytes.with(at, bytes[at] ^ (1 << (at % 8)));
    expect(refusal(() => deserialize(changed))).toMatch(/damaged|newer|not a treemoot model/);
  }
});

test("other input is refused by name", () => {
  expect(() => deserialize(bytes.with(8, 3))).toThrow(/version 3, which is newer/);
  expect(() => deserialize(Buffer.from("a,b\n1,2\n"))).toThrow(/not a treemoot model/);
  expect(() => deserialize(Buffer.concat([bytes, Buffer.of(0)]))).toThrow(/damaged/);
  expect(() => deserialize("model.moot" as any)).toThrow(/Uint8Array.*"model.moot"/);
});

describe("with a correct checksum", () => {
  const header = {
    classes: [["a", "b"], ["a"], []],
    schemas: [[[null, null, true]]],
    scalings: [],
    values: ["average"],
  };
  function load(counts: number[], changes = {}) {
    const body = new ByteWriter();
    for (const count of counts) body.count(count);
    return deserialize(
      seal({ header: JSON.stringify({ ...header, ...changes }), body: body.finish(), version: 1 }),
    );
  }
  // Spelt out from docs/model-format.md.
  const tree = (classes = 0) => [0, classes, 1, 0, 0];
  const leaf = (label = 0) => [8, 1, 1, label];
  const committee = (size: number, classes = 0) => [1, classes, 1, 0, 0, size];

  test("a file written from the format's description loads", () => {
    expect(load([...committee(1), ...tree(), ...leaf(1)]).predict([[0]])).toEqual(["b"]);
  });

  test.each([
    ["kinds", [99, 0, 1]],
    ["leaves", [...tree(), ...leaf(2)]],
    ["leaves", [...tree(), 8, 2, 2, 0, 1, 0, 1]],
    ["splits", [...tree(), 8 * 5 + 2]],
    ["splits", [...tree(), 4, 1, 0]],
    ["criteria", [...tree(2), ...leaf()]],
    ["lengths", [...tree(), ...leaf(), 0]],
    ["lengths", committee(2 ** 32 - 1)],
    ["members", committee(0)],
    ["members' classes", [...committee(1, 1), ...tree(), ...leaf()]],
  ])("a fault in its %s is named", (part, counts) => {
    expect(() => load(counts)).toThrow(`inconsistent in its ${part}.`);
  });

  test("a fault in the header is located", () => {
    expect(() => load([], { classes: [["b", "a"]] })).toThrow(/header, at classes.0/);
  });

  test("endless nesting is refused", () => {
    expect(() => load(Array(50_000).fill(committee(1)).flat())).toThrow(/more than 100 deep/);
  });

  test("a small file cannot ask for members × classes of memory", () => {
    const labels = Array.from({ length: 10_000 }, (_, label) => label);
    const inner = Array(1000).fill([...committee(1), ...tree(), ...leaf()]);
    const counts = [...committee(inner.length), ...inner.flat()];
    expect(() => load(counts, { classes: [labels] })).toThrow(/far more members × classes/);
  });

  test.each(Object.keys(learners))("a mutated %s is refused, or is a working model", (name) => {
    const { header, body } = unseal(serialize(fitOn(learners[name], messyData(30))));
    const random = new Random(name.length);
    const pick = (items) => items[random.below(items.length)];
    const mutateBody = () => {
      const mutant = [...body];
      const patch = pick([
        [],
        [random.below(9)],
        [random.below(256)],
        [255, 255, 255, 255, 15],
        [248, 127],
      ]);
      mutant.splice(random.below(body.length), pick([0, patch.length, patch.length, 1]), ...patch);
      return { header, body: Uint8Array.from(mutant) };
    };
    const mutateHeader = () => {
      const { index, 0: token } = pick([...header.matchAll(/"[^"]*"|[\w.+-]+|\[[^[\]]*\]/g)]);
      const patch = pick(["null", "-1", "1e999", "0", '"z"', "[]", "{}", "true", "[[]]"]);
      return { header: header.slice(0, index) + patch + header.slice(index + token.length), body };
    };
    let refused = 0;
    for (let round = 0; round < Number(process.env.FUZZ_ROUNDS ?? 100); round++) {
      const mutant = seal(round % 4 === 0 ? mutateHeader() : mutateBody());
      let model;
      if (refusal(() => (model = deserialize(mutant)))) {
        refused++;
        continue;
      }
      expect(refusal(() => deserialize(serialize(model)).nodes?.())).toBeUndefined();
      // A changed column name or category is a fair reason to refuse the rows.
      const complaint = refusal(() => {
        const isSound = (value) =>
          model.task === "regression" ? typeof value === "number" : model.classes.includes(value);
        expect(model.predict(rows).every(isSound)).toBe(true);
      });
      if (complaint) expect(complaint).toMatch(/\bX\b/);
    }
    expect(refused).toBeGreaterThan(10);
  });
});
