// Writes arrays into memory that Python has mapped. python/src/marchland/_shared_results.py is the other end.
import { readSync, writevSync } from "node:fs";
import { Spinner } from "./spinner.js";

/** Where each array goes. Python lends observations out, so they have several places. */
export interface Share {
  readonly descriptor: number;
  /** Of all arrays but the observations. */
  readonly offsets: readonly number[];
  readonly observations: readonly number[];
  /** Given to each of several workers: a file of its own, and for each place the bytes that go there instead. */
  readonly own?: { readonly descriptor: number; readonly spans: readonly (readonly [start: number, end: number])[] };
}

/** The byte that Python sets once it has sent a request. */
const BELL = 0;

/** Arrays that lie end to end in a file, so that one call writes them. */
interface Run {
  readonly descriptor: number;
  readonly offset: number;
  readonly parts: readonly Uint8Array[];
  readonly size: number;
}

function runOf(descriptor: number, offset: number, ...parts: Uint8Array[]): Run {
  return { descriptor, offset, parts, size: parts.reduce((size, part) => size + part.length, 0) };
}

/** No other engine writes between its arrays, so it writes zeros over the gaps, and so over the bell too. */
function runsAlone({ descriptor, offsets, observations }: Share, arrays: readonly Uint8Array[]): Run[][] {
  const starts = [...offsets, observations[0]];
  const endBefore = (at: number): number => (at === 0 ? BELL : starts[at - 1] + arrays[at - 1].length);
  const parts = arrays.flatMap((array, at) => [new Uint8Array(starts[at] - endBefore(at)), array]);
  const filled = (some: Uint8Array[]): Run => runOf(descriptor, BELL, ...some.filter(({ length }) => length > 0));
  return observations.map((offset, place) =>
    place === 0 ? [filled(parts)] : [filled(parts.slice(0, -2)), runOf(descriptor, offset, arrays[offsets.length])],
  );
}

function runsOfWorker(
  { descriptor, offsets, observations, own }: Required<Share>,
  arrays: readonly Uint8Array[],
): Run[][] {
  const rows = arrays[offsets.length];
  return observations.map((offset, place) => {
    const [start, end] = own.spans[place];
    return [
      runOf(own.descriptor, start, rows.subarray(start - offset, end - offset)),
      runOf(descriptor, offset, rows.subarray(0, start - offset)),
      runOf(descriptor, end, rows.subarray(end - offset)),
      ...offsets.map((other, at) => runOf(descriptor, other, arrays[at])),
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
    this.runs = own === undefined ? runsAlone(share, arrays) : runsOfWorker({ ...share, own }, arrays);
  }

  write(place: number): void {
    for (const { descriptor, offset, parts, size } of this.runs[place]) {
      if (writevSync(descriptor, parts, offset) < size) throw new Error("The shared memory is full.");
    }
    this.isBellClear = this.share.own === undefined;
  }

  /** After a result, the next request often comes at once. */
  awaitBell(): void {
    if (this.isBellClear) this.spinner.wait(this.hasRung);
    this.isBellClear = false;
  }

  private readonly hasRung = (): boolean =>
    readSync(this.share.descriptor, this.bell, 0, 1, BELL) > 0 && this.bell[0] > 0;
}
