// The snapshot of a room: four little-endian 32-bit words, a JSON index, then each table's state and action ids.
import { InputError } from "../../core/errors.js";
import { Hasher } from "../../core/hash.js";
import { History } from "./history.js";
import type { Table } from "./table.js";

/** "MLPY" */
const MAGIC = 0x59504c4d;
const FORMAT_VERSION = 1;

const enum Field {
  Magic,
  FormatVersion,
  Checksum,
  IndexBytes,
  Size,
}

interface Index {
  readonly controlled: readonly number[];
  readonly tables: readonly { seed: number; stateBytes: number; idBytes: number; targets: History["targets"] }[];
}

function checksum(words: Int32Array): number {
  return new Hasher().add(words, Field.IndexBytes).word();
}

export function saveTables(tables: readonly Table[], controlled: readonly number[]): Uint8Array {
  const states = tables.map(({ env }) => env.snapshot());
  const index: Index = {
    controlled,
    tables: tables.map(({ history: { seed, ids, targets } }, at) => ({
      seed,
      stateBytes: states[at].length,
      idBytes: ids.length,
      targets,
    })),
  };
  const parts = [Buffer.from(JSON.stringify(index)), ...tables.flatMap(({ history }, at) => [states[at], history.ids])];
  const words = new Int32Array(Field.Size + Math.ceil(parts.reduce((size, part) => size + part.length, 0) / 4));
  const bytes = new Uint8Array(words.buffer);
  let offset = Field.Size * 4;
  for (const part of parts) {
    bytes.set(part, offset);
    offset += part.length;
  }
  words[Field.Magic] = MAGIC;
  words[Field.FormatVersion] = FORMAT_VERSION;
  words[Field.IndexBytes] = parts[0].length;
  words[Field.Checksum] = checksum(words);
  return bytes;
}

/** `bytes` start a buffer. Tables share a config, so if any refuses its state the first does, and none has changed. */
export function loadTables(tables: readonly Table[], controlled: readonly number[], bytes: Uint8Array): void {
  const words = new Int32Array(bytes.buffer, 0, bytes.length >> 2);
  if (words[Field.Magic] !== MAGIC) {
    throw new InputError("These bytes are not a snapshot. Use what snapshot() returned in Python.");
  }
  if (words[Field.FormatVersion] > FORMAT_VERSION) {
    throw new InputError(
      `This snapshot has format version ${words[Field.FormatVersion]}. Upgrade Marchland to open it.`,
    );
  }
  if (bytes.length % 4 !== 0 || words[Field.Checksum] !== checksum(words)) {
    throw new InputError("This snapshot is damaged or cut short. Use another copy of it.");
  }
  let offset = Field.Size * 4;
  const take = (size: number): Uint8Array => {
    offset += size;
    return bytes.subarray(offset - size, offset);
  };
  const index: Index = JSON.parse(new TextDecoder().decode(take(words[Field.IndexBytes])));
  if (index.tables.length !== tables.length || index.controlled.join() !== controlled.join()) {
    throw new InputError(
      "This snapshot has another number of envs, or other agents for Python. Restore it where those are the same.",
    );
  }
  for (const [at, { seed, stateBytes, idBytes, targets }] of index.tables.entries()) {
    const table = tables[at];
    table.env.restore(take(stateBytes));
    table.history = new History(seed, table.env.agentCount, new Uint8Array(take(idBytes)), targets);
    table.previous = undefined;
  }
}
