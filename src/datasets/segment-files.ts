/**
 * The text of the training file and the test file. The build puts the texts themselves in this
 * module's place, so that they go wherever a bundler takes the code.
 */
export function segmentFiles(): string[] {
  const { readFileSync } = process.getBuiltinModule("node:fs");
  return ["train", "test"].map((part) =>
    readFileSync(`${import.meta.dirname}/../../data/segment-${part}.csv`, "utf8"),
  );
}
