/**
 * A built-in module of Node, or `undefined` in a browser. Asking for it at run time, not with an
 * import, leaves a bundler nothing to resolve.
 */
export const nodeModule = ((name: string) =>
  globalThis.process?.getBuiltinModule?.(name)) as NodeModules;

interface NodeModules {
  (name: "node:worker_threads"): typeof import("node:worker_threads") | undefined;
  (name: "node:timers"): typeof import("node:timers") | undefined;
  (name: "node:os"): typeof import("node:os") | undefined;
}

export function processorCount(): number {
  return (
    nodeModule("node:os")?.availableParallelism() ?? globalThis.navigator?.hardwareConcurrency ?? 1
  );
}

/** Browsers share memory only in pages that are cross-origin isolated. */
export function canShareMemory(): boolean {
  return typeof SharedArrayBuffer === "function" && globalThis.crossOriginIsolated !== false;
}

export function allocateShared(bytes: number): SharedArrayBuffer {
  return new SharedArrayBuffer(bytes);
}

/** Lets timers, input and messages run. `setTimeout` would not do: hidden tabs throttle it. */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => {
    const timers = nodeModule("node:timers");
    if (timers) {
      timers.setImmediate(resolve);
      return;
    }
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
