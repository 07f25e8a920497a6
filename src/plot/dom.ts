// The build puts linkedom's one-file edition here. As a dependency it would install ten times as much.
import { parseHTML } from "linkedom/worker";

/** An empty page to draw on, where there is none. A bundle for browsers gets no-dom.ts instead. */
export function emptyDocument(): Document {
  return parseHTML("<!doctype html><html></html>").document;
}
