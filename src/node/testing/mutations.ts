import fc from "fast-check";
import { InputError } from "../../core/errors.js";

/** `MARCHLAND_MUTATIONS=100` tries a hundred times as many. */
const EFFORT = Number(process.env.MARCHLAND_MUTATIONS ?? 1);
const LONGEST_MESSAGE = 1000;

const ODD_VALUES: readonly unknown[] = [
  ...[null, true, false, 0, -0, 1, -1, 2, 8, 0.5, 255, 256, 65_536, 1e6, 2 ** 31, 2 ** 32, 2 ** 53, 1e308, -1e308],
  ...["", " ", "0", "NaN", "__proto__", "constructor", "toString", "\u001b[2J\n", "\ud800", "x".repeat(2000)],
  ...[[], [[]], [null], [0, 0], {}, { "": 0 }, { toString: 0 }, JSON.parse('{"__proto__": {"polluted": 1}}')],
];
const ODD_TEXTS: readonly string[] = [
  ..."\n\r\t\0 \u00a0\ufeff\u001b\"'\\/{}[]:,-+*&!|>#%@?=.;^0159aegnotxEJßİ😀",
  ...["\r\n", "e999", "99999999999", "null", ".nan", ".inf", "!!set ", "!!binary ", "<<: ", "*a", "&a ", "__proto__"],
];

/** A fraction, for choosing a place. fast-check would otherwise favour the very ends. */
const place = fc.noBias(fc.nat(2 ** 30 - 1)).map((whole) => whole / 2 ** 30);
const itemAt = <Item>(items: readonly Item[], fraction: number): Item => items[Math.floor(fraction * items.length)];

/** `text` with one to three spans cut, doubled or replaced, or with its end lost. */
export function mutatedText(text: string): fc.Arbitrary<string> {
  const edit = fc.tuple(place, fc.oneof(fc.nat(1), fc.nat(40)), fc.constantFrom(...ODD_TEXTS), fc.nat(9));
  return fc.array(edit, { minLength: 1, maxLength: 3 }).map((edits) =>
    edits.reduce((last, [where, length, odd, kind]) => {
      const start = Math.floor(where * last.length);
      const [head, span, tail] = [last.slice(0, start), last.slice(start, start + length), last.slice(start + length)];
      const copied = last[Math.floor(where * last.length * 7919) % last.length] ?? "";
      const middles = ["", span + span, span.toUpperCase(), copied, copied];
      return kind === 9 ? head : head + (middles[kind] ?? odd) + tail;
    }, text),
  );
}

/** `bytes` with one of them changed, or with their end lost. */
export function mutatedBytes(bytes: Uint8Array): fc.Arbitrary<Uint8Array> {
  return fc.tuple(place, fc.nat(300)).map(([where, value]) => {
    const at = Math.floor(where * bytes.length);
    return value > 255 ? bytes.slice(0, at) : bytes.with(at, value);
  });
}

/** Goes down from the top, so that a short key is as likely to be changed as one that holds a large network. */
function changeOne(value: unknown, [where, ...deeper]: readonly number[], change: (old: unknown) => unknown): unknown {
  const keys = typeof value === "object" && value !== null ? Object.keys(value) : [];
  if (where === undefined || keys.length === 0) return change(value);
  const chosen = itemAt(keys, where);
  const entries = Object.entries(value as object)
    .map(([key, inner]) => [key, key === chosen ? changeOne(inner, deeper, change) : inner])
    .filter(([, inner]) => inner !== undefined);
  return Array.isArray(value) ? entries.map(([, inner]) => inner) : Object.fromEntries(entries);
}

/** A value that is nearly right, and so gets past the checks of form. */
function nudged(value: unknown, by: number): unknown {
  if (typeof value === "number") return value + by;
  if (typeof value === "string") return by > 0 ? value + value.slice(-4 * by) : value.slice(0, 4 * by);
  if (Array.isArray(value)) return by > 0 ? [...value, ...value.slice(-by)] : value.toReversed().slice(-by - 1);
  return !value;
}

/** JSON data with one value dropped, nudged or replaced. */
export function mutatedData(data: unknown): fc.Arbitrary<unknown> {
  const depth = fc.oneof(fc.integer({ min: 1, max: 3 }), fc.constant(8));
  const path = depth.chain((length) => fc.array(place, { minLength: length, maxLength: length }));
  const change = fc.oneof(
    fc.constantFrom(undefined, ...ODD_VALUES).map((odd) => () => odd),
    fc.constantFrom(-2, -1, 1, 2).map((by) => (old: unknown) => nudged(old, by)),
  );
  return fc.tuple(path, change).map(([places, how]) => changeOne(data, places, how));
}

/** Damage to the text of a JSON file, or to the data in it. */
export function mutatedJson(text: string): fc.Arbitrary<string> {
  const data = mutatedData(JSON.parse(text)).map((changed) => JSON.stringify(changed));
  return fc.oneof({ arbitrary: data, weight: 3 }, { arbitrary: mutatedText(text), weight: 1 });
}

export interface Reader<Input, Loaded> {
  readonly runs: number;
  /** May throw InputError, and nothing else. */
  load(input: Input): Loaded | Promise<Loaded>;
  /** Throws if what was loaded is wrong or cannot be used. */
  check(loaded: Loaded, input: Input): unknown;
}

function checkRefusal(error: unknown): void {
  if (!(error instanceof InputError)) throw error;
  const { message } = error;
  if (message.length > LONGEST_MESSAGE || /\[object |\p{Cc}/u.test(message) || !/[.?]$/.test(message)) {
    throw new Error(`This refusal is not clear: ${JSON.stringify(message)}`);
  }
}

/** Fails unless each input is loaded rightly or refused clearly, and both happen. */
export async function loadsOrRefuses<Input, Loaded>(
  inputs: fc.Arbitrary<Input>,
  { runs, load, check }: Reader<Input, Loaded>,
): Promise<void> {
  const counts = { loaded: 0, refused: 0 };
  const property = fc.asyncProperty(inputs, async (input) => {
    let loaded: Loaded;
    try {
      loaded = await load(input);
    } catch (error) {
      counts.refused++;
      return checkRefusal(error);
    }
    counts.loaded++;
    await check(loaded, input);
  });
  await fc.assert(property, { seed: 1, numRuns: runs * EFFORT, endOnFailure: true });
  if ("polluted" in {}) throw new Error("An input changed the prototype of all objects.");
  if (counts.loaded === 0 || counts.refused === 0) throw new Error(`One-sided mutations: ${JSON.stringify(counts)}`);
}
