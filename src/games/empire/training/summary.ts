import type { Encoding } from "../../../core/training.js";
import type { EmpireConfig } from "../config/schema.js";
import { Entry } from "../observation/entries.js";
import { Act } from "../vocabulary.js";

/** An entry of the vector, less `zero` and times `gain`. */
type Input = readonly [name: string, entry: number, gain: number, zero?: number];

/** The gains bring the amounts at which decisions turn to about 1, the size of a new weight. */
const INPUTS: readonly Input[] = [
  ["time", Entry.Clock, -3, 1],
  ["land", Entry.Progress, 4],
  ["food", Entry.Stocks, 3],
  ["wood", Entry.Stocks + 1, 6],
  ["stone", Entry.Stocks + 2, 6],
  ["gold", Entry.Stocks + 3, 3],
  ["production", Entry.Stocks + 4, 5],
  ["stage", Entry.Stage, 3],
  ["population", Entry.Population, 15],
  ["settlements", Entry.Settlements, 2, 0.25],
  ["granaries", Entry.BasicBuildings, 5],
  ["barracks", Entry.BasicBuildings + 1, 5],
  ["marketplaces", Entry.BasicBuildings + 2, 5],
  ["workers", Entry.Units + 4, 10],
  ["productionRate", Entry.SeatRates, 3],
  ["goldRate", Entry.SeatRates + 1, 8, 1 / 3],
  ["strength", Entry.Strength, 4],
  ["attacking", Entry.Units + 2, 1],
  ["couldUpgrade", Entry.CouldUpgrade, 1],
  ["intruder", Entry.Intruder, 1],
  ["conflict", Entry.Conflicts, 3],
  ["rivalStrength", Entry.Rivals + 2, 4],
  ["enemyRatio", Entry.Threat + 1, 2],
  ["rivalLand", Entry.Rivals, 4],
];

const ENTRIES = Int32Array.from(INPUTS, ([, entry]) => entry);
const GAINS = Float64Array.from(INPUTS, ([, , gain]) => gain);
const ZEROS = Float64Array.from(INPUTS, ([, , , zero = 0]) => zero);
export const MOST_INPUT = 2;
export const SUMMARY_NAMES = INPUTS.map(([name]) => name);

/** The few entries of the vector that a strategy turns on. The `board` observation starts with the same ones. */
export const SUMMARY: Encoding<EmpireConfig> = {
  name: "summary",
  isStateless: true,
  layout: () => ({ inputs: SUMMARY_NAMES, actions: Act.Count, cues: [] }),
  create: () => ({ encode: summarise }),
};

export function summarise(observations: readonly ArrayLike<number>[], rows: Float32Array): void {
  for (let agent = 0, at = 0; agent < observations.length; agent++) {
    const observation = observations[agent];
    for (let input = 0; input < ENTRIES.length; input++) {
      const value = (observation[ENTRIES[input]] - ZEROS[input]) * GAINS[input];
      rows[at++] = Math.min(MOST_INPUT, value);
    }
  }
}
