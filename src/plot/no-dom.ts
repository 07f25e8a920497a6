import { TreemootError } from "../core/errors.ts";

/** Takes the place of dom.ts in a bundle for browsers, where only a worker lacks a document. */
export function emptyDocument(): never {
  throw new TreemootError("Charts need a page, or Node.");
}
