import type { Building } from "../../../src/games/cogsguard/state/building.js";
import { GEAR_NAMES, Gear, KIND_NAMES, Kind } from "../../../src/games/cogsguard/vocabulary.js";

/** By `Owner`. */
export const OWNER_LABELS = ["Neutral", "Cogs'", "Clips'"] as const;

export const GOAL = "Hold junctions to score.";
export const BUMP = "To bump (use) a building, walk into it.";

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function gearName(gear: Gear): string {
  return gear === Gear.None ? "no gear" : GEAR_NAMES[gear - Gear.Aligner];
}

export function buildingLabel({ kind, owner }: Building): string {
  return kind === Kind.Junction ? `${OWNER_LABELS[owner]} junction` : capitalised(KIND_NAMES[kind]);
}

/** By `Gear`. */
export const GEAR_USES = [
  "Mines a little, and deposits",
  "Takes neutral junctions",
  "Makes Clips' junctions neutral",
  "Mines and carries far more",
  "Has the hp and energy to go far",
] as const;
