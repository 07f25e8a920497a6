// package.json makes this linkedom, and in a page's bundle no-dom.ts.
import { parseHTML } from "#dom";

/** The page's document, or in Node a fresh one. */
export function drawingDocument(): Document {
  return globalThis.document ?? parseHTML("<!doctype html><html></html>").document;
}
