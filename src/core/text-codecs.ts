/** `TextEncoder` and `TextDecoder`. Node's are asked for by name, as jsdom hides the global ones. */
export function textCodecs(): Pick<typeof globalThis, "TextEncoder" | "TextDecoder"> {
  return (
    (globalThis.process?.getBuiltinModule?.("node:util") as unknown as typeof globalThis) ??
    globalThis
  );
}
