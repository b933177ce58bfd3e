import type { Building } from "../policies/common/memory-map.js";
import { priceOf, timesAffordable } from "../policies/common/rules.js";
import { Gear, STATION_KINDS } from "../vocabulary.js";
import { QUEUE_STEPS, spareElements } from "./hearts.js";
import { Activity, aimedAt, type Intent, intentAt, type Member, soonest, type Team } from "./team.js";

export function stationsFor({ map }: Team, gear: Gear): readonly Building[] {
  return map.all(STATION_KINDS[gear - Gear.Aligner]);
}

export function gearAt(station: Building): Gear {
  return Gear.Aligner + STATION_KINDS.indexOf(station.kind);
}

/** Cargo that teammates carry counts toward the price, and gear on order against it. */
export function canPayFor(team: Team, gear: Gear): boolean {
  return timesAffordable(spareElements(team, true), priceOf(team.config, gear)) > 0;
}

/** Fetches a station's gear, and queues if the stock cannot pay yet. */
export function equipJob(team: Team, member: Member, station: Building): Intent {
  const gear = gearAt(station);
  const price = priceOf(team.config, gear);
  return intentAt(team, member, station.cell, {
    activity: Activity.Equip,
    isDone: () => member.gear === gear,
    mustWait: () => member.route.length <= QUEUE_STEPS && timesAffordable(team.stock, price) === 0,
  });
}

/** Fetches the gear of the member's role. */
export function planEquip(team: Team, member: Member, target?: number): Intent | undefined {
  if (member.role === member.gear) return undefined;
  const station = soonest(team, member, aimedAt(stationsFor(team, member.role), target));
  return station && equipJob(team, member, station);
}
