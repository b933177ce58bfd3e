import type { Action } from "../../../core/game.js";
import type { PolicyNote } from "../../../core/policy.js";
import { writeAction } from "../rules/targets.js";
import { NONE, Result, Stock } from "../state/fields.js";
import { Act } from "../vocabulary.js";
import { Aimer } from "./aimer.js";
import { Army, goalOf } from "./army.js";
import { CANCEL, CATALOGUE, COLLECT_TURNS, GROUP_NAMES, Group, MEMBERS, Target, WAIT } from "./catalogue.js";
import { priceIn, type Realm, settlementOf } from "./command.js";
import { CommandQueue } from "./command-queue.js";
import { Intent } from "./intent.js";
import { Survey } from "./survey.js";

/** The turns after which a group is asked about again though nothing has happened: if idle, and if saving up. */
const IDLE_TURNS = 10;
const SAVING_TURNS = 20;
/** The same for an army that is on the move or faces intruders. */
const WAR_TURNS = 3;

/** Where a group stands. */
class Progress {
  /** Its running skill, or WAIT. */
  readonly intent: Intent;
  /** The turn in which that began, and in which the group was last asked about. */
  startedAt = 0;
  askedAt = NONE;
  /** Whether something has happened that calls for a choice. */
  isDue = true;
  /** The options that were passed over when it was last asked about: a bit for each of its members. */
  declined = 0;
  /** The turn in which it last had nothing to ask, or NONE if the seat has acted since. */
  checkedAt = NONE;

  constructor(intent: Intent) {
    this.intent = intent;
  }
}

/** Runs the skills of one seat, and says when it has a choice. */
export class SeatSkills {
  readonly realm: Realm;
  readonly survey: Survey;
  readonly orders = new CommandQueue();
  readonly army: Army;
  readonly groups: readonly Progress[];
  /** The group that the seat is asked about, or NONE. */
  asked: Group | typeof NONE = NONE;
  /** By id. Those of the group that is asked about hold their targets. */
  readonly offers = CATALOGUE.map(() => new Intent());
  /** A bit for each member of that group that is on offer. */
  offered = 0;
  private readonly aimer: Aimer;
  private readonly chosen = new Intent();
  private revision = NONE;
  private hadIntruder = false;

  constructor(realm: Realm) {
    this.realm = realm;
    this.survey = new Survey(realm);
    this.aimer = new Aimer(realm, this.survey);
    this.army = new Army(realm, this.survey, this.orders);
    this.groups = GROUP_NAMES.map((_, group) => new Progress(group === Group.Army ? this.army.standing : new Intent()));
  }

  /** Whether `cancel` has something to give up. */
  get canCancel(): boolean {
    return this.asked !== NONE && this.asked !== Group.Army && this.groups[this.asked].intent.id !== WAIT;
  }

  observe(): void {
    const { world, seat } = this.realm;
    this.asked = NONE;
    if (seat.result !== Result.Undecided) return;
    if (this.revision !== world.revision) this.update();
    for (let group = Group.Army; group < Group.Count && this.asked === NONE; group++) {
      if (this.hasQuestion(group)) this.asked = group;
    }
  }

  /** Takes a skill with its target, or NONE for the parts that it leaves out. One that cannot begin answers nothing. */
  start(id: number, tile: number, settlement: number, units: readonly number[] | undefined): void {
    const { chosen, asked } = this;
    const { world, seat } = this.realm;
    const { group } = CATALOGUE[id];
    if (seat.result !== Result.Undecided) return;
    if (group === NONE) {
      if (asked !== NONE) this.decline(asked, id === CANCEL && this.canCancel);
      return;
    }
    chosen.reset(id);
    chosen.aim.tile = tile;
    chosen.aim.settlement = settlement;
    chosen.aim.units = units;
    const wasAimed = chosen.hasTarget;
    const progress = this.groups[group];
    if (!this.aimer.aim(chosen, this.army.goal) || (group === Group.Army && !this.army.holds(chosen))) return;
    if (group === Group.Army) this.army.start(chosen, wasAimed);
    else {
      this.stop(group);
      progress.intent.copy(chosen);
      if (chosen.action !== Act.CollectResources) this.orders.add(progress.intent);
    }
    progress.startedAt = progress.askedAt = world.turn;
    progress.isDue = false;
  }

  act(): Action {
    const { realm, orders } = this;
    const trade = this.groups[Group.Food].intent;
    const command =
      orders.takeReady(realm) ??
      (trade.action === Act.CollectResources && orders.hasRoomFor(realm, trade) ? trade : undefined);
    return command === undefined ? Act.Idle : writeAction(realm.world.board, command.action, command.aim);
  }

