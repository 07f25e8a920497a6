import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "#dom": `${import.meta.dirname}/src/plot/dom.ts` } },
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/browser/**", "test/package/**", "test/docs/**"],
    setupFiles: ["test/setup.ts"],
    // The library keeps no state between calls, so test files can share one warmed-up copy of it.
    isolate: false,
    // By default one core is left idle, which on a small machine is half of them.
    maxWorkers: "100%",
    testTimeout: 60_000,
  },
});
