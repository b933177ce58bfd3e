import type { Team } from "../../skills/team.js";
import { SKILL_TUNING } from "../../skills/tuning.js";
import type { MarshalParams } from "./params.js";

/** The numbers behind the marshal's choices, which `npm run tune:marshal` searches. Users cannot set them. */
export const TUNING = {
  ...SKILL_TUNING,
  /** Aligners in ten agents that get their gear before the last miners do. */
  firstAligners: 1,
  /** The junctions to expect on a map that is not yet explored. */
  junctions: 60,
  /** Miners work until the stock pays for this many hearts. */
  stockTarget: 43,
  /** How far a miner with cargo and room goes to a further extractor. */
  topUpTicks: 13,
  /** An aligner explores rather than walk longer than this to a junction. */
  alignTicks: 52,
  /** After this tick, a team that has no miner mines without the gear. */
  openingTicks: 30,
  /** The tick by which agents without gear are back at the stations. */
  recallTick: 50,
  /** The tick at which those who have got no gear leave again. */
  recallUntil: 67,
};

export type Tuning = Readonly<typeof TUNING & MarshalParams>;

export interface MarshalTeam extends Team {
  readonly tuning: Tuning;
}
