import { Sight } from "../../../../src/games/cogsguard/vocabulary.js";
import type { Point } from "../../../points.js";
import type { Session } from "../../../session/session.js";
import type { Overlay } from "../../../view.js";
import type { Highlight } from "../../../view-state.js";
import { COLOURS, GEAR_COLOURS } from "../art/palette.js";
import { readNote } from "../notes.js";
import { worldOf } from "../tiles.js";
import { type Brush, middleOf } from "./brush.js";
import { agentSize, NEAR_SCALE } from "./pieces.js";

export const OVERLAYS: readonly Overlay[] = [
  { id: "auras", label: "Territory", initially: true },
  { id: "sight", label: "Sight", initially: false },
  { id: "trails", label: "Trails", initially: false },
  { id: "heat", label: "Heat map", initially: false },
  { id: "notes", label: "Notes", initially: false, showsNotes: true },
];

/** A trail fades in this many pieces, of so many ticks each. */
const TRAIL_PIECES = 4;
const PIECE_TICKS = 12;

/** Dims all but the windows of the agents at `eyes`. */
export function drawSight(brush: Brush, eyes: readonly Point[]): void {
  const { context } = brush;
  const { width, height } = context.canvas;
  const side = Math.round(Sight.Width * brush.tilePixels);
  context.save();
  for (const { x, y } of eyes) {
    context.beginPath();
    context.rect(0, 0, width, height);
    context.rect(brush.x(x - Sight.Width / 2), brush.y(y - Sight.Width / 2), side, side);
    context.clip("evenodd");
  }
  context.fillStyle = `${COLOURS.ink}a8`;
  context.fillRect(0, 0, width, height);
  context.restore();
  for (const eye of eyes) brush.corners(eye, Sight.Width, COLOURS.white, 1, 0.1);
}

export function drawTrails(brush: Brush, { env, tick, timeline }: Session, spots: readonly Point[]): void {
  const { agents, dimensions } = worldOf(env);
  for (const [index, spot] of spots.entries()) {
    if (!brush.sees(spot.x, spot.y, TRAIL_PIECES * PIECE_TICKS)) continue;
    const past = timeline.records.slice(Math.max(0, tick - TRAIL_PIECES * PIECE_TICKS), tick).reverse();
    const tiles = past.map(({ places }) => places[index]);
    const points = [spot, ...tiles.map((at) => middleOf([at % dimensions.width, Math.floor(at / dimensions.width)]))];
    for (let piece = 0; piece < TRAIL_PIECES; piece++) {
      const part = points.slice(piece * PIECE_TICKS, (piece + 1) * PIECE_TICKS + 1);
      brush.faded(0.8 * (1 - piece / TRAIL_PIECES), () => brush.line(part, GEAR_COLOURS[agents[index].gear], 2));
    }
  }
}

/** Every agent's path and target. Words are for the selected agent, and for all from close up. */
export function drawNotes(brush: Brush, session: Session, spots: readonly Point[], selected: number | undefined): void {
  const { notes, env } = session.notes;
  const world = worldOf(env);
  const read = spots.map((_, agent) => readNote(notes[agent], world, agent));
  const colourOf = (agent: number): string => GEAR_COLOURS[world.agents[agent].gear];
  for (const [agent, { target, path }] of read.entries()) {
    brush.faded(selected === undefined || selected === agent ? 0.9 : 0.4, () => {
      const way = path.length > 0 || target === undefined ? path : [target];
      brush.context.setLineDash([3 * brush.viewport.pixelRatio, 4 * brush.viewport.pixelRatio]);
      brush.line([spots[agent], ...way.map(middleOf)], colourOf(agent), 1.5);
      brush.context.setLineDash([]);
      if (target !== undefined) brush.ring(middleOf(target), 0.75 * agentSize(brush), colourOf(agent), 1.5);
    });
  }
  // The first label has the best place.
  const order = [...read.keys()].sort((first, second) => Number(second === selected) - Number(first === selected));
  for (const agent of order) {
    const { words } = read[agent];
    const { x, y } = spots[agent];
    if (words === "" || (agent !== selected && brush.viewport.scale < NEAR_SCALE)) continue;
    brush.label(words, { x, y: y + 0.7 * agentSize(brush) + brush.tiles(10) }, colourOf(agent));
  }
}

export function drawHighlight(brush: Brush, { style, tiles }: Highlight): void {
  const points = tiles.map(middleOf);
  if (style === "path") brush.faded(0.75, () => brush.line(points, COLOURS.white, 2.5));
  for (const point of points) {
    if (style === "target") brush.ring(point, 0.72 * agentSize(brush), COLOURS.white, 2.5);
    if (style === "choice") brush.ring(point, 0.88 * agentSize(brush), COLOURS.energy, 2.5);
  }
}
