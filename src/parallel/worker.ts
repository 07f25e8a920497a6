// The entry point of a worker thread, in Node and in browsers.
import { type Fit, trainFit } from "../core/batch.ts";
import type { Dataset } from "../core/data/dataset.ts";
import { finish } from "../core/training.ts";
import { erasePinned } from "../trees/pinned.ts";
import { fromBlueprint } from "./blueprint.ts";
import type { FitResult, Order, PostedFit, Report } from "./messages.ts";
import { nodeModule } from "./platform.ts";
import { receiveData } from "./posted-data.ts";
import { postModel } from "./posted-model.ts";

interface Port {
  postMessage(report: Report): void;
  addEventListener(type: "message", listener: (event: { data: Order }) => void): void;
}

/** What the job in hand has sent so far. */
let job: { data: Dataset; fit?: Fit } | undefined;

function train({ setup, member }: PostedFit): FitResult | null {
  if (!job) return null;
  const { data } = job;
  if (setup) job.fit = { learner: fromBlueprint(setup.blueprint), sample: setup.sample };
  const start = performance.now();
  try {
    const model = postModel(finish(trainFit(data, { ...(job.fit as Fit), member })), data);
    return { model, seconds: (performance.now() - start) / 1000 };
  } catch {
    // Posting an error would lose its class and fields. The calling thread meets it for itself.
    return null;
  }
}

const port = (nodeModule("node:worker_threads")?.parentPort ?? globalThis) as unknown as Port;
port.addEventListener("message", ({ data: order }) => {
  if (order === "forget") {
    job = undefined;
    erasePinned();
    return;
  }
  if (order.data) job = { data: receiveData(order.data) };
  port.postMessage({ kind: "trained", results: order.fits.map(train) });
});
port.postMessage({ kind: "ready" });
