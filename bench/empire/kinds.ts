// The kinds of strategy that the search for best responses keeps apart, so that it cannot settle on one too soon.
import type { Tuning } from "../../src/games/empire/policies/marshal/tuning.js";
import { only, type Ranges } from "./evolution.js";

interface Kind {
  readonly name: string;
  /** Where it starts, besides the marshal's opening. */
  readonly start: Partial<Tuning>;
  /** What it must keep to. All its other numbers are free. */
  readonly bounds: Partial<Ranges>;
}

const NEVER = only(1500);
const EARLY = { buildUpTick: [0, 350, 40], attackTick: [0, 350, 50], fullArmy: [8, 30, 4] } as const;
const DEFENDED = { match: 90, spareProduction: 250, guardOdds: 50, sallyOdds: 220 };
const STUDIOUS = { library: 10, marketplace: 15, colonyDelay: 10, colonyStage: 3, warChest: 0 };

export const KINDS: readonly Kind[] = [
  { name: "archers", start: { spareProduction: 1000 }, bounds: { ...EARLY, archerPercent: [60, 100, 10] } },
  { name: "warriors", start: { spareProduction: 1000 }, bounds: { ...EARLY, archerPercent: [0, 25, 10] } },
  {
    name: "boom",
    start: { ...DEFENDED, colonyStage: 3 },
    bounds: { buildUpTick: [450, 900, 60], attackTick: [550, 1000, 60] },
  },
  {
    name: "turtle",
    start: { ...DEFENDED, fullArmy: 15 },
    bounds: { buildUpTick: [0, 400, 50], fullArmy: [8, 30, 4], attackTick: NEVER },
  },
  {
    name: "land",
    start: { ...DEFENDED, capitalStage: 2, colonyStage: 1, claimPrice: 600 },
    bounds: { buildUpTick: NEVER, attackTick: NEVER, claimPrice: only(600), capitalStage: [0, 3, 0.7] },
  },
  {
    name: "technology",
    start: { ...DEFENDED, ...STUDIOUS, barracks: 60 },
    bounds: { buildUpTick: NEVER, attackTick: NEVER, library: [0, 25, 8] },
  },
];
