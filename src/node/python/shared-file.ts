// Writes arrays into memory that Python has mapped. python/src/marchland/_shared_results.py is the other end.
import { readSync, writevSync } from "node:fs";
import { sum } from "../../core/lists.js";
import { Spinner } from "./spinner.js";

/** Where one engine's arrays go. Python lends observations out, so they have several places. */
export interface Share {
  readonly descriptor: number;
  /** Of all the other arrays, which lie end to end. */
  readonly offset: number;
  readonly observations: readonly number[];
  /** Given to each of several workers: a file of its own, and for each place the bytes that go there instead. */
  readonly own?: { readonly descriptor: number; readonly spans: readonly (readonly [start: number, end: number])[] };
}

/** Arrays that lie end to end in a file, so that one call writes them. */
interface Run {
  readonly descriptor: number;
  readonly offset: number;
  readonly parts: readonly Uint8Array[];
  readonly size: number;
}

function runOf(descriptor: number, offset: number, ...parts: Uint8Array[]): Run {
  return { descriptor, offset, parts, size: sum(parts.map(({ length }) => length)) };
}

/** The bell is the byte before an engine's arrays, which Python sets once it has sent a request. Each result clears it. */
function blockOf({ descriptor, offset }: Share, arrays: readonly Uint8Array[]): Run {
  return runOf(descriptor, offset - 1, new Uint8Array(1), ...arrays);
}

function runsAlone(share: Share, others: Uint8Array[], rows: Uint8Array): Run[][] {
  const block = blockOf(share, others);
  const gap = new Uint8Array(share.observations[0] - block.offset - block.size);
  return share.observations.map((start, place) =>
    place === 0 ? [blockOf(share, [...others, gap, rows])] : [block, runOf(share.descriptor, start, rows)],
  );
}

function runsOfWorker(share: Required<Share>, others: Uint8Array[], rows: Uint8Array): Run[][] {
  const { descriptor, own } = share;
  return share.observations.map((offset, place) => {
    const [start, end] = own.spans[place];
    return [
      runOf(own.descriptor, start, rows.subarray(start - offset, end - offset)),
      runOf(descriptor, offset, rows.subarray(0, start - offset)),
      runOf(descriptor, end, rows.subarray(end - offset)),
      blockOf(share, others),
    ].filter(({ size }) => size > 0);
  });
}

export class SharedFile {
  /** For each place of the observations. */
  private readonly runs: readonly Run[][];
  private readonly spinner = new Spinner();
  private readonly bell = new Uint8Array(1);
  private isBellClear = false;

  /** The observations are the last of the arrays. */
  constructor(
    private readonly share: Share,
    arrays: readonly Uint8Array[],
  ) {
    const { own } = share;
    const [others, rows] = [arrays.slice(0, -1), arrays[arrays.length - 1]];
    this.runs = own === undefined ? runsAlone(share, others, rows) : runsOfWorker({ ...share, own }, others, rows);
  }

  write(place: number): void {
    for (const { descriptor, offset, parts, size } of this.runs[place]) {
      if (writevSync(descriptor, parts, offset) < size) throw new Error("The shared memory is full.");
    }
    this.isBellClear = true;
  }

  /** After a result, the next request often comes at once. */
  awaitBell(): void {
    if (this.isBellClear) this.spinner.wait(this.hasRung);
    this.isBellClear = false;
  }

  private readonly hasRung = (): boolean =>
    readSync(this.share.descriptor, this.bell, 0, 1, this.share.offset - 1) > 0 && this.bell[0] > 0;
}
