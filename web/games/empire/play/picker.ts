import type { Place } from "../../../../src/core/policy.js";
import { isOpenJob } from "../../../../src/games/empire/rules/work.js";
import { isArmyOrder, type Realm, settlementOf } from "../../../../src/games/empire/skills/command.js";
import { NONE } from "../../../../src/games/empire/state/fields.js";
import type { Settlement } from "../../../../src/games/empire/state/settlement.js";
import type { Unit } from "../../../../src/games/empire/state/unit.js";
import { Act } from "../../../../src/games/empire/vocabulary.js";
import type { ViewState } from "../../../view-state.js";
import { settlementsOf } from "../world.js";
import { armyOrderText, orderTo, soldiersOf } from "./army-orders.js";
import { isSame } from "./command.js";
import type { Dispatcher, Insistence } from "./dispatcher.js";
import { claimOn, type Proposal, settlerTo } from "./offers.js";
import { PickedSoldiers } from "./picked-soldiers.js";
import { isClaimable, targetOf } from "./targets.js";

/** What a person has picked up, a settlement, soldiers or a settler to place, and so what a click on the board means. */
export class Picker {
  readonly soldiers: PickedSoldiers;
  /** A settler that waits for its site. */
  placing: (Proposal & { readonly insistence: Insistence }) | undefined;
  /** A finger cannot hover, so its first tap only proposes an order, and a second confirms it. */
  isTouch = false;
  proposal: Proposal | undefined;

  private settlementId = NONE;
  private readonly dispatcher: Dispatcher;
  private readonly realm: Realm;
  private readonly viewState: ViewState;

  constructor(dispatcher: Dispatcher, viewState: ViewState) {
    this.dispatcher = dispatcher;
    this.realm = dispatcher.realm;
    this.viewState = viewState;
    this.soldiers = new PickedSoldiers(this.realm);
  }

  get settlement(): Settlement {
    return settlementOf(this.realm.seat, this.settlementId);
  }

  /** The selected tile if a new worker could start there, or NONE. */
  get job(): number {
    const tile = this.tileOf(this.viewState.selection?.tile);
    return tile !== NONE && isOpenJob(this.realm.world, this.realm.seat, tile) ? tile : NONE;
  }

  get isHolding(): boolean {
    return this.proposal !== undefined || this.placing !== undefined || this.soldiers.chosen.length > 0;
  }

  /** Answers an order's button or key, and shows where a proposed order would take effect. */
  use(wanted: Proposal): boolean {
    const isGiven = this.choose(wanted);
    if (this.proposal !== undefined) this.reveal(targetOf(this.realm, this.proposal.command));
    return isGiven;
  }

  /** Gives an order, but for a settler first asks for a site. Asked again, it takes the best. */
  confirm(wanted: Proposal, insistence: Insistence): boolean {
    const { dispatcher, placing } = this;
    const { command } = wanted;
    if (dispatcher.isLookingBack) return false;
    this.proposal = undefined;
    if (this.asksForSite(wanted, insistence)) {
      this.hold([]);
      this.placing = { ...wanted, insistence };
      this.viewState.showBoard();
      this.reveal(targetOf(this.realm, command));
      return false;
    }
    const isPlaced = placing !== undefined && command.action === Act.SpawnSettler && placing.insistence !== "none";
    if (!dispatcher.give(command, isPlaced ? placing.insistence : insistence)) return false;
    if (isArmyOrder(command) || placing !== undefined) this.putDown();
    return true;
  }

  takeSettlement({ id, tile }: Settlement): void {
    this.settlementId = id;
    this.proposal = undefined;
    this.select(tile);
  }

  takeNextSettlement(): void {
    const all = settlementsOf(this.realm.seat);
    if (all.length > 0) this.takeSettlement(all[(this.settlement.slot + 1) % all.length]);
  }

  /** Picks soldiers up and shows them, or puts them down if they are the picked ones. */
  takeSoldiers(group: readonly Unit[]): void {
    if (this.dispatcher.isLookingBack) return;
    this.hold(this.soldiers.holdsExactly(group) ? [] : group);
    if (group.length === 0) this.dispatcher.say("You have no such soldiers.", "refusal");
    if (this.soldiers.chosen.length === 0) return;
    this.viewState.showBoard();
    this.reveal(this.soldiers.group[0].tile);
  }

  takeNextStack(): void {
    if (this.dispatcher.isLookingBack) return;
    const tiles = [...new Set(soldiersOf(this.realm).map(({ tile }) => tile))];
    const held = [...new Set(this.soldiers.group.map(({ tile }) => tile))];
    const last = held.length === 1 ? tiles.indexOf(held[0]) : -1;
    const stack = this.stackOn(tiles[(last + 1) % tiles.length]);
    this.takeSoldiers(stack);
    if (stack.length > 0) this.select(stack[0].tile);
  }

