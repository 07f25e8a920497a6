import type { Order, Report } from "./messages.ts";
import { nodeModule } from "./platform.ts";

/** A worker thread in Node, or a web worker. */
export interface Thread {
  post(order: Order): void;
  stop(): unknown;
  /** Whether it keeps the process alive. A web worker never does. */
  setNeeded?(isNeeded: boolean): void;
}

export interface ThreadListener {
  onReport(report: Report): void;
  /** An error that the thread did not catch, or a script that it could not load. */
  onError(error: unknown): void;
  onExit(code: number): void;
}

export function startThread({ onReport, onError, onExit }: ThreadListener): Thread {
  const threads = nodeModule("node:worker_threads");
  if (threads) {
    // webpack copies the file that such an expression names. Vite has the one below.
    const script = new URL(/* @vite-ignore */ "./worker.js", import.meta.url);
    // The parent's flags are not passed on: some, such as --input-type, stop a worker from starting.
    const worker = new threads.Worker(script, { execArgv: [] });
    worker
      .on("message", onReport)
      .on("messageerror", onError)
      .on("error", onError)
      .on("exit", onExit);
    return {
      post: (order) => worker.postMessage(order),
      stop: () => worker.terminate(),
      setNeeded: (isNeeded) => (isNeeded ? worker.ref() : worker.unref()),
    };
  }
  // Bundlers recognise exactly this expression.
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => onReport(data);
  worker.onmessageerror = () => onError(new Error("its message could not be read"));
  worker.onerror = (event) => {
    event.preventDefault();
    onError(new Error(event.message ?? "its script could not be loaded"));
  };
  return { post: (order) => worker.postMessage(order), stop: () => worker.terminate() };
}
