import type { Scenario } from "./scenarios.js";
import { isSnapshotOf, packSnapshot, SnapshotKind, unpackSnapshot } from "./snapshot-bytes.js";

/** A snapshot, and the scenario of each of its envs that does not play the one that it was made with. */
export interface WithScenarios {
  readonly snapshot: Uint8Array;
  readonly scenarios: readonly (Scenario | undefined)[];
}

interface Index {
  readonly scenarios: readonly Scenario[];
  /** By env: its place among those, or -1. */
  readonly places: readonly number[];
}

/** Without any scenario, the snapshot stays as it is. */
export function packScenarios({ snapshot, scenarios }: WithScenarios): Uint8Array {
  const texts = scenarios.map((scenario) => JSON.stringify(scenario));
  const distinct = [...new Set(texts)].filter((text) => text !== undefined);
  if (distinct.length === 0) return snapshot;
  const placeOf = new Map(distinct.map((text, place) => [text, place]));
  const places = texts.map((text) => placeOf.get(text) ?? -1);
  const index = new TextEncoder().encode(`{"scenarios":[${distinct.join()}],"places":[${places.join()}]}`);
  return packSnapshot(SnapshotKind.Scenarios, index.length, [snapshot, index]);
}

export function unpackScenarios(snapshot: Uint8Array): WithScenarios {
  if (!isSnapshotOf(SnapshotKind.Scenarios, snapshot)) return { snapshot, scenarios: [] };
  const { tag, words, take } = unpackSnapshot(SnapshotKind.Scenarios, snapshot);
  const inner = take(4 * (words - Math.ceil(tag / 4)));
  const { scenarios, places }: Index = JSON.parse(new TextDecoder().decode(take(tag)));
  return { snapshot: inner, scenarios: places.map((place) => scenarios[place]) };
}
