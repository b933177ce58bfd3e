import { Gunzip, gzipSync } from "fflate";
import { isPlainObject } from "../core/config.js";
import { InputError, quote } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import { checkReplay, REPLAY_FORMAT, type Replay } from "./replay.js";
import { isPage, replayFileIn } from "./replay-page.js";

const GZIP_MAGIC = [0x1f, 0x8b];

/** Gzip expands at most about a thousandfold, so a piece of this size cannot go far past the limit. */
const PACKED_PIECE_BYTES = 8192;

/** Room for several hundred thousand aimed actions. */
const MOST_VALUES = 5_000_000;

/** A replay as JSON with one top-level key a line, so that its first lines say what it is. */
export function encodeReplay(replay: Replay, options: { readonly gzip?: boolean } = {}): Uint8Array {
  if (!isPlainObject(replay) || replay.format !== REPLAY_FORMAT) {
    throw new InputError(`Give the "replay" of an episode that was run with record: true, not ${quote(replay)}.`);
  }
  const lines = Object.entries(replay).map(([key, value]) => `${JSON.stringify(key)}: ${JSON.stringify(value)}`);
  const bytes = new TextEncoder().encode(`{\n${lines.join(",\n")}\n}\n`);
  return options.gzip ? gzipSync(bytes, { mtime: 0 }) : bytes;
}

function unpack(packed: Uint8Array): string {
  const pieces: Uint8Array[] = [];
  let size = 0;
  const gunzip = new Gunzip((piece) => {
    size += piece.length;
    pieces.push(piece);
  });
  for (let start = 0; start < packed.length; start += PACKED_PIECE_BYTES) {
    const end = start + PACKED_PIECE_BYTES;
    try {
      gunzip.push(packed.subarray(start, end), end >= packed.length);
    } catch (cause) {
      throw new InputError("The replay is damaged or cut short: it cannot be unzipped.", { cause });
    }
    if (size > LIMITS.replayUnpackedBytes) {
      throw new InputError(`The replay unzips to more than the limit of ${LIMITS.replayUnpackedBytes} bytes.`);
    }
  }
  const decoder = new TextDecoder();
  return pieces.map((piece) => decoder.decode(piece, { stream: true })).join("");
}

/** Refuses deep or crowded JSON before the parser spends time and memory on it. */
function checkStructure(json: string): void {
  let depth = 0;
  let values = 0;
  let inString = false;
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '"') inString = !inString;
    else if (inString) at += character === "\\" ? 1 : 0;
    else if (character === "]" || character === "}") depth--;
    else if ((character === "[" || character === "{") && ++depth > LIMITS.nesting) {
      throw new InputError(`The replay nests deeper than the limit of ${LIMITS.nesting} levels.`);
    } else if (character === "," && ++values > MOST_VALUES) {
      throw new InputError(`The replay holds more than the limit of ${MOST_VALUES} values.`);
    }
  }
}

function parseJson(text: string): unknown {
  if (text.trim() === "") throw new InputError("The replay is empty.");
  if (!text.trimStart().startsWith("{"))
    throw new InputError("This is not a Marchland replay, which is a JSON object in UTF-8.");
  checkStructure(text);
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new InputError(`The replay is damaged or cut short: it is not valid JSON (${(cause as Error).message}).`, {
      cause,
    });
  }
}

/** Reads the bytes of a replay file, which may be gzipped or an exported page, and checks its form. */
export function decodeReplay(bytes: Uint8Array): Replay {
  if (!(bytes instanceof Uint8Array)) throw new InputError("Give the bytes of a replay file as a Uint8Array.");
  if (bytes.length > LIMITS.replayFileBytes) {
    throw new InputError(`The replay is larger than the limit of ${LIMITS.replayFileBytes} bytes.`);
  }
  const text = textOf(bytes);
  return checkReplay(parseJson(isPage(text) ? textOf(replayFileIn(text)) : text));
}

function textOf(bytes: Uint8Array): string {
  return GZIP_MAGIC.every((byte, at) => bytes[at] === byte) ? unpack(bytes) : new TextDecoder().decode(bytes);
}
