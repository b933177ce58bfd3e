import { SingleBar } from "cli-progress";

/** It draws only on a terminal. */
export function episodeBar(): SingleBar {
  const format = "{bar} {value}/{total} episodes, {eta_formatted} left";
  return new SingleBar({ format, stream: process.stderr, clearOnComplete: true, linewrap: true, etaBuffer: 100 });
}
