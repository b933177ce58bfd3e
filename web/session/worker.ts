import { findView } from "../games/registry.js";
import type { Connection, Report, Request } from "./protocol.js";
import { serve } from "./serve.js";

/** The app is one script, which the worker runs too. In the worker, the entry point calls this. */
export function runAsWorker(): void {
  const take = serve(
    (game) => findView(game).createEventLogger,
    (report) => postMessage(report),
  );
  addEventListener("message", ({ data }: MessageEvent<Request>) => take(data));
}

/** Starts a worker from the address of the app's own script. */
export function connectToWorker(script: string): Connection {
  const worker = new Worker(script);
  const connection: Connection = {
    onReport() {},
    request: (request) => worker.postMessage(request),
    close: () => worker.terminate(),
  };
  worker.addEventListener("message", ({ data }: MessageEvent<Report>) => connection.onReport(data));
  worker.addEventListener("error", () =>
    connection.onReport({ type: "failed", message: "The game's worker stopped. Reload the page." }),
  );
  return connection;
}
