// What people call the things of a game.
import { counted, listed } from "../../../core/words.js";
import { SEAT_COLOURS } from "../config/sides.js";
import { ENDING_NAMES, Ending, Result } from "../state/fields.js";
import type { Seat } from "../state/seat.js";
import type { World } from "../state/world.js";
import { UNIT_NAMES, type UnitKind } from "../vocabulary.js";

const NAME_STARTS = "Ash Bram Cold Dun Elm Fern Glen Hart Ivy Kings Lark Mill North Oak Rook Stan Thorn".split(" ");
const NAME_ENDS = "ton wick ford bury gate mere dale holm stead field by moor well cross haven ridge worth".split(" ");

/** The rules give settlements no names, so each takes that of its tile. */
export function settlementName({ board }: World, tile: number): string {
  return NAME_STARTS[board.columns[tile]] + NAME_ENDS[board.rows[tile]];
}

/** The name of a tile's settlement, or else its coordinates. */
export function placeName(world: World, tile: number): string {
  return world.settled[tile] === 1 ? settlementName(world, tile) : `[${world.board.hexOf(tile).join(", ")}]`;
}

export function nameOf({ index }: Pick<Seat, "index">): string {
  return SEAT_COLOURS[index];
}

/** Turns a name of the engine's, such as `bronzeWorking`, into "Bronze working". */
export function titled(name: string): string {
  return name[0].toUpperCase() + name.slice(1).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

/** Such as "2 warriors and 1 archer". */
export function unitsText(units: readonly { readonly kind: UnitKind }[]): string {
  const counts = UNIT_NAMES.map((_, kind) => units.filter((unit) => unit.kind === kind).length);
  return listed(UNIT_NAMES.flatMap((name, kind) => (counts[kind] > 0 ? counted(counts[kind], name) : [])));
}

/** How a game that is over has ended. */
export function endingText({ ending, seats }: World): string {
  const named = (result: Result): string[] => seats.filter((seat) => seat.result === result).map(nameOf);
  if (ending === Ending.Defeat) return `The game ends, with ${listed(named(Result.Undecided))} left standing`;
  const way = ending === Ending.Time ? "on tiles as time runs out" : `by ${ENDING_NAMES[ending]}`;
  const [winner] = named(Result.Won);
  return winner === undefined ? `${listed(named(Result.Drew))} draw ${way}` : `${winner} wins ${way}`;
}
