// What happened on the board in one tick, found by comparing the states on either side of it.
import { Tally } from "../../../../src/games/empire/state/fields.js";
import type { Seat } from "../../../../src/games/empire/state/seat.js";
import type { World } from "../../../../src/games/empire/state/world.js";
import { isMilitary } from "../../../../src/games/empire/vocabulary.js";
import { tilesOf } from "../geometry.js";
import { settlementsOf, unitsOf } from "../world.js";

export interface Changes {
  /** Tiles with a new owner, or none. */
  readonly claims: readonly number[];
  /** The health lost on each tile, after any healing. */
  readonly wounds: ReadonlyMap<number, number>;
  /** The state does not say who struck whom, so each attacker is shown striking the nearest wounded rival in range. */
  readonly strikes: readonly { readonly seat: number; readonly from: number; readonly to: number }[];
  /** Where settlements fell. */
  readonly falls: readonly number[];
}

function woundsOf(was: Seat, now: Seat): [tile: number, lost: number][] {
  if (!now.alive) return [];
  const units = new Map(unitsOf(now).map((unit) => [unit.id, unit]));
  const settlements = new Map(settlementsOf(now).map((settlement) => [settlement.id, settlement]));
  // Settlers who found and soldiers who are paid off also vanish.
  const hasLosses = now.tally(Tally.Losses) > was.tally(Tally.Losses);
  const wounds: [number, number][] = [];
  for (const { id, tile, health } of unitsOf(was)) {
    const unit = units.get(id);
    if (unit !== undefined || hasLosses) wounds.push([unit?.tile ?? tile, health - (unit?.health ?? 0)]);
  }
  for (const { id, tile, damage } of settlementsOf(was))
    wounds.push([tile, (settlements.get(id)?.damage ?? 0) - damage]);
  return wounds.filter(([, lost]) => lost > 0);
}

/** The longest range from each tile that a seat can strike from. */
function rangesOf({ rules, config }: World, seat: Seat): Map<number, number> {
  const ranges = new Map(settlementsOf(seat).map(({ tile }) => [tile, config.settlements.range]));
  for (const { tile, kind } of unitsOf(seat)) {
    if (isMilitary(kind)) ranges.set(tile, Math.max(rules.ranges[kind], ranges.get(tile) ?? 0));
  }
  return ranges;
}

export function changesBetween(before: World, after: World): Changes {
  const { board, seats } = after;
  const bySeat = seats.map((seat) => woundsOf(before.seats[seat.index], seat));
  const wounds = new Map<number, number>();
  for (const [tile, lost] of bySeat.flat()) wounds.set(tile, (wounds.get(tile) ?? 0) + lost);
  const strikes = seats.flatMap((seat) => {
    const struck = bySeat.flatMap((each, index) => (index === seat.index ? [] : each.map(([tile]) => tile)));
    return [...rangesOf(after, seat)].flatMap(([from, range]) =>
      struck
        .filter((to) => board.distance(from, to) <= range)
        .sort((a, b) => board.distance(from, a) - board.distance(from, b))
        .slice(0, 1)
        .map((to) => ({ seat: seat.index, from, to })),
    );
  });
  return {
    claims: tilesOf(board).filter((tile) => before.owners[tile] !== after.owners[tile]),
    falls: tilesOf(board).filter((tile) => before.settled[tile] > after.settled[tile]),
    wounds,
    strikes,
  };
}
