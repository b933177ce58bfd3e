import type { Place } from "../../../../src/core/policy.js";
import { Terrain } from "../../../../src/games/empire/map/terrain.js";
import { bestSite, isSite } from "../../../../src/games/empire/rules/territory.js";
import { isOpenJob } from "../../../../src/games/empire/rules/work.js";
import { isArmyOrder, type Realm, settlementOf } from "../../../../src/games/empire/skills/command.js";
import { NONE } from "../../../../src/games/empire/state/fields.js";
import type { Settlement } from "../../../../src/games/empire/state/settlement.js";
import type { Unit } from "../../../../src/games/empire/state/unit.js";
import { Act, isMilitary } from "../../../../src/games/empire/vocabulary.js";
import type { Highlight, ViewState } from "../../../view-state.js";
import { settlementsOf, unitsOf } from "../world.js";
import { availabilityOf } from "./availability.js";
import { aimedAt, type Command, command } from "./command.js";
import type { Dispatcher } from "./dispatcher.js";

/** What a person has picked up, a settlement, soldiers or a settler to place, and so what a click on the board means. */
export class Picker {
  /** A settler that waits for its site. */
  placing: Command | undefined;
  private settlementId = NONE;
  private soldierIds: readonly number[] = [];
  private readonly dispatcher: Dispatcher;
  private readonly realm: Realm;
  private readonly viewState: ViewState;

  constructor(dispatcher: Dispatcher, viewState: ViewState) {
    this.dispatcher = dispatcher;
    this.realm = dispatcher.realm;
    this.viewState = viewState;
  }

  get settlement(): Settlement {
    return settlementOf(this.realm.seat, this.settlementId);
  }

  get army(): Unit[] {
    return unitsOf(this.realm.seat).filter(({ kind }) => isMilitary(kind));
  }

  get soldiers(): Unit[] {
    return this.army.filter(({ id }) => this.soldierIds.includes(id));
  }

  /** The picked soldiers as an aim takes them: undefined, which is the whole army, for none or all. */
  get units(): number[] | undefined {
    const ids = this.soldiers.map(({ id }) => id);
    return ids.length === 0 || ids.length === this.realm.seat.army ? undefined : ids;
  }

  /** The selected tile if a new worker could start there, or NONE. */
  get job(): number {
    const tile = this.tileOf(this.viewState.selection?.tile);
    return tile !== NONE && isOpenJob(this.realm.world, this.realm.seat, tile) ? tile : NONE;
  }

  /** Gives a command, but for a settler first asks for a site. Asked again, it takes the best. */
  use(wanted: Command): void {
    const { state } = availabilityOf(this.realm, wanted);
    const asksForSite = wanted.action === Act.SpawnSettler && this.placing === undefined;
    if (asksForSite && (state === "ready" || state === "cooling")) this.hold([], wanted);
    else if (this.dispatcher.give(wanted) && (isArmyOrder(wanted) || this.placing !== undefined)) this.release();
  }

  takeSettlement({ id, tile }: Settlement): void {
    this.settlementId = id;
    this.viewState.select({ tile: this.realm.world.board.hexOf(tile) });
  }

  takeNextSettlement(): void {
    const all = settlementsOf(this.realm.seat);
    if (all.length > 0) this.takeSettlement(all[(this.settlement.slot + 1) % all.length]);
  }

  holdsExactly(group: readonly Unit[]): boolean {
    const { soldiers } = this;
    return group.length > 0 && group.length === soldiers.length && group.every((unit) => soldiers.includes(unit));
  }

  /** Picks soldiers up, or puts them down if they are the picked ones. */
  takeSoldiers(group: readonly Unit[]): void {
    this.hold(this.holdsExactly(group) ? [] : group, undefined);
    if (group.length === 0) this.dispatcher.say("You have no such soldiers.", "refusal");
  }

  takeNextStack(): void {
    const tiles = [...new Set(this.army.map(({ tile }) => tile))];
    const held = tiles.findIndex((tile) => this.holdsExactly(this.stackOn(tile)));
    const stack = this.stackOn(tiles[(held + 1) % tiles.length]);
    this.takeSoldiers(stack);
    if (stack.length > 0) this.viewState.select({ tile: this.realm.world.board.hexOf(stack[0].tile) });
  }

  /** Returns whether there was anything to put down. */
  release(): boolean {
    const wasFull = this.placing !== undefined || this.soldiers.length > 0;
    this.soldierIds = [];
    this.placing = undefined;
    this.viewState.notify();
    return wasFull;
  }