  /** Changes which of the picked soldiers are chosen. With none picked, it starts from the whole army. */
  split(change: (soldiers: PickedSoldiers) => void): void {
    if (this.dispatcher.isLookingBack) return;
    if (this.soldiers.chosen.length === 0) this.takeSoldiers(soldiersOf(this.realm));
    if (this.soldiers.chosen.length === 0) return;
    change(this.soldiers);
    this.proposal = undefined;
    this.dispatcher.say(undefined);
  }

  /** Takes back a proposal, or else puts down what is held. Returns whether there was either. */
  cancel(): boolean {
    if (!this.isHolding) return false;
    if (this.proposal === undefined) this.putDown();
    this.proposal = undefined;
    this.dispatcher.say(undefined);
    return true;
  }

  /** Answers a click on a tile. Returns true to keep the selection from moving there. */
  pick(place: Place, isSecondary: boolean): boolean {
    const tile = this.tileOf(place);
    if (tile === NONE) return false;
    if (this.placing !== undefined) this.choose(settlerTo(this.realm, this.placing.command, tile));
    else if (this.soldiers.chosen.length > 0) this.send(tile, isSecondary);
    else {
      this.touch(tile, isSecondary);
      return false;
    }
    return true;
  }

  /** Answers the choice of an order. Choosing it again confirms it, or saves up for it. Returns whether it was given. */
  private choose(wanted: Proposal): boolean {
    const { dispatcher } = this;
    const { command } = wanted;
    if (dispatcher.isLookingBack) return false;
    const isAgain = [this.proposal?.command, dispatcher.notice?.unaffordable].some((it) => it && isSame(it, command));
    if (isAgain) return this.confirm(wanted, "saveUp");
    // Asking for a site buys nothing yet, and shows the price.
    if (!this.isTouch || this.asksForSite(wanted, "none")) return this.confirm(wanted, "none");
    const { state, why } = dispatcher.availabilityOf(command);
    this.proposal = state === "barred" ? undefined : wanted;
    // A finger has no other way to learn what a barred purchase is for.
    const about = isArmyOrder(command) ? "" : wanted.about;
    dispatcher.say(state === "barred" ? `${command.label}: ${why} ${about}`.trim() : undefined, "refusal");
    return false;
  }

  private asksForSite({ command }: Proposal, insistence: Insistence): boolean {
    if (command.action !== Act.SpawnSettler || command.aim.tile !== NONE || this.placing !== undefined) return false;
    const { state } = this.dispatcher.availabilityOf(command);
    return state !== "barred" && (state !== "short" || insistence !== "none");
  }

  private putDown(): void {
    this.soldiers.hold([]);
    this.placing = undefined;
    this.proposal = undefined;
    this.viewState.notify();
  }

  private hold(soldiers: readonly Unit[]): void {
    this.putDown();
    this.soldiers.hold(soldiers);
    this.dispatcher.say(undefined);
  }

  /** A right click keeps the soldiers picked, for a change of mind. */
  private send(tile: number, keepsThem: boolean): void {
    const { realm, soldiers } = this;
    const { chosen } = soldiers;
    const command = orderTo(realm, soldiers.units, tile);
    if (!keepsThem && soldiers.holdsExactly(this.stackOn(tile))) this.hold([]);
    else if (this.choose({ command, about: `Orders ${armyOrderText(realm, command)}` }) && keepsThem)
      soldiers.hold(chosen);
  }

  /** A click with nothing picked. In a settlement, it takes a second one to pick up the garrison. */
  private touch(tile: number, isSecondary: boolean): void {
    const { realm } = this;
    const home = settlementsOf(realm.seat).find((settlement) => settlement.tile === tile);
    const isAgain = home === this.settlement && tile === this.tileOf(this.viewState.selection?.tile);
    const stack = this.stackOn(tile);
    const isFree = realm.world.occupancy.holders[tile] === NONE;
    if (home !== undefined) this.settlementId = home.id;
    if (stack.length > 0 && !isSecondary && (home === undefined || isAgain)) this.hold(stack);
    else if (isClaimable(realm, tile) && (isSecondary || isFree)) this.claim(tile);
    else this.proposal = undefined;
  }

  private claim(tile: number): void {
    const { dispatcher } = this;
    const claim = claimOn(this.realm, tile);
    const queued = dispatcher.orders.queue.find((command) => isSame(command, claim.command));
    if (queued === undefined) this.choose(claim);
    else dispatcher.cancel(queued);
  }

  private select(tile: number): void {
    this.viewState.select({ tile: this.realm.world.board.hexOf(tile) });
  }

  private reveal(tile: number): void {
    if (tile !== NONE) this.viewState.reveal({ tile: this.realm.world.board.hexOf(tile) });
  }

  private stackOn(tile: number): Unit[] {
    return soldiersOf(this.realm).filter((unit) => unit.tile === tile);
  }

  private tileOf(place: Place | undefined): number {
    return place === undefined ? NONE : this.realm.world.board.tileAt(place[0], place[1]);
  }
}