  note(): PolicyNote {
    const { world, seat } = this.realm;
    if (!seat.alive) return { role: "out" };
    const [order, ...purchases] = this.groups.map(({ intent }) => intent);
    const running = purchases.filter(({ id }) => id !== WAIT);
    const aimed = [order, ...running].find(({ hasTarget }) => hasTarget)?.aim;
    const tile = aimed && (aimed.tile === NONE ? settlementOf(seat, aimed.settlement).tile : aimed.tile);
    return {
      role: order.skill.name,
      ...(running.length > 0 && { text: running.map(({ skill }) => skill.name).join(", ") }),
      ...(tile !== undefined && { target: world.board.hexOf(tile) }),
    };
  }

  /** Ends the skills that are done or have failed. */
  private update(): void {
    const { realm, groups, orders, survey } = this;
    const { world, seat } = realm;
    this.revision = world.revision;
    survey.update();
    if (this.army.update()) groups[Group.Army].isDue = true;
    orders.prune(realm);
    for (let group = Group.Production; group < Group.Count; group++) {
      const { intent, startedAt } = groups[group];
      if (intent.id === WAIT) continue;
      if (intent.action === Act.CollectResources ? world.turn < startedAt + COLLECT_TURNS : this.isWaiting(intent))
        continue;
      this.stop(group);
      groups[group].isDue = true;
    }
    if (seat.hasIntruder && !this.hadIntruder) groups[Group.Army].isDue = groups[Group.Production].isDue = true;
    this.hadIntruder = seat.hasIntruder;
  }

  /** The rules would let a claim go on saving up for a tile that is gone. */
  private isWaiting(intent: Intent): boolean {
    if (intent.action === Act.ExpandTerritory && this.realm.world.owners[intent.aim.tile] !== NONE) return false;
    return this.orders.has(intent);
  }

  private stop(group: Group): void {
    const progress = this.groups[group];
    this.orders.cancel(progress.intent);
    progress.intent.reset(WAIT);
    progress.checkedAt = NONE;
  }

  /** Passes over all that is on offer, and perhaps the running skill too. */
  private decline(group: Group, cancels: boolean): void {
    const progress = this.groups[group];
    progress.declined = this.offered;
    if (cancels) {
      progress.declined |= 1 << MEMBERS[group].indexOf(progress.intent.id);
      this.stop(group);
    }
    progress.isDue = false;
    progress.askedAt = progress.checkedAt = this.realm.world.turn;
  }

  private hasQuestion(group: Group): boolean {
    const { turn } = this.realm.world;
    const progress = this.groups[group];
    if (progress.checkedAt === turn) return false;
    const isDue = progress.isDue || turn >= progress.askedAt + this.patienceOf(group);
    if (isDue || (progress.intent.id === WAIT && group !== Group.Army)) {
      this.offered = this.listOffers(group);
      if ((this.offered & ~(isDue ? 0 : progress.declined)) !== 0) return true;
    }
    progress.checkedAt = turn;
    return false;
  }

  private patienceOf(group: Group): number {
    const { unitCounts } = this.realm.seat;
    if (group !== Group.Army) return this.groups[group].intent.id === WAIT ? IDLE_TURNS : SAVING_TURNS;
    return unitCounts.attacking > 0 || this.survey.intruder !== NONE ? WAR_TURNS : IDLE_TURNS;
  }

  /** Those of a group's skills that can begin, but for any that comes to the same as the running one or an earlier one. */
  private listOffers(group: Group): number {
    const { seat } = this.realm;
    if (group === Group.Army && seat.army === 0) return 0;
    if (group === Group.Research && (seat.researching !== NONE || seat.rates.science === 0)) return 0;
    const members = MEMBERS[group];
    const running = this.groups[group].intent;
    const { goal } = this.army;
    let offered = 0;
    for (let place = 0; place < members.length; place++) {
      const offer = this.offers[members[place]];
      if (members[place] === running.id && group !== Group.Army) continue;
      offer.reset(members[place]);
      if (!this.aimer.aim(offer, goal) || offer.equals(running) || this.isPointless(offer)) continue;
      let twin = 0;
      while (twin < place && !((offered >> twin) & 1 && offer.equals(this.offers[members[twin]]))) twin++;
      if (twin === place) offered |= 1 << place;
    }
    return offered;
  }

  /** Trading with no food to spare, or gathering in a settlement, which guarding does. */
  private isPointless(offer: Intent): boolean {
    const { realm } = this;
    if (offer.skill.target === Target.Stack) return realm.world.settled[goalOf(realm, offer)] === 1;
    if (offer.action !== Act.CollectResources) return false;
    return realm.seat.food < priceIn(realm, offer, Stock.Food) + this.orders.promised(realm, Stock.Food);
  }
}
