import { Gunzip, gzipSync } from "fflate";
import { isPlainObject } from "../core/config.js";
import { InputError, quote } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import { checkSize, jsonByLine, openingOf, parseJson } from "../core/stored-json.js";
import { checkReplay, REPLAY_FORMAT, type Replay } from "./replay.js";
import { isPage, replayFileIn } from "./replay-page.js";

const GZIP_MAGIC = [0x1f, 0x8b];

/** Gzip expands at most about a thousandfold, so a piece of this size cannot go far past the limit. */
const PACKED_PIECE_BYTES = 2048;

/** A replay as JSON with one top-level key a line, so that its first lines say what it is. */
export function encodeReplay(replay: Replay, options: { readonly gzip?: boolean } = {}): Uint8Array {
  if (!isPlainObject(replay) || replay.format !== REPLAY_FORMAT) {
    throw new InputError(`Give the "replay" of an episode that was run with record: true, not ${quote(replay)}.`);
  }
  const bytes = new TextEncoder().encode(jsonByLine(replay));
  return options.gzip ? gzipSync(bytes, { mtime: 0 }) : bytes;
}

/** Gives nothing if there are more bytes than `limit`, and throws if they are damaged. */
export type Unzip = (packed: Uint8Array, limit: number) => Uint8Array | undefined;

export const unzipAnywhere: Unzip = (packed, limit) => {
  const pieces: Uint8Array[] = [];
  let size = 0;
  const gunzip = new Gunzip((piece) => {
    size += piece.length;
    pieces.push(piece);
  });
  for (let start = 0; start < packed.length; start += PACKED_PIECE_BYTES) {
    const end = start + PACKED_PIECE_BYTES;
    gunzip.push(packed.subarray(start, end), end >= packed.length);
    if (size > limit) return undefined;
  }
  const whole = new Uint8Array(size);
  let offset = 0;
  for (const piece of pieces) {
    whole.set(piece, offset);
    offset += piece.length;
  }
  return whole;
};

function unpacked(unzip: Unzip, bytes: Uint8Array): Uint8Array {
  if (!GZIP_MAGIC.every((byte, at) => bytes[at] === byte)) return bytes;
  try {
    const whole = unzip(bytes, LIMITS.replayUnpackedBytes);
    if (whole !== undefined) return whole;
  } catch (cause) {
    throw new InputError("The replay is damaged or cut short: it cannot be unzipped.", { cause });
  }
  throw new InputError(`The replay unzips to more than the limit of ${LIMITS.replayUnpackedBytes} bytes.`);
}

export function decodeReplayWith(unzip: Unzip, bytes: Uint8Array): Replay {
  if (!(bytes instanceof Uint8Array)) throw new InputError("Give the bytes of a replay file as a Uint8Array.");
  checkSize("replay", bytes, LIMITS.replayFileBytes);
  const file = unpacked(unzip, bytes);
  const json = isPage(openingOf(file)) ? unpacked(unzip, replayFileIn(new TextDecoder().decode(file))) : file;
  return checkReplay(parseJson("replay", json));
}

/** Reads the bytes of a replay file, which may be gzipped or an exported page, and checks its form. */
export function decodeReplay(bytes: Uint8Array): Replay {
  return decodeReplayWith(unzipAnywhere, bytes);
}
