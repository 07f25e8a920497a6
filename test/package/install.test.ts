import { execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { build } from "esbuild";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

const checkout = join(import.meta.dirname, "../..");
const scratch = mkdtempSync(join(tmpdir(), "treemoot-install-"));

const INSTALL = ["install", "--prefer-offline", "--no-audit", "--no-fund"];
/** What consumer.mjs prints if all is well. */
const WELL = { isAccurate: true, outcome: "a worker trained", rows: [5, 5, 5], isDrawn: true };

function run(cwd: string, command: string, ...args: string[]): string {
  try {
    return execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" });
  } catch (cause: any) {
    throw new Error(`${cause.message}\n${cause.stdout}`, { cause });
  }
}

function pack(): string {
  const [{ filename }] = JSON.parse(
    run(checkout, "npm", "pack", "--json", "--pack-destination", scratch),
  );
  return join(scratch, filename);
}

/** A repository of the working tree's files, so that changes are tested before they are committed. */
function publishToGit(): string {
  const repository = join(scratch, "repository");
  const listed = run(
    checkout,
    "git",
    "ls-files",
    "-z",
    "--cached",
    "--others",
    "--exclude-standard",
  );
  for (const file of listed.split("\0")) {
    if (file && existsSync(join(checkout, file)))
      cpSync(join(checkout, file), join(repository, file));
  }
  const settings = ["user.name=test", "user.email=test@example.invalid", "commit.gpgSign=false"];
  run(repository, "git", "init");
  run(repository, "git", "add", ".");
  run(repository, "git", ...settings.flatMap((setting) => ["-c", setting]), "commit", "-m", "Test");
  return `git+${pathToFileURL(repository)}`;
}

afterAll(() => rmSync(scratch, { recursive: true, force: true }));

describe.each([
  ["tarball", pack],
  ["git", publishToGit],
])("installed from %s", (name, publish) => {
  const project = join(scratch, `${name} user`);
  const installed = join(project, "node_modules/treemoot");

  beforeAll(() => {
    mkdirSync(project);
    writeFileSync(join(project, "package.json"), "{}");
    for (const file of ["consumer.mjs", "consumer.mts", "consumer-jest.mjs"])
      cpSync(join(import.meta.dirname, file), join(project, file));
    cpSync(join(checkout, "test/io/fixtures"), project, { recursive: true });
    run(project, "npm", ...INSTALL, publish());
  });

  test("it holds the built code and the manual, and no sources or tests", () => {
    const folders = readdirSync(installed, { withFileTypes: true }).filter((entry) =>
      entry.isDirectory(),
    );
    expect(folders.map(({ name }) => name).filter((name) => name !== "node_modules")).toEqual([
      "data",
      "dist",
      "docs",
    ]);
  });

  test("it takes under 30 MB of disk, with its dependencies", () => {
    expect(parseInt(run(project, "du", "-sk", "node_modules")) * 1024).toBeLessThan(30e6);
  });

  /** Runs a program from a folder with no node_modules above it. */
  const runAlone = (folder: string, main = "main.mjs") =>
    JSON.parse(run(project, process.execPath, join(folder, main)));

  test("it runs, also where require cannot load an ES module, as before Node 22.12", () => {
    for (const flags of [[], ["--no-experimental-require-module"]])
      expect(JSON.parse(run(project, process.execPath, ...flags, "consumer.mjs"))).toEqual(WELL);
  });

  test("esbuild's bundle for Node runs with the worker's file beside it", async () => {
    const folder = join(scratch, `${name} esbuild`);
    await build({
      entryPoints: [join(project, "consumer.mjs")],
      bundle: true,
      format: "esm",
      platform: "node",
      outfile: join(folder, "main.mjs"),
    });
    cpSync(join(installed, "dist/parallel/worker.js"), join(folder, "worker.js"));
    expect(runAlone(folder)).toEqual(WELL);
  });

  describe.runIf(name === "tarball")("with a user's tools", () => {
    const tools = join(scratch, "tools");
    const tool = (path: string) => join(tools, "node_modules", path);
    beforeAll(() => {
      mkdirSync(tools);
      run(
        tools,
        "npm",
        ...INSTALL,
        "--prefix=.",
        "webpack@5",
        "jest@30",
        "jest-environment-jsdom@30",
      );
    });

    test("webpack's bundle for Node builds with no warning, and runs", async () => {
      const folder = join(scratch, "webpack");
      const stats: any = await promisify(createRequire(import.meta.url)(tool("webpack")))({
        mode: "production",
        target: "node",
        context: project,
        entry: "./consumer.mjs",
        optimization: { minimize: false },
        output: { path: folder, filename: "main.cjs" },
      });
      expect(stats.toString("errors-warnings")).toBe("webpack compiled successfully");
      expect(runAlone(folder, "main.cjs")).toEqual(WELL);
    });

    test.each(["node", "jsdom"])("Jest passes in %s", (environment) => {
      const jest = ["--experimental-vm-modules", tool("jest/bin/jest.js")];
      const config = JSON.stringify({
        testEnvironment: tool(`jest-environment-${environment}`),
        testMatch: ["**/consumer-jest.mjs"],
        transform: {},
      });
      const report = run(project, process.execPath, ...jest, "--json", "--config", config);
      expect(JSON.parse(report)).toMatchObject({ success: true, numPassedTests: 3 });
    });
  });

  test("it can be required from CommonJS", () => {
    expect(run(project, process.execPath, "-p", "typeof require('treemoot').fitAsync")).toBe(
      "function\n",
    );
  });

  const forNode = [
    "--lib",
    "es2023",
    "--types",
    "node",
    "--typeRoots",
    join(checkout, "node_modules/@types"),
  ];
  test.each([
    ["a page", []],
    ["Node", forNode],
  ])("its types compile strictly for %s", (_, libraries) => {
    const compiler = join(checkout, "node_modules/typescript/bin/tsc");
    const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2023"];
    expect(run(project, process.execPath, compiler, ...flags, ...libraries, "consumer.mts")).toBe(
      "",
    );
  });

  test("the command trains and predicts", () => {
    const treemoot = (...args: string[]) =>
      run(project, "npm", "exec", "--no", "--", "treemoot", ...args);
    const [train, test] = ["train", "test"].map((part) =>
      join(installed, `data/segment-${part}.csv`),
    );
    treemoot("train", train, "--out", "segment.moot");
    expect(readFileSync(join(project, "segment.moot"), "latin1")).toMatch(/^TREEMOOT/);
    const lines = treemoot("predict", "segment.moot", test).trimEnd().split("\n");
    expect(lines[0]).toContain("prediction");
    expect(lines).toHaveLength(1 + 810);
  });
});
