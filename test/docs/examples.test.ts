// The manual's examples are whole programs, checked against the built package.
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import ts from "typescript";
import { afterAll, beforeAll, expect, test } from "vitest";
import { twonorm } from "../../src/datasets/index.ts";
import { blocksOf, pages, root } from "./pages.ts";

const run = promisify(execFile);
// Inside the package, "treemoot" resolves through its own exports map.
const compiled = join(root, "build/doc-examples");
const scratch = mkdtempSync(join(tmpdir(), "treemoot-docs-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const examples = pages
  .flatMap(blocksOf)
  .filter(({ language }) => language === "ts" || language === "ts browser")
  .map((block) => ({
    ...block,
    stem: join(compiled, `${basename(block.page, ".md")}-${block.line}`),
  }));

let program: ts.Program;
beforeAll(() => {
  rmSync(compiled, { recursive: true, force: true });
  mkdirSync(compiled, { recursive: true });
  for (const { stem, code } of examples) writeFileSync(`${stem}.ts`, code);
  program = ts.createProgram(
    examples.map(({ stem }) => `${stem}.ts`),
    {
      strict: true,
      target: ts.ScriptTarget.ES2023,
      module: ts.ModuleKind.NodeNext,
      types: ["node"],
      verbatimModuleSyntax: true,
      skipLibCheck: true,
    },
  );
  program.emit();
});

test("every example compiles strictly", () => {
  expect(examples).not.toHaveLength(0);
  const host = ts.createCompilerHost(program.getCompilerOptions());
  expect(ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), host)).toBe("");
});

test.each(examples.filter(({ language }) => language === "ts"))(
  "the example at $page line $line runs",
  async ({ stem }) => {
    const cwd = mkdtempSync(join(scratch, "example-"));
    const { stderr } = await run(process.execPath, [`${stem}.js`], { cwd });
    expect(stderr).toBe("");
  },
);

test("the commands of the command-line page run, in order", async () => {
  const cwd = mkdtempSync(join(scratch, "commands-"));
  const { X, y } = twonorm({ rows: 120 });
  const loans = X.map(([income, debt], row) => `${income},${debt},${y[row] ? "yes" : "no"}`);
  writeFileSync(join(cwd, "loans.csv"), ["income,debt,repaid", ...loans].join("\n"));
  const rows = X.map((row, id) => [id, ...row.slice(2, 4)].join());
  const applications = ["id,income,debt", ...rows].join("\n");
  for (const name of ["new.csv", "unlabelled.csv"]) writeFileSync(join(cwd, name), applications);

  const commands = blocksOf("docs/command-line.md").filter(({ language }) => language === "sh");
  const script = ['treemoot() { "$NODE" "$MAIN" "$@"; }', ...commands.map(({ code }) => code)];
  const env = { ...process.env, NODE: process.execPath, MAIN: join(root, "dist/node/cli.js") };
  const { stdout } = await run("bash", ["-e", "-c", script.join("\n")], { cwd, env });
  expect(stdout).toContain("income");
});
