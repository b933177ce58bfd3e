// A frame is a header of little-endian 32-bit words, then its parts: one JSON message and some arrays.
// The header holds the number of parts and then the bytes of each. python/src/marchland/_pipe.py is the other end.
import { readSync, writevSync } from "node:fs";
import { bytesOf } from "../../runtime/snapshot-bytes.js";

/** The pipe to the Python program that started this engine, if one did. */
export const CALLER = { descriptor: Number(process.argv[2]) };

const HEADER_WORDS = 16;
const WORD_BYTES = 4;

export interface Frame<Message = unknown> {
  readonly message: Message;
  readonly arrays?: readonly ArrayBufferView[];
}

export interface Received {
  readonly message: unknown;
  readonly arrays: Uint8Array[];
}

export function bytesToWrite({ message, arrays = [] }: Frame): Uint8Array[] {
  const parts = [Buffer.from(JSON.stringify(message ?? null)), ...arrays.map(bytesOf)];
  const header = Buffer.allocUnsafe(HEADER_WORDS * WORD_BYTES).fill(0);
  header.writeUInt32LE(parts.length);
  for (const [at, part] of parts.entries()) header.writeUInt32LE(part.length, (1 + at) * WORD_BYTES);
  return [header, ...parts];
}

/** Takes the chunks of a stream that carries one frame at a time. It throws at bytes that are no frame. */
export function frameReader(onFrame: (frame: Received) => void): (chunk: Buffer) => void {
  let chunks: Buffer[] = [];
  let missing = HEADER_WORDS * WORD_BYTES;
  return (chunk) => {
    chunks.push(chunk);
    missing -= chunk.length;
    if (missing > 0) return;
    const bytes = chunks.length === 1 ? chunk : Buffer.concat(chunks);
    const count = bytes.readUInt32LE(0);
    if (count === 0 || count >= HEADER_WORDS) throw new Error(`A frame cannot have ${count} parts.`);
    let end = HEADER_WORDS * WORD_BYTES;
    const parts: Buffer[] = [];
    for (let part = 1; part <= count; part++) {
      const start = end;
      end += bytes.readUInt32LE(part * WORD_BYTES);
      parts.push(bytes.subarray(start, end));
    }
    const isWhole = bytes.length >= end;
    [chunks, missing] = isWhole ? [[], HEADER_WORDS * WORD_BYTES] : [[bytes], end - bytes.length];
    if (isWhole) onFrame({ message: JSON.parse(parts[0].toString()), arrays: parts.slice(1) });
  };
}

/**
 * After Ctrl-C, Python does not know how much of an answer it has read. It sends this call, and drops all that comes
 * before the call's own answer.
 */
export const RESYNC = "resync";

/** Most steps are answered with just this. */
const EMPTY_ANSWER = Buffer.concat(bytesToWrite({ message: null }));

/** A small frame arrives whole in one read of this size. */
const READ_AHEAD_BYTES = 1 << 16;

/** A blocking two-way pipe. There is nothing else to do between requests, and the event loop would only add delay. */
class Pipe {
  private readonly header = new Uint32Array(HEADER_WORDS);
  private readonly headerBytes = bytesOf(this.header);
  /** From `start` to `end`: what has been read and not yet taken. */
  private readonly ahead = Buffer.allocUnsafeSlow(READ_AHEAD_BYTES);
  private start = 0;
  private end = 0;
  /** A request that came in place of an answer. */
  private resync: Received | undefined;

  constructor(private readonly descriptor: number) {}

  /** The next frame, or undefined once the other end has closed. Each array is aligned for any type. */
  read(): Received | undefined {
    const { header, resync } = this;
    this.resync = undefined;
    if (resync !== undefined) return resync;
    if (!this.fill(this.headerBytes)) return undefined;
    const parts: Buffer[] = [];
    for (let part = 1; part <= header[0]; part++) {
      parts.push(Buffer.allocUnsafe(header[part]));
      if (!this.fill(parts[part - 1])) return undefined;
    }
    return { message: JSON.parse(parts[0].toString()), arrays: parts.slice(1) };
  }

  write(frame: Frame): void {
    const left = frame.message === null && frame.arrays === undefined ? [EMPTY_ANSWER] : bytesToWrite(frame);
    while (left.length > 0) {
      let written = writevSync(this.descriptor, left);
      while (left.length > 0 && written >= left[0].length) written -= left.splice(0, 1)[0].length;
      if (written > 0) left[0] = left[0].subarray(written);
    }
  }

  /** Asks Python something while it waits for an answer of ours. Undefined means that it has left, or was interrupted. */
  ask({ message, arrays }: Frame): Received | undefined {
    if (this.resync !== undefined) return undefined;
    this.write({ message: { callback: message }, arrays });
    const answer = this.read();
    if ((answer?.message as { call?: string } | null)?.call !== RESYNC) return answer;
    this.resync = answer;
    return undefined;
  }

  private fill(bytes: Uint8Array): boolean {
    for (let at = 0; at < bytes.length; ) {
      if (this.start === this.end) {
        this.start = 0;
        this.end = readSync(this.descriptor, this.ahead, 0, READ_AHEAD_BYTES, null);
        if (this.end === 0) return false;
      }
      const count = this.ahead.copy(bytes, at, this.start, this.end);
      this.start += count;
      at += count;
    }
    return true;
  }
}

let pipe: Pipe | undefined;

/** A thread has one pipe, which all must share, since it reads ahead. */
export function pipeOn(descriptor: number): Pipe {
  pipe ??= new Pipe(descriptor);
  return pipe;
}
