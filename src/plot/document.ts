import { emptyDocument } from "#dom";

/** The page's document, or in Node a fresh one. */
export function drawingDocument(): Document {
  return globalThis.document ?? emptyDocument();
}
