import { NO_TILE } from "../../../../src/games/empire/map/board.js";
import { NONE } from "../../../../src/games/empire/state/fields.js";
import type { Seat } from "../../../../src/games/empire/state/seat.js";
import type { World } from "../../../../src/games/empire/state/world.js";
import type { Box, Point } from "../../../points.js";
import { between } from "../../../points.js";
import type { Scene, Viewport } from "../../../scene.js";
import type { Session } from "../../../session/session.js";
import type { Selection, ViewState } from "../../../view-state.js";
import { boxAround, centreOf, gap, stepFrom, tilesOf, tileUnder } from "../geometry.js";
import { Heat } from "../places.js";
import { SEAT_STYLES, seatOf, selectedTile, worldOf } from "../world.js";
import { Layer, Sprites } from "./caches.js";
import { type Changes, changesBetween } from "./changes.js";
import { drawEffects } from "./effects.js";
import { drawGround, groundKey } from "./ground.js";
import { GROUNDS } from "./land-art.js";
import { drawHighlight, drawRing } from "./marks.js";
import { drawHeat, drawNotes, drawOrders, drawSight, drawTrails, drawYields } from "./overlays.js";
import { drawIcon, fillHexes, INK, PAPER, type Pen, preparePen } from "./pen.js";
import { drawSettlements, drawStacks } from "./pieces.js";
import { type Stack, stacksBetween, stacksOf } from "./stacks.js";
import { drawRuins, drawWarMarks, type WarMarks, warMarksAt } from "./war-marks.js";

const SHORE = 0.9;
const HOME_REACH = 4.5;

/** What is worked out once a tick. */
interface Moment {
  readonly tick: number;
  readonly before: readonly Stack[];
  readonly after: readonly Stack[];
  readonly changes: Changes;
  readonly war: WarMarks;
  readonly ground: string;
}

export class EmpireScene implements Scene {
  readonly bounds: Box;
  readonly home: Box;
  private readonly session: Session;
  private readonly viewState: ViewState;
  private readonly world: World;
  private readonly sprites = new Sprites();
  private readonly ground = new Layer();
  private readonly overlaid = new Layer();
  private readonly heat = new Heat();
  private latest: Moment | undefined;

  constructor(session: Session, viewState: ViewState) {
    this.session = session;
    this.viewState = viewState;
    this.world = worldOf(session.env);
    this.world.keepWarRecord();
    this.bounds = boxAround(
      tilesOf(this.world.board).map((tile) => this.centre(tile)),
      SHORE,
    );
    const middle = this.world.board.tileCount >> 1;
    const start = this.centre(seatOf(session.env, session.agent).start);
    this.home = boxAround([between(start, this.centre(middle), 0.25)], HOME_REACH);
  }

  draw(pen: Pen, viewport: Viewport): void {
    const { world, sprites, viewState, session, moment, stacks } = this;
    pen.save();
    preparePen(pen);
    this.drawLand(pen, viewport);
    for (const highlight of viewState.highlights) drawHighlight(pen, world.board, highlight);
    this.drawRing(pen, viewState.hover, "#ffffff90", 0.03);
    this.drawRing(pen, viewState.selection, "#ffffff", 0.06);
    drawRuins(pen, world, moment.war, viewport);
    drawSettlements(pen, world, stacks, viewport, sprites);
    drawStacks(pen, stacks, viewport, sprites);
    drawWarMarks(pen, world, moment.war, viewport);
    drawEffects(pen, world.board, moment.changes, session.fraction, viewport);
    if (viewState.overlays.has("orders")) drawNotes(pen, world, session.notes.notes, viewport);
    pen.restore();
  }

