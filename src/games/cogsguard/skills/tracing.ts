// A Clips' aura reaches further than an agent sees, and stops aligners. One that feels it looks for its source.

import { distance, NO_CELL, shifted } from "../policies/common/local-grid.js";
import { Ground } from "../policies/common/memory-map.js";
import { lastClipsEvent } from "../policies/common/rules.js";
import { Gear, Kind, Owner, Sight } from "../vocabulary.js";
import { Activity, type Intent, intentAt, type Member, NO_INTENT, type Team } from "./team.js";

/** A source is not looked for further than this many ticks' walk, nor in an aura wider than this. */
const TRACE_TICKS = 40;
const WIDEST_AURA = 16;
/** After a search that failed, the member leaves it for this long. */
const TRACE_AGAIN_TICKS = 30;

function feelsHostileAura({ config, map }: Team, member: Member): boolean {
  const { aura, upkeep } = config;
  if (member.gear !== member.before.gear || member.gear !== Gear.Aligner) return false;
  if (map.friendly[member.cell] > 0) return member.influence === 0 && aura.cogs.influence > 0;
  return aura.clips.hp < 0 && member.hp - member.before.hp <= upkeep.hp + aura.clips.hp;
}

/** The cells that may hold the source: unknown ones, and junctions that were not seen since Clips last moved. */
function suspectsAround({ config, map, tick }: Team, centre: number): number[] {
  const radius = Math.min(config.aura.radius, WIDEST_AURA);
  const event = lastClipsEvent(config, tick);
  const suspects: number[] = [];
  for (let rows = -radius; rows <= radius; rows++) {
    for (let columns = -radius; columns <= radius; columns++) {
      const cell = shifted(centre, rows, columns);
      const building = map.at(cell);
      const isStale = building?.kind === Kind.Junction && building.owner !== Owner.Clips && building.seenAt < event;
      if (isStale || map.ground[cell] === Ground.Unknown) suspects.push(cell);
    }
  }
  return suspects;
}

/** Notes an aura that no known junction explains, and makes the member drop its intent. */
export function senseClips(team: Team, member: Member): void {
  const { map, config, tick } = team;
  if (member.trace !== undefined || tick < member.tracesAt) return;
  if (map.hostile[member.cell] > 0 || !feelsHostileAura(team, member)) return;
  const suspects = suspectsAround(team, member.cell);
  // If it has just walked into the aura, the source is on the far edge.
  const onEdge = suspects.filter((cell) => distance(cell, member.before.cell) > config.aura.radius);
  const junctions = suspects.filter((cell) => map.ground[cell] === Ground.Building);
  member.trace = { felt: member.cell, since: tick, suspects: onEdge.length > 0 ? [...onEdge, ...junctions] : suspects };
  member.intent = NO_INTENT;
}

export function planTrace(team: Team, member: Member): Intent | undefined {
  const { map, finder } = team;
  if (member.trace === undefined) return undefined;
  const { felt, since } = member.trace;
  const isFound = (): boolean => map.hostile[felt] > 0;
  const suspects = member.trace.suspects.filter(
    (cell) =>
      map.ground[cell] === Ground.Unknown ||
      (map.at(cell)?.kind === Kind.Junction && (map.at(cell)?.seenAt ?? since) < since),
  );
  if (!isFound() && suspects.length > 0) {
    const isLookout = (cell: number): boolean =>
      map.ground[cell] === Ground.Open && suspects.some((suspect) => distance(suspect, cell) <= Sight.Radius);
    finder.begin(map, member);
    const place = finder.find((cell) => finder.ticksTo(cell) > TRACE_TICKS || isLookout(cell));
    if (place !== NO_CELL && isLookout(place)) {
      return intentAt(team, member, place, {
        activity: Activity.Patrol,
        isDone: () => isFound() || member.route.length === 0,
      });
    }
  }
  member.trace = undefined;
  member.tracesAt = isFound() ? 0 : team.tick + TRACE_AGAIN_TICKS;
  return undefined;
}
