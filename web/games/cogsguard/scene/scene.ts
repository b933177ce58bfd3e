import type { Place } from "../../../../src/core/policy.js";
import type { Building } from "../../../../src/games/cogsguard/state/building.js";
import type { World } from "../../../../src/games/cogsguard/state/world.js";
import { Kind, Owner } from "../../../../src/games/cogsguard/vocabulary.js";
import type { Box, Point } from "../../../points.js";
import type { Scene, Viewport } from "../../../scene.js";
import type { Session } from "../../../session/session.js";
import type { Selection, ViewState } from "../../../view-state.js";
import { COLOURS, OWNER_COLOURS } from "../art/palette.js";
import { isOnMap, tileOf, worldOf } from "../tiles.js";
import { Auras } from "./auras.js";
import { Brush, middleOf } from "./brush.js";
import { drawBumps, drawCaptures, poseOf, spotOf } from "./effects.js";
import { HeatMap } from "./heat.js";
import { drawHighlight, drawNotes, drawSight, drawTrails } from "./overlays.js";
import { agentSize, drawAgent, drawBuildings } from "./pieces.js";
import { Terrain } from "./terrain.js";

/** A player first sees this far around their agent. */
const HOME_RADIUS = 11;
/** A dot of the minimap is this share of its width. */
const MINIMAP_DOT = 1 / 55;
/** A click this near an icon that is larger than its tile, in CSS pixels, picks it. */
const PICK_PIXELS = 7;

export class CogsGuardScene implements Scene {
  readonly bounds: Box;
  readonly home: Box;
  /** A phone then shows about as much as an agent sees. */
  readonly pixelsToTap = 30;
  private readonly session: Session;
  private readonly viewState: ViewState;
  private readonly world: World;
  private readonly junctions: readonly Building[];
  private readonly terrain: Terrain;
  private readonly auras: Auras;
  private heat: HeatMap | undefined;
  private pickRadius = 0;

  constructor(session: Session, viewState: ViewState) {
    this.session = session;
    this.viewState = viewState;
    this.world = worldOf(session.env);
    this.junctions = this.world.list(Kind.Junction);
    this.terrain = new Terrain(this.world);
    this.auras = new Auras(this.world);
    const { width, height } = this.world.dimensions;
    const { column, row } = this.world.agents[session.agent];
    this.bounds = { left: 0, top: 0, right: width, bottom: height };
    this.home = {
      left: Math.max(0, column - HOME_RADIUS),
      top: Math.max(0, row - HOME_RADIUS),
      right: Math.min(width, column + 1 + HOME_RADIUS),
      bottom: Math.min(height, row + 1 + HOME_RADIUS),
    };
  }

  draw(context: CanvasRenderingContext2D, viewport: Viewport): void {
    const { session, viewState, world } = this;
    const { overlays, selection } = viewState;
    context.save();
    const brush = new Brush(context, viewport);
    const spots = world.agents.map((_, agent) => spotOf(session, agent));
    this.pickRadius = brush.tiles(PICK_PIXELS);
    this.drawLand(brush);
    if (overlays.has("trails")) drawTrails(brush, session, spots);
    for (const highlight of viewState.highlights) drawHighlight(brush, highlight);
    drawBuildings(brush, world, this.junctions);
    for (const [index, agent] of world.agents.entries()) drawAgent(brush, world, agent, poseOf(session, index));
    drawBumps(brush, session);
    drawCaptures(brush, session);
    if (overlays.has("sight")) drawSight(brush, selection?.piece === undefined ? spots : [spots[selection.piece]]);
    // A label gives way to those before it, and "You" must not.
    this.drawPointers(brush, spots);
    if (overlays.has("notes")) drawNotes(brush, session, spots, selection?.piece);
    context.restore();
    // A notice asks for another frame, in which the painting goes on.
    if (this.terrain.isUnfinished) setTimeout(() => viewState.notify());
  }

  drawMinimap(context: CanvasRenderingContext2D): void {
    const side = Math.max(this.bounds.right, this.bounds.bottom) * MINIMAP_DOT;
    const dot = ({ column, row }: Pick<Building, "column" | "row">, colour: string): void => {
      context.fillStyle = colour;
      context.fillRect(column + 0.5 - side / 2, row + 0.5 - side / 2, side, side);
    };
    context.drawImage(this.terrain.flat.canvas, 0, 0);
    // Twice, since a tint that suits the board is too faint here.
    context.drawImage(this.auras.tint.canvas, 0, 0);
    context.drawImage(this.auras.tint.canvas, 0, 0);
    for (const junction of this.junctions) {
      if (junction.owner !== Owner.Neutral) dot(junction, OWNER_COLOURS[junction.owner]);
    }
    for (const agent of this.world.agents) dot(agent, COLOURS.white);
  }

  pick({ x, y }: Point): Selection | undefined {
    const tile: Place = [Math.floor(x), Math.floor(y)];
    if (!isOnMap(this.world, tile)) return undefined;
    let [nearest, least] = [tile, this.pickRadius];
    for (const piece of [...this.world.agents, ...this.world.buildings.slice(0, this.world.buildingCount)]) {
      const distance = Math.hypot(piece.column + 0.5 - x, piece.row + 0.5 - y);
      if (distance < least) [nearest, least] = [tileOf(piece), distance];
    }
    return this.selectionAt(nearest);
  }

  locate({ tile, piece }: Selection): Point {
    return piece === undefined ? middleOf(tile) : spotOf(this.session, piece);
  }

  nudge(selection: Selection | undefined, right: number, down: number): Selection {
    const { agents } = this.world;
    if (selection === undefined) return this.selectionAt(tileOf(agents[this.session.agent]));
    const [column, row] = selection.piece === undefined ? selection.tile : tileOf(agents[selection.piece]);
    const tile: Place = [column + right, row + down];
    return isOnMap(this.world, tile) ? this.selectionAt(tile) : selection;
  }

  private selectionAt(tile: Place): Selection {
    const piece = this.world.agents.findIndex(({ column, row }) => column === tile[0] && row === tile[1]);
    return piece < 0 ? { tile } : { tile, piece };
  }

  private drawLand(brush: Brush): void {
    const { overlays } = this.viewState;
    this.terrain.draw(brush);
    if (overlays.has("auras")) this.auras.draw(brush);
    if (!overlays.has("heat")) return;
    this.heat ??= new HeatMap(this.world.dimensions);
    this.heat.draw(brush, this.session.timeline.records, this.session.tick);
  }

  private drawPointers(brush: Brush, spots: readonly Point[]): void {
    const { hover, selection } = this.viewState;
    const side = 1.3 * agentSize(brush);
    if (hover !== undefined) brush.faded(0.5, () => brush.corners(this.locate(hover), side, COLOURS.white, 1.5));
    if (selection !== undefined) brush.corners(this.locate(selection), side, COLOURS.white, 2);
    if (this.session.people.length === 0) return;
    const { x, y } = spots[this.session.agent];
    brush.label("You", { x, y: y - side / 2 - brush.tiles(10) }, COLOURS.energy);
  }
}
