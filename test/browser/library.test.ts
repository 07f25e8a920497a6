import { createHash } from "node:crypto";
import { cpSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build, createServer, preview } from "vite";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { adaBoostClassifier, randomForestClassifier, serialize } from "../../dist/index.js";
import { makeData } from "../helpers.ts";
import { launchChromium } from "./browsers.ts";

const POLICY = { "Content-Security-Policy": "default-src 'self'" };
const ISOLATION = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

const checkout = join(import.meta.dirname, "../..");
const root = realpathSync(mkdtempSync(join(tmpdir(), "treemoot-page-")));
const site = { root, configFile: false, logLevel: "warn" } as const;
const address = { host: "127.0.0.1", port: 0 };
const { X, labels } = makeData({ rows: 4000, columns: 10 });
const options = { nEstimators: 1000 };
let browser;
let digestFromNode: string;

beforeAll(async () => {
  // Copies, not links: Vite treats a linked package as the page's own source.
  const copy = (from: string, to: string) =>
    cpSync(join(checkout, from), join(root, to), { recursive: true });
  copy("test/browser/page", ".");
  for (const part of ["dist", "package.json"]) copy(part, `node_modules/treemoot/${part}`);
  for (const name of ["crc-32", "seedrandom", "valibot"])
    copy(`node_modules/${name}`, `node_modules/${name}`);
  await build(site);
  browser = await launchChromium();
  const bytes = serialize(randomForestClassifier(options).fit(X, labels));
  digestFromNode = createHash("sha256").update(bytes).digest("hex");
});

afterAll(async () => {
  await browser?.close();
  rmSync(root, { recursive: true, force: true });
});

async function open(mode: "built" | "dev", headers: Record<string, string>) {
  const server =
    mode === "built"
      ? await preview({ ...site, preview: { ...address, headers } })
      : await (await createServer({ ...site, server: { ...address, headers } })).listen();
  const page = await browser.newPage();
  onTestFinished(async () => {
    await page.close();
    await server.close();
  });
  await page.goto(server.resolvedUrls!.local[0]);
  await expect
    .poll(() => page.evaluate(() => "allowsEval" in window), { timeout: 30_000 })
    .toBe(true);
  return page;
}

/** Runs in the page. */
async function train({ X, labels, options, workers }) {
  const { fitAsync, randomForestClassifier, serialize } = (window as any).treemoot;
  const facts = { membersFromWorkers: 0, isShared: false };
  window.Worker = class extends Worker {
    constructor(url, settings) {
      super(url, settings);
      this.addEventListener(
        "message",
        ({ data }) => (facts.membersFromWorkers += data.results?.length ?? 0),
      );
    }
    override postMessage(order) {
      if (order.data)
        facts.isShared = !(order.data.tables[0][2].values.buffer instanceof ArrayBuffer);
      super.postMessage(order);
    }
  };
  const model = await fitAsync(randomForestClassifier(options), X, labels, { workers });
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", serialize(model)));
  const digest = Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return { ...facts, digest, allowsEval: (window as any).allowsEval };
}

test.each([
  ["built", false],
  ["built", true],
  ["dev", false],
  ["dev", true],
] as const)(
  "a %s page (isolated: %s) trains Node's forest on web workers, without eval",
  async (mode, isolated) => {
    const page = await open(mode, { ...POLICY, ...(isolated && ISOLATION) });
    const result = await page.evaluate(train, { X, labels, options, workers: 2 });
    expect(result).toMatchObject({
      isShared: isolated,
      digest: digestFromNode,
      allowsEval: false,
    });
    expect(result.membersFromWorkers).toBeGreaterThan(0);
    await expect.poll(() => page.workers().length, { timeout: 10_000 }).toBe(0);
  },
);

test("where the policy forbids workers, the page trains by itself unless workers were asked for", async () => {
  const page = await open("built", {
    "Content-Security-Policy": "default-src 'self'; worker-src 'none'",
  });
  const result = await page.evaluate(train, { X, labels, options, workers: undefined });
  expect(result).toMatchObject({ membersFromWorkers: 0, digest: digestFromNode });
  await expect(page.evaluate(train, { X, labels, options, workers: 2 })).rejects.toThrow(
    /a worker could not start/,
  );
});

test("a page loads models that were saved in Node", async () => {
  const page = await open("built", POLICY);
  const rows = X.slice(0, 200);
  const forest = randomForestClassifier({ nEstimators: 10, combinationSize: 2 }).fit(X, labels);
  const boosted = adaBoostClassifier().fit(X, labels);
  const answerInPage = (model, method: string) =>
    page.evaluate(
      ([bytes, method, rows]) => (window as any).treemoot.deserialize(bytes)[method](rows),
      [serialize(model), method, rows],
    );
  expect(await answerInPage(forest, "predictProba")).toEqual(forest.predictProba(rows));
  expect(await answerInPage(boosted, "predict")).toEqual(boosted.predict(rows));
});
