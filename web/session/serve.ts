import type { CreateEventLogger } from "./events.js";
import { Producer } from "./producer.js";
import type { Report, Request, Sources } from "./protocol.js";

/** Returns the function that takes a session's requests. They are carried out one after another. */
export function serve(
  loggersOf: (game: string) => CreateEventLogger,
  send: (report: Report) => void,
): (request: Request) => void {
  let producer: Producer | undefined;
  let sources: Sources = { trained: new Map() };
  let queue = Promise.resolve();
  const carryOut = async (request: Exclude<Request, { type: "cursor" }>): Promise<void> => {
    if (request.type === "step") return producer?.step(request.actions);
    if (request.type === "sources") {
      sources = request.sources;
      return;
    }
    producer = new Producer(request.setup, loggersOf(request.setup.game), sources, send);
    return producer.start(request.recording);
  };
  return (request) => {
    // The request in hand may be waiting for this one.
    if (request.type === "cursor") return producer?.moveCursor(request.tick);
    queue = queue
      .then(() => carryOut(request))
      .catch((error: Error) => (producer ? producer.fail(error) : send({ type: "failed", message: error.message })));
  };
}
