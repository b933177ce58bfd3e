// The tiles that the controls light up on the board.
import { Terrain } from "../../../../src/games/empire/map/terrain.js";
import { isSite } from "../../../../src/games/empire/rules/territory.js";
import type { Realm } from "../../../../src/games/empire/skills/command.js";
import { NONE } from "../../../../src/games/empire/state/fields.js";
import type { Highlight, ViewState } from "../../../view-state.js";
import { selectedTile } from "../world.js";
import type { ControlState } from "./control-state.js";
import { isClaimable, targetOf } from "./targets.js";

/** The tiles from one to another, as a soldier would walk them. */
function way(realm: Realm, from: number, goal: number): number[] {
  const { world, seat } = realm;
  if (goal === from || from === NONE) return [from];
  const next = world.board.distance(from, goal) === 1 ? goal : world.paths.next(seat.index, from, goal);
  return [from, ...way(realm, next, goal)];
}

export function highlightsOf({ picker, dispatcher: { realm, orders } }: ControlState, view: ViewState): Highlight[] {
  const { world, seat } = realm;
  const { placing, proposal } = picker;
  const lit = (style: Highlight["style"], tiles: readonly number[]): Highlight => ({
    style,
    tiles: tiles.filter((tile) => tile !== NONE).map((tile) => world.board.hexOf(tile)),
  });
  if (!seat.alive) return [];
  const all = [...world.owners.keys()];
  const aimed = proposal?.command ?? placing?.command;
  const target = aimed === undefined ? NONE : targetOf(realm, aimed);
  if (placing !== undefined) {
    const sites = all.filter((tile) => isSite(world, seat, tile));
    return [lit("choice", sites), lit("target", [target])];
  }
  const stacks = [...new Set(picker.soldiers.chosen.map(({ tile }) => tile))];
  if (stacks.length > 0) {
    const goal = target === NONE ? selectedTile(world, view.hover ?? view.selection) : target;
    const isGoal = goal !== NONE && world.terrain[goal] !== Terrain.Mountains;
    const ways = isGoal ? stacks.map((tile) => lit("path", way(realm, tile, goal))) : [];
    return [lit("choice", stacks), ...ways, lit("target", [target])];
  }
  const claims = all.filter((tile) => isClaimable(realm, tile));
  return [lit("choice", claims), lit("target", [...orders.queue.map(({ aim }) => aim.tile), target])];
}
