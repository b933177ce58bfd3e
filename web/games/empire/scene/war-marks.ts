// What a war leaves on the board for a while, so that a person who waited through it can still see where it was.
import { isFall, isLoss } from "../../../../src/games/empire/events/losses.js";
import type { World } from "../../../../src/games/empire/state/world.js";
import type { Viewport } from "../../../scene.js";
import type { LoggedEvent } from "../../../session/events.js";
import { centreOf } from "../geometry.js";
import { SEAT_STYLES, settlementName } from "../world.js";
import { ALARM, drawIcon, drawLabel, INK, PAPER, type Pen, placed, stroke, textScale } from "./pen.js";

/** How long each kind of mark stays after its last event. */
const TURNS = { battle: 4, loss: 10, ruin: 30 } as const;
const BATTLES = ["battle", "attack"];
const CROSSED_SWORDS = "M-8-8L8 8M8-8L-8 8M2 7l5-5M-2 7l-5-5";

export interface WarMarks {
  readonly battles: readonly number[];
  /** The units that one seat has lost on one tile, in a run of losses that has not long ended. */
  readonly losses: readonly { readonly tile: number; readonly seat: number; readonly count: number }[];
  readonly ruins: readonly number[];
}

export function warMarksAt(world: World, events: readonly LoggedEvent[]): WarMarks {
  const { board, tick: now, config } = world;
  const isWithin = (turns: number, tick: number, until = now): boolean => until - tick < turns * config.ticksPerTurn;
  const [battles, ruins] = [new Set<number>(), new Set<number>()];
  const runs = new Map<string, { tile: number; seat: number; count: number; tick: number }>();
  for (const event of events) {
    const { tick, kind } = event;
    if (tick > now) break;
    if (event.tile === undefined) continue;
    const tile = board.tileAt(...event.tile);
    if (BATTLES.includes(kind) && isWithin(TURNS.battle, tick)) battles.add(tile);
    if (isFall(event) && isWithin(TURNS.ruin, tick) && world.settled[tile] === 0) ruins.add(tile);
    if (!isLoss(event)) continue;
    const run = runs.get(`${tile} ${event.seat}`);
    const earlier = run !== undefined && isWithin(TURNS.loss, run.tick, tick) ? run.count : 0;
    runs.set(`${tile} ${event.seat}`, { tile, seat: event.seat, count: earlier + event.count, tick });
  }
  const losses = [...runs.values()].filter(({ tick }) => isWithin(TURNS.loss, tick));
  return { battles: [...battles], losses, ruins: [...ruins] };
}

/** These lie under the pieces. */
export function drawRuins(pen: Pen, world: World, { ruins }: WarMarks, viewport: Viewport): void {
  for (const tile of ruins) {
    const { x, y } = centreOf(world.board, tile);
    drawIcon(pen, "village", { x, y: y - 0.05 }, 0.55, `${INK}b0`);
    drawLabel(pen, `${settlementName(world, tile)} fell`, { x, y: y + 0.42 }, 0.85 * textScale(viewport), PAPER);
  }
}

export function drawWarMarks(
  pen: Pen,
  { board, settled }: World,
  { battles, losses }: WarMarks,
  viewport: Viewport,
): void {
  const size = textScale(viewport);
  for (const tile of battles) {
    const { x, y } = centreOf(board, tile);
    placed(pen, { x: x - 0.32, y: y - 0.4 }, 0.8 * size, () => {
      stroke(pen, INK, 6, CROSSED_SWORDS);
      stroke(pen, ALARM, 2.5, CROSSED_SWORDS);
    });
  }
  for (const { tile, seat, count } of losses) {
    const { x, y } = centreOf(board, tile);
    // A name plate is below a settlement, and a count above a counter.
    const at = settled[tile] === 1 ? { x: x + 0.3, y: y - 0.4 } : { x, y: y + 0.62 };
    drawLabel(pen, `† ${count}`, at, size, SEAT_STYLES[seat].colour);
  }
}
