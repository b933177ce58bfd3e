// What happened on the board in one tick.
import type { Strike } from "../../../../src/games/empire/state/war-record.js";
import type { World } from "../../../../src/games/empire/state/world.js";
import { tilesOf } from "../geometry.js";

export interface Changes {
  /** Tiles with a new owner, or none. */
  readonly claims: readonly number[];
  /** The damage done on each tile. */
  readonly wounds: ReadonlyMap<number, number>;
  /** One for each pair of tiles. */
  readonly strikes: readonly Strike[];
  /** Where settlements fell. */
  readonly falls: readonly number[];
}

/** `after` must keep a war record. */
export function changesBetween(before: World, after: World): Changes {
  const record = before.turn < after.turn ? after.warRecord : undefined;
  const strikes = record?.strikes ?? [];
  const wounds = new Map<number, number>();
  for (const { to, damage } of strikes) wounds.set(to, (wounds.get(to) ?? 0) + damage);
  return {
    claims: tilesOf(after.board).filter((tile) => before.owners[tile] !== after.owners[tile]),
    falls: record?.falls.map(({ tile }) => tile) ?? [],
    wounds,
    strikes: [...new Map(strikes.map((strike) => [`${strike.from} ${strike.to}`, strike])).values()],
  };
}
