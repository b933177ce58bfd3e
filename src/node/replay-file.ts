import { gunzipSync } from "node:zlib";
import type { Replay } from "../runtime/replay.js";
import { decodeReplayWith, type Unzip, unzipAnywhere } from "../runtime/replay-bytes.js";

/** Several times as fast as the one that browsers use. */
const unzip: Unzip = (packed, limit) => {
  try {
    return gunzipSync(packed, { maxOutputLength: limit, chunkSize: 1 << 20 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE") return undefined;
    // Node minds bytes after the end, such as a line end, and a replay must open here if it does in a browser.
    return unzipAnywhere(packed, limit);
  }
};

/** Reads the bytes of a replay file, which may be gzipped or an exported page, and checks its form. */
export function decodeReplay(bytes: Uint8Array): Replay {
  return decodeReplayWith(unzip, bytes);
}
