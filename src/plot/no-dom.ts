import { TreemootError } from "../core/errors.ts";

/** Takes linkedom's place in a bundle for browsers, where only a worker lacks a document. */
export function parseHTML(): never {
  throw new TreemootError("Charts need a page, or Node.");
}