  drawMinimap(pen: Pen): void {
    const { board, owners, terrain, settled } = this.world;
    for (const tile of tilesOf(board)) {
      const colour = owners[tile] === NONE ? `${GROUNDS[terrain[tile]][0]}a0` : SEAT_STYLES[owners[tile]].colour;
      fillHexes(pen, colour, [this.centre(tile)]);
      if (settled[tile] === 1) drawIcon(pen, SEAT_STYLES[owners[tile]].emblem, this.centre(tile), 1.1, INK);
    }
    for (const { tile } of this.moment.after) if (settled[tile] === 0) fillHexes(pen, PAPER, [this.centre(tile)], 0.5);
  }

  /** A counter in the open selects its first unit too, so that the selection travels with it. */
  pick(point: Point): Selection | undefined {
    const { board, settled } = this.world;
    const tile = tileUnder(board, point);
    if (tile === NO_TILE) return undefined;
    const stack = this.moment.after.find((each) => each.tile === tile && gap(each.at, point) < 0.6 * each.size);
    return { tile: board.hexOf(tile), ...(stack !== undefined && settled[tile] === 0 && { piece: stack.ids[0] }) };
  }

  locate(selection: Selection): Point | undefined {
    const { piece } = selection;
    const stack = piece === undefined ? undefined : this.stacks.find(({ ids }) => ids.includes(piece));
    const tile = selectedTile(this.world, selection);
    return stack?.at ?? (tile === NO_TILE ? undefined : this.centre(tile));
  }

  nudge(selection: Selection | undefined, right: number, down: number): Selection {
    const { world, session } = this;
    const from = selectedTile(world, selection);
    const tile = from === NO_TILE ? seatOf(session.env, session.agent).start : stepFrom(world.board, from, right, down);
    return { tile: world.board.hexOf(tile) };
  }

  private get moment(): Moment {
    const { world } = this;
    if (this.latest?.tick !== world.tick) {
      const before = worldOf(this.session.before);
      this.latest = {
        tick: world.tick,
        before: stacksOf(before),
        after: stacksOf(world),
        changes: changesBetween(before, world),
        war: warMarksAt(world, this.session.timeline.events),
        ground: groundKey(world),
      };
    }
    return this.latest;
  }

  private get stacks(): readonly Stack[] {
    return stacksBetween(this.moment.before, this.moment.after, this.session.fraction);
  }

  /** The ground and the overlays that lie on it, which change only from tick to tick. */
  private drawLand(screen: Pen, viewport: Viewport): void {
    const { world, sprites, session, viewState } = this;
    const { overlays } = viewState;
    const { records } = session.timeline;
    const withTerritory = overlays.has("territory");
    const drawBare = (pen: Pen): void =>
      this.ground.draw(pen, `${this.moment.ground} ${withTerritory}`, (own) =>
        drawGround(own, world, viewport.visible, sprites, withTerritory),
      );
    if (overlays.size === Number(withTerritory)) {
      drawBare(screen);
      return;
    }
    const watcher = this.watchedSeat();
    this.overlaid.draw(screen, `${world.tick} ${watcher.index} ${[...overlays]}`, (pen) => {
      drawBare(pen);
      if (overlays.has("heat")) drawHeat(pen, world, this.heat.upTo(records, world.tick));
      if (overlays.has("sight")) drawSight(pen, world, watcher, viewport);
      if (overlays.has("yields")) drawYields(pen, world, viewport, sprites);
      if (overlays.has("trails")) drawTrails(pen, world, records);
      if (overlays.has("orders")) drawOrders(pen, world);
    });
  }

  /** The owner of the selected tile, or else the steered seat. */
  private watchedSeat(): Seat {
    const { world, session } = this;
    const tile = selectedTile(world, this.viewState.selection);
    const owner = tile === NO_TILE ? NONE : world.owners[tile];
    return owner === NONE ? seatOf(session.env, session.agent) : world.seats[owner];
  }

  private centre(tile: number): Point {
    return centreOf(this.world.board, tile);
  }

  private drawRing(pen: Pen, selection: Selection | undefined, colour: string, width: number): void {
    const tile = selectedTile(this.world, selection);
    if (tile !== NO_TILE) drawRing(pen, this.centre(tile), colour, width);
  }
}
