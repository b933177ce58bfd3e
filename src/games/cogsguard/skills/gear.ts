import type { Building } from "../policies/common/memory-map.js";
import { priceOf, timesAffordable } from "../policies/common/rules.js";
import { Gear, STATION_KINDS } from "../vocabulary.js";
import { QUEUE_STEPS } from "./hearts.js";
import { Activity, aimedAt, type Intent, intentAt, type Member, soonest, type Team } from "./team.js";

export function stationsFor({ map }: Team, gear: Gear): readonly Building[] {
  return map.all(STATION_KINDS[gear - Gear.Aligner]);
}

/** Fetches the gear of the member's role, and queues if the stock cannot pay yet. */
export function planEquip(team: Team, member: Member, target?: number): Intent | undefined {
  if (member.role === member.gear) return undefined;
  const station = soonest(team, member, aimedAt(stationsFor(team, member.role), target));
  if (station === undefined) return undefined;
  const price = priceOf(team.config, member.role);
  return intentAt(team, member, station.cell, {
    activity: Activity.Equip,
    isDone: () => member.gear === member.role,
    mustWait: () => member.route.length <= QUEUE_STEPS && timesAffordable(team.stock, price) === 0,
  });
}
