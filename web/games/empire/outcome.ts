// How a finished game is told: who won, how, and by what course.
import { concerns } from "../../../src/core/events.js";
import { counted, listed } from "../../../src/core/words.js";
import { type FallEvent, isFall } from "../../../src/games/empire/events/losses.js";
import { endingText } from "../../../src/games/empire/events/words.js";
import { TECHS } from "../../../src/games/empire/rules/techs.js";
import { Ending, Result, Tally } from "../../../src/games/empire/state/fields.js";
import type { Seat } from "../../../src/games/empire/state/seat.js";
import type { World } from "../../../src/games/empire/state/world.js";
import type { LoggedEvent } from "../../session/events.js";
import type { Session } from "../../session/session.js";
import type { Course, Ending as Told } from "../../view.js";
import { playerOf } from "./panels/standings.js";
import { nameOf, SEAT_STYLES, seatOf, settlementName, stageName, titled, worldOf } from "./world.js";

const MOST_MOMENTS = 5;
/** The kinds of event that shape a game, the weightiest first. */
const MOMENTS = ["fall", "war", "aftermath", "upgrade", "founding"];

const VERDICTS: Partial<Record<Result, Told["verdict"]>> = {
  [Result.Won]: { text: "Victory", tone: "good" },
  [Result.Drew]: { text: "Draw", tone: "neutral" },
  [Result.Lost]: { text: "Defeat", tone: "bad" },
};

type Conquest = FallEvent & LoggedEvent;

function conquestsIn({ timeline }: Session): Conquest[] {
  return timeline.events.filter((event): event is Conquest => isFall(event) && event.isCapital);
}

function conquestText(world: World, { seat, by, tile, tick }: Conquest): string {
  const capital = settlementName(world, world.board.tileAt(...tile));
  const turn = Math.floor(tick / world.config.ticksPerTurn);
  return `${nameOf({ index: by })} took ${nameOf({ index: seat })}'s capital, ${capital}, in turn ${turn}.`;
}

/** How the steered seat was put out, if it was. */
export function knockoutText(session: Session): string | undefined {
  const { env, agent } = session;
  const conquest = conquestsIn(session).find(({ seat }) => seat === seatOf(env, agent).index);
  return conquest && conquestText(worldOf(env), conquest);
}

function tilesText([first, ...rest]: readonly Seat[]): string {
  const others = listed(rest.map((seat) => `${nameOf(seat)}'s ${seat.tiles}`));
  return `${counted(first.tiles, "tile")}${rest.length > 0 ? ` to ${others}` : ""}`;
}

/** What decided it, beyond any conquests. */
function decisionText(world: World): string | undefined {
  const { ending, board, turn } = world;
  const ranked = world.seats
    .filter(({ alive }) => alive)
    .sort((a, b) => Number(b.result === Result.Won) - Number(a.result === Result.Won) || b.tiles - a.tiles);
  if (ending === Ending.Conquest) return undefined;
  const [first] = ranked;
  const name = nameOf(first);
  if (ending === Ending.Domination)
    return `By turn ${turn}, ${name} held ${first.tiles} of the ${board.tileCount} tiles.`;
  if (ending === Ending.Technology)
    return `By turn ${turn}, ${name} had ${first.techCount} of the ${TECHS.length} techs.`;
  if (ending === Ending.Time) return `When time ran out, in turn ${turn}, ${name} had ${tilesText(ranked)}.`;
  return `The game stops once only CPUs are left. ${name} had ${tilesText(ranked)}.`;
}

function seatText({ board }: World, seat: Seat): string {
  const land = seat.alive ? `tiles ${seat.tiles}/${board.tileCount}` : "out";
  const progress = `techs ${seat.techCount}, reached ${titled(stageName(seat.tally(Tally.HighestStage)))}`;
  return `${land}, ${progress}, kills ${seat.tally(Tally.Kills)}, losses ${seat.tally(Tally.Losses)}`;
}

function courseOf({ seats }: World): Course {
  return {
    title: "Tiles through the game",
    unit: "count",
    lines: SEAT_STYLES.slice(0, seats.length).map(({ name, colour }) => ({ gauge: name, label: name, colour })),
    read: (env) => Object.fromEntries(worldOf(env).seats.map((seat) => [nameOf(seat), seat.tiles])),
  };
}

/** Falls come first, and then an agent's own news before that of others. */
function momentsOf(events: readonly LoggedEvent[], agent: number): LoggedEvent[] {
  const rank = (event: LoggedEvent): number =>
    MOMENTS.indexOf(event.kind) + (event.kind === "fall" || concerns(event, agent) ? 0 : MOMENTS.length);
  return events
    .filter(({ kind, minor }) => MOMENTS.includes(kind) && !minor)
    .sort((a, b) => rank(a) - rank(b) || b.tick - a.tick)
    .slice(0, MOST_MOMENTS)
    .sort((a, b) => a.tick - b.tick);
}

export function outcomeOf(session: Session): Told {
  const { env, timeline, agent, people } = session;
  const world = worldOf(env);
  const conquests = conquestsIn(session);
  const last = conquests.at(-1);
  const isCutShort = world.ending === Ending.Defeat && last !== undefined;
  return {
    verdict: people.includes(agent) ? VERDICTS[seatOf(env, agent).result] : undefined,
    title: isCutShort ? `${nameOf({ index: last.by })} conquers ${nameOf({ index: last.seat })}` : endingText(world),
    story: [...conquests.map((each) => conquestText(world, each)), decisionText(world) ?? []].flat().join(" "),
    course: courseOf(world),
    moments: momentsOf(timeline.events, agent),
    facts: world.seats.map((seat) => [nameOf(seat), `${playerOf(session, world, seat)}: ${seatText(world, seat)}`]),
  };
}
