import type { TrainedPolicy } from "../../networks/trained-policy.js";
import type { OpponentPool } from "../opponents/pool.js";
import { type Standings, standingsOf } from "../opponents/standings.js";
import { opponentSettingsOf, type RunPlan } from "./plan.js";
import type { Best } from "./record.js";

/** How far a run has come. It holds no times, so that equal runs give equal bytes. */
export interface Standing {
  readonly round: number;
  readonly totalSteps: number;
  readonly baselines: Readonly<Record<string, number>>;
  readonly best: Best | undefined;
  /** Of a run that plays against rivals. */
  readonly pool?: OpponentPool;
}

/** All that it takes to go on with a run. */
export interface Checkpoint extends Standing {
  readonly plan: RunPlan;
  readonly best: Best;
  /** The latest one. */
  readonly policy: TrainedPolicy;
  readonly state: unknown;
  /** Whether it was read from a file with a checksum. */
  readonly isVerified?: boolean;
}

export function standingsIn({ pool, plan }: Checkpoint): Standings | undefined {
  return pool && standingsOf(pool, opponentSettingsOf(plan));
}
