import { upgradeTo } from "../../../../src/games/empire/rules/formulas.js";
import { fullHealthOf } from "../../../../src/games/empire/rules/military.js";
import type { Seat } from "../../../../src/games/empire/state/seat.js";
import type { Settlement } from "../../../../src/games/empire/state/settlement.js";
import type { World } from "../../../../src/games/empire/state/world.js";
import { placeLabel } from "../../../labels.js";
import type { Point } from "../../../points.js";
import type { Viewport } from "../../../scene.js";
import { centreOf, isNear } from "../geometry.js";
import { SEAT_STYLES, settlementName, settlementsOf } from "../world.js";
import type { Sprites } from "./caches.js";
import { ORIGIN } from "./land-art.js";
import {
  drawBar,
  drawIcon,
  drawLabel,
  fillPill,
  healthColour,
  INK,
  PAPER,
  type Pen,
  placed,
  textScale,
} from "./pen.js";
import type { Stack } from "./stacks.js";
import { drawCounter, drawSettlement, SETTLEMENT_REACH } from "./town-art.js";

/** Below this many pixels a tile, names would hide the land. */
const NAMES_FROM_SCALE = 28;
const PLATE = { drop: 0.31, height: 16, padding: 5, mark: 11, bar: 40 };
const UPGRADE_COLOUR = "#ffd75e";
/** Counters grow and shrink in steps of this size, so that a few sprites serve. */
const SIZE_STEP = 0.03;

/** How far a name plate can reach to either side of its middle, in its own pixels. */
interface Room {
  readonly left: number;
  readonly right: number;
}

/** Besiegers stand level with a settlement's plate, which moves aside rather than lie under them. */
export function roomBeside(plate: Point, stacks: readonly Pick<Stack, "at" | "size">[], scale: number): Room {
  const middle = plate.y + (PLATE.height * scale) / 2;
  const level = stacks.filter(({ at, size }) => Math.abs(at.y - middle) < (size + PLATE.height * scale) / 2);
  const edges = (side: 1 | -1): number[] =>
    level
      .filter(({ at }) => side * (at.x - plate.x) > 0.5)
      .map(({ at, size }) => (side * (at.x - plate.x) - 0.6 * size) / scale);
  return { left: -Math.min(...edges(-1)), right: Math.min(...edges(1)) };
}

/** The capital's star or the seat's emblem, the name and the population, and over them any damage and upgrade. */
function drawPlate(pen: Pen, world: World, seat: Seat, settlement: Settlement, isNamed: boolean, room: Room): void {
  const { colour, emblem } = SEAT_STYLES[seat.index];
  const { height, padding, mark } = PLATE;
  const name = isNamed ? settlementName(world, settlement.tile) : "";
  const population = `${settlement.population}`;
  const nameWidth = pen.measureText(name).width + (isNamed ? padding : 0);
  const countWidth = Math.max(height, pen.measureText(population).width + padding + 2);
  const width = padding + mark + 2 + nameWidth + countWidth;
  if (isNamed && width > room.right - room.left) {
    drawPlate(pen, world, seat, settlement, false, room);
    return;
  }
  const left = -width / 2;
  pen.translate(Math.min(Math.max(0, room.left - left), room.right + left), 0);
  pen.translate(0, placeLabel(pen, { left, top: 0, right: -left, bottom: height }) ?? 0);
  fillPill(pen, INK, left - 1, -1, width + 2, height + 2);
  fillPill(pen, colour, -left - countWidth, 0, countWidth, height);
  drawIcon(pen, settlement.slot === 0 ? "capital" : emblem, { x: left + 3 + mark / 2, y: height / 2 }, mark, colour);
  pen.fillStyle = PAPER;
  pen.fillText(name, left + padding + mark + nameWidth / 2, height / 2 + 0.5);
  pen.fillStyle = INK;
  pen.fillText(population, -left - countWidth / 2, height / 2 + 0.5);

  const bars: [share: number, colour: string][] = [];
  const health = 1 - settlement.damage / fullHealthOf(world, seat, settlement);
  if (health < 1) bars.push([health, healthColour(health)]);
  if (settlement.upgradeTurns > 0) {
    bars.push([1 - settlement.upgradeTurns / upgradeTo(world.config, settlement.stage + 1).turns, UPGRADE_COLOUR]);
  }
  for (const [row, bar] of bars.entries()) drawBar(pen, { x: 0, y: -5 * (row + 1) }, PLATE.bar, 4, ...bar);
}

export function drawSettlements(
  pen: Pen,
  world: World,
  stacks: readonly Stack[],
  viewport: Viewport,
  sprites: Sprites,
): void {
  const scale = textScale(viewport);
  for (const seat of world.seats) {
    for (const settlement of settlementsOf(seat)) {
      const { stage, tile } = settlement;
      const centre = centreOf(world.board, tile);
      if (!isNear(viewport.visible, centre, 2)) continue;
      sprites.stamp(pen, `settlement ${seat.index} ${stage}`, centre, SETTLEMENT_REACH, (own) =>
        drawSettlement(own, stage, SEAT_STYLES[seat.index]),
      );
      const plate = { x: centre.x, y: centre.y + PLATE.drop };
      placed(pen, plate, scale, () =>
        drawPlate(pen, world, seat, settlement, viewport.scale >= NAMES_FROM_SCALE, roomBeside(plate, stacks, scale)),
      );
    }
  }
}

export function drawStacks(pen: Pen, stacks: readonly Stack[], viewport: Viewport, sprites: Sprites): void {
  const shown = stacks.filter(({ at }) => isNear(viewport.visible, at, 1));
  for (const { seat, kind, at, size, health } of shown) {
    const steps = Math.ceil(size / SIZE_STEP);
    const drawn = steps * SIZE_STEP;
    sprites.stamp(pen, `counter ${seat} ${kind} ${steps}`, at, 0.85 * drawn, (own) =>
      placed(own, ORIGIN, drawn, () => drawCounter(own, kind, SEAT_STYLES[seat])),
    );
    if (health < 1) drawBar(pen, { x: at.x, y: at.y + 0.62 * size }, size, size / 7, health, healthColour(health));
  }
  for (const { ids, at, size } of shown) {
    if (ids.length === 1) continue;
    drawLabel(pen, `${ids.length}`, { x: at.x + 0.58 * size, y: at.y - 0.52 * size }, 0.9 * textScale(viewport));
  }
}
