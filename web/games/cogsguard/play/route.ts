import type { Place } from "../../../../src/core/policy.js";
import type { Agent } from "../../../../src/games/cogsguard/state/agent.js";
import type { World } from "../../../../src/games/cogsguard/state/world.js";
import { Kind, Owner } from "../../../../src/games/cogsguard/vocabulary.js";
import { coverOf, isOnMap, kindAt, MOVES, tileAfter, tileOf } from "../tiles.js";

/** A step takes about three times as long outside Cogs' auras, where energy is scarce. */
const COSTS = { sheltered: 1, exposed: 3, hostile: 1, teammate: 8 } as const;

/** A tile that the search has reached, which may hold a building. */
export interface Arrival {
  readonly tile: Place;
  /** The steps since the route last left the Cogs' auras: Infinity once it has met a Clips' aura since. */
  readonly exposure: number;
  readonly from: Arrival | undefined;
}

function tilesUpTo(last: Arrival): Place[] {
  const tiles: Place[] = [];
  for (let at = last; at.from !== undefined; at = at.from) tiles.push(at.tile);
  return tiles.reverse();
}

/**
 * The quickest way to the first tile that `isGoal` accepts, without the agent's own tile. It keeps to Cogs' auras and
 * goes round teammates where it can, and gives up past a cost of `budget`.
 */
export function findRoute(
  world: World,
  agent: Agent,
  isGoal: (arrival: Arrival) => boolean,
  budget = Number.POSITIVE_INFINITY,
): Place[] | undefined {
  const cover = coverOf(world);
  const isSeen = new Uint8Array(cover.length);
  const indexOf = (tile: Place): number => tile[1] * world.dimensions.width + tile[0];
  const byCost: Arrival[][] = [[{ tile: tileOf(agent), exposure: 0, from: undefined }]];
  isSeen[indexOf(tileOf(agent))] = 1;
  for (let cost = 0; cost < byCost.length && cost <= budget; cost++) {
    for (const from of byCost[cost] ?? []) {
      const isSheltered = (cover[indexOf(from.tile)] & Owner.Cogs) !== 0;
      const isHostile = (cover[indexOf(from.tile)] & Owner.Clips) !== 0;
      const exposure = isHostile ? Number.POSITIVE_INFINITY : isSheltered ? 0 : from.exposure + 1;
      const stepCost = (isSheltered ? COSTS.sheltered : COSTS.exposed) + (isHostile ? COSTS.hostile : 0);
      for (const move of MOVES) {
        const tile = tileAfter(from.tile, move);
        if (!isOnMap(world, tile) || isSeen[indexOf(tile)]) continue;
        const [arrival, kind] = [{ tile, exposure, from }, kindAt(world, tile)];
        if (kind !== Kind.Wall && isGoal(arrival)) return tilesUpTo(arrival);
        if (kind !== Kind.Empty && kind !== Kind.Agent) continue;
        const total = cost + stepCost + (kind === Kind.Agent ? COSTS.teammate : 0);
        isSeen[indexOf(tile)] = 1;
        byCost[total] ??= [];
        byCost[total].push(arrival);
      }
    }
  }
  return undefined;
}