  /** Answers a click on a tile. Returns true to keep the selection from moving there. */
  pick(place: Place, isSecondary: boolean): boolean {
    const tile = this.tileOf(place);
    if (tile === NONE) return false;
    if (this.placing !== undefined) this.use(aimedAt(this.placing, { tile }));
    else if (this.soldiers.length > 0) this.send(tile, isSecondary);
    else {
      this.touch(tile, isSecondary);
      return false;
    }
    return true;
  }

  highlights(): Highlight[] {
    const { world, seat } = this.realm;
    const lit = (style: Highlight["style"], tiles: readonly number[]): Highlight => ({
      style,
      tiles: tiles.filter((tile) => tile !== NONE).map((tile) => world.board.hexOf(tile)),
    });
    const all = [...world.owners.keys()];
    const { soldiers } = this;
    if (!seat.alive) return [];
    if (this.placing !== undefined) {
      const sites = all.filter((tile) => isSite(world, seat, tile));
      return [lit("choice", sites), lit("target", [bestSite(world, seat)])];
    }
    if (soldiers.length > 0) {
      const stacks = [...new Set(soldiers.map(({ tile }) => tile))];
      const goal = this.tileOf((this.viewState.hover ?? this.viewState.selection)?.tile);
      const isGoal = goal !== NONE && world.terrain[goal] !== Terrain.Mountains;
      const ways = isGoal ? stacks.map((tile) => lit("path", this.way(tile, goal))) : [];
      return [lit("choice", stacks), ...ways];
    }
    const queued = this.dispatcher.orders.queue.map(({ aim }) => aim.tile);
    const claims = all.filter((tile) => this.isClaimable(tile));
    return [lit("choice", claims), lit("target", queued)];
  }

  private hold(soldiers: readonly Unit[], placing: Command | undefined): void {
    this.soldierIds = soldiers.map(({ id }) => id);
    this.placing = placing;
    this.dispatcher.say(undefined);
  }

  /** A right click keeps the soldiers picked, for a change of mind. */
  private send(tile: number, keepsThem: boolean): void {
    const { world, seat } = this.realm;
    const { units } = this;
    const home = settlementsOf(seat).find((settlement) => settlement.tile === tile);
    const holder = world.occupancy.holders[tile];
    const order =
      home === undefined
        ? command(holder === NONE || holder === seat.index ? "March" : "Attack", Act.MoveUnitsAggressive, {
            units,
            tile,
          })
        : command("Guard", Act.MoveUnitsDefensive, { units, settlement: home.id });
    const putsDown = !keepsThem && this.holdsExactly(this.stackOn(tile));
    if (putsDown || (this.dispatcher.give(order) && !keepsThem)) this.release();
  }

  /** A click with nothing picked. In a settlement, it takes a second one to pick up the garrison. */
  private touch(tile: number, isSecondary: boolean): void {
    const { world, seat } = this.realm;
    const home = settlementsOf(seat).find((settlement) => settlement.tile === tile);
    const isAgain = home === this.settlement && tile === this.tileOf(this.viewState.selection?.tile);
    const stack = this.stackOn(tile);
    if (home !== undefined) this.settlementId = home.id;
    if (stack.length > 0 && !isSecondary && (home === undefined || isAgain)) this.takeSoldiers(stack);
    else if (this.isClaimable(tile) && (isSecondary || world.occupancy.holders[tile] === NONE)) this.claim(tile);
  }

  private claim(tile: number): void {
    const { dispatcher } = this;
    const queued = dispatcher.orders.queue.find(
      ({ action, aim }) => action === Act.ExpandTerritory && aim.tile === tile,
    );
    if (queued === undefined) dispatcher.give(command("Claim", Act.ExpandTerritory, { tile }));
    else dispatcher.cancel(queued);
  }

  private isClaimable(tile: number): boolean {
    return this.realm.world.owners[tile] === NONE && this.realm.seat.borders[tile] > 0;
  }

  private stackOn(tile: number): Unit[] {
    return this.army.filter((unit) => unit.tile === tile);
  }

  private tileOf(place: Place | undefined): number {
    return place === undefined ? NONE : this.realm.world.board.tileAt(place[0], place[1]);
  }

  /** The tiles from one to another, as a soldier would walk them. */
  private way(from: number, goal: number): number[] {
    const { world, seat } = this.realm;
    if (goal === from) return [from];
    const next = world.board.distance(from, goal) === 1 ? goal : world.paths.next(seat.index, from, goal);
    return [from, ...this.way(next, goal)];
  }
}
