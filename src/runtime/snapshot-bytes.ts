// Every snapshot is little-endian 32-bit words: its kind, its version, a checksum of the rest, a tag, then its parts.
import { InputError, quote } from "../core/errors.js";
import { Hasher } from "../core/hash.js";

const FORMAT_VERSION = 1;

export const enum SnapshotKind {
  /** "MLSN": an env's or a batch's memory. The tag is a fingerprint of the config. */
  State = 0x4e534c4d,
  /** "MLPY": envs with the actions that led there. The tag is the size of an index, which is the first part. */
  History = 0x59504c4d,
  /** "MLSK": likewise, with the skills that were given at each tick. */
  Skills = 0x4b534c4d,
  /** "MLSC": a snapshot of any other kind, after the configs of episodes that have their own. The tag is the size of the configs. */
  Scenarios = 0x43534c4d,
  /** "MLTX": a text env's actions and answers. The tag is the size of an index, which is the first part. */
  Text = 0x58544c4d,
}

const enum Field {
  Kind,
  FormatVersion,
  Checksum,
  Tag,
  Size,
}

export function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

export function wordsIn(parts: readonly ArrayBufferView[]): number {
  return Math.ceil(parts.reduce((size, part) => size + part.byteLength, 0) / 4);
}

function checksum(words: Int32Array): number {
  return new Hasher().add(words, Field.Tag).word();
}

export function packSnapshot(kind: SnapshotKind, tag: number, parts: readonly ArrayBufferView[]): Uint8Array {
  const words = new Int32Array(Field.Size + wordsIn(parts));
  const bytes = new Uint8Array(words.buffer);
  let offset = Field.Size * 4;
  for (const part of parts) {
    bytes.set(bytesOf(part), offset);
    offset += part.byteLength;
  }
  words.set([kind, FORMAT_VERSION, 0, tag]);
  words[Field.Checksum] = checksum(words);
  return bytes;
}

export function isSnapshotOf(kind: SnapshotKind, snapshot: unknown): snapshot is Uint8Array {
  if (!(snapshot instanceof Uint8Array) || snapshot.length < 4) return false;
  return new DataView(snapshot.buffer, snapshot.byteOffset).getInt32(0, true) === kind;
}

interface Unpacked {
  readonly tag: number;
  /** The size of all the parts. */
  readonly words: number;
  /** The next part. */
  take(size: number): Uint8Array;
}

/** Refuses bytes that are of another kind, too new or damaged. */
export function unpackSnapshot(kind: SnapshotKind, snapshot: unknown): Unpacked {
  if (!(snapshot instanceof Uint8Array)) {
    throw new InputError(`restore takes the bytes that snapshot() returned, not ${quote(snapshot)}.`);
  }
  const aligned = snapshot.byteOffset % 4 === 0 ? snapshot : new Uint8Array(snapshot);
  const words = new Int32Array(aligned.buffer, aligned.byteOffset, aligned.length >> 2);
  const version = words[Field.FormatVersion];
  if (words[Field.Kind] !== kind) {
    if (words[Field.Kind] === SnapshotKind.Text)
      throw new InputError("This snapshot is of a text env. Restore it in one.");
    if (kind === SnapshotKind.Text)
      throw new InputError("These bytes are not a snapshot of a text env. Use what its snapshot() returned.");
    const isPlain = words[Field.Kind] === SnapshotKind.State || words[Field.Kind] === SnapshotKind.History;
    if (kind === SnapshotKind.Skills ? isPlain : words[Field.Kind] === SnapshotKind.Skills) {
      const control = isPlain ? "actions" : "skills";
      throw new InputError(
        `This snapshot was made with the control "${control}". Restore it in an env with that control.`,
      );
    }
    if (kind === SnapshotKind.State && words[Field.Kind] === SnapshotKind.History) {
      throw new InputError(
        "This snapshot was made in Python, or with an encoding that remembers. Restore it in such an env.",
      );
    }
    const where = kind === SnapshotKind.History ? " in Python" : "";
    throw new InputError(`These bytes are not a snapshot. Use what snapshot() returned${where}.`);
  }
  if (version > FORMAT_VERSION) {
    throw new InputError(`This snapshot has format version ${version}. Upgrade Marchland to open it.`);
  }
  if (version < 1 || snapshot.length % 4 !== 0 || words[Field.Checksum] !== checksum(words)) {
    throw new InputError("This snapshot is damaged or cut short. Use another copy of it.");
  }
  let offset = Field.Size * 4;
  function take(size: number): Uint8Array {
    offset += size;
    return aligned.subarray(offset - size, offset);
  }
  return { tag: words[Field.Tag], words: words.length - Field.Size, take };
}
