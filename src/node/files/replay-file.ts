import { gunzipSync } from "node:zlib";
import { InputError, within } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { openingOf } from "../../core/stored-json.js";
import type { Replay } from "../../runtime/replay.js";
import { decodeReplayWith, isZipped, type Unzip, unzipAnywhere, unzipsTooFar } from "../../runtime/replay-bytes.js";
import { isPage } from "../../runtime/replay-page.js";
import { openingIfOver, readBytes } from "./files.js";

/** A gzip file ends with the size that it unzips to. */
const SIZE_BYTES = 4;

/** Only a replay as Marchland writes it may pass the usual size. This spares reading any other file to its end. */
function opensAsWritten(bytes: Uint8Array): boolean {
  return /^\{\r?\n"/.test(openingOf(bytes));
}

function isLongReplay(packed: Uint8Array): boolean {
  const size = Buffer.from(packed.subarray(-SIZE_BYTES)).readUInt32LE();
  if (size <= LIMITS.replayRestBytes || size > LIMITS.replayFileBytes) return false;
  const [first] = unzipAnywhere(packed);
  return opensAsWritten(first);
}

/** Several times as fast as the one that browsers use, but it makes one piece, so it is for the usual sizes alone. */
const unzip: Unzip = (packed) => {
  try {
    if (isLongReplay(packed)) return unzipAnywhere(packed);
    return [gunzipSync(packed, { maxOutputLength: LIMITS.replayRestBytes, chunkSize: 1 << 20 })];
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE") throw unzipsTooFar();
    // Node minds bytes after the end, such as a line end, and a replay must open here if it does in a browser.
    return unzipAnywhere(packed);
  }
};

/** By its first bytes, since a replay may have been saved under any name. */
function refuseFilm(bytes: Uint8Array): void {
  if (!(bytes instanceof Uint8Array) || !/^(GIF8[79]a|\0.{3}ftyp)/s.test(openingOf(bytes))) return;
  throw new InputError(
    "This is a film, which holds pictures and no actions. Open it in a video player or a browser. A replay is saved as .json, .json.gz or .html.",
  );
}

/** Reads the bytes of a replay file, which may be gzipped or an exported page, and checks its form. */
export function decodeReplay(bytes: Uint8Array): Replay {
  refuseFilm(bytes);
  return decodeReplayWith(unzip, bytes);
}

export function readReplay(path: string): Replay {
  const opening = openingIfOver(path, LIMITS.replayRestBytes);
  if (opening !== undefined) within(path, () => refuseFilm(opening));
  const mayBeLong = opening === undefined || isZipped(opening) || opensAsWritten(opening) || isPage(openingOf(opening));
  const bytes = readBytes(path, mayBeLong ? LIMITS.replayFileBytes : LIMITS.replayRestBytes);
  return within(path, () => decodeReplay(bytes));
}
