import { join } from "node:path";
import { buildSync } from "esbuild";
import type { Command } from "./exchange.ts";

// Two levels up both from this file and from its bundle in build/bench.
export const root = join(import.meta.dirname, "../..");

/**
 * Compiles one of `programs/` and returns the command that runs it in plain Node. Under tsx, the
 * process and each of its workers would also pay for starting a TypeScript loader.
 */
export function nodeProgram(name: string): Command {
  const outfile = join(root, "build/bench/programs", `${name}.js`);
  const entryPoints = [join(root, "bench/speed/programs", `${name}.ts`)];
  buildSync({
    entryPoints,
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    external: ["treemoot"],
  });
  return [process.execPath, "--expose-gc", outfile];
}
