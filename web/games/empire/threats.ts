import type { Seat } from "../../../src/games/empire/state/seat.js";
import type { World } from "../../../src/games/empire/state/world.js";

/** The living rivals that a seat is in conflict with. */
export function foesOf({ config, seats, turn }: World, seat: Seat): Seat[] {
  const lasting = Math.max(1, config.economy.conflictTurns - seat.bonus.conflictRelief);
  return seats.filter(
    ({ index, alive }) => alive && seat.clashTurn(index) > 0 && turn - seat.clashTurn(index) < lasting,
  );
}
