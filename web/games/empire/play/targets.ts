import { bestClaim, bestSite } from "../../../../src/games/empire/rules/territory.js";
import { type Realm, settlementOf } from "../../../../src/games/empire/skills/command.js";
import { NONE } from "../../../../src/games/empire/state/fields.js";
import { Act } from "../../../../src/games/empire/vocabulary.js";
import type { Command } from "./command.js";

export function isClaimable({ world, seat }: Realm, tile: number): boolean {
  return world.owners[tile] === NONE && seat.borders[tile] > 0;
}

/** The tile on which a command would take effect, or NONE. */
export function targetOf({ world, seat }: Realm, { action, aim }: Command): number {
  if (aim.tile !== NONE) return aim.tile;
  if (action === Act.ExpandTerritory) return bestClaim(world, seat);
  if (action === Act.SpawnSettler) return bestSite(world, seat);
  return aim.settlement === NONE ? NONE : settlementOf(seat, aim.settlement).tile;
}
