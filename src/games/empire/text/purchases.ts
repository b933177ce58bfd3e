import { maxPopulation } from "../rules/formulas.js";
import { Reason } from "../rules/reasons.js";
import { availabilityOf, missingBuildings, missingTechs, reasonAgainst } from "../skills/availability.js";
import { buildAction, type Command, priceIn, type Realm, savedStock, settlementOf } from "../skills/command.js";
import { NONE, STOCK_NAMES, Stock } from "../state/fields.js";
import { Act, Building, withBuilding } from "../vocabulary.js";
import { ALWAYS, Refusal } from "./arguments.js";

/** It keeps a prompt within its budget. */
export const MOST_ORDERS = 20;

/** What to do about an obstacle. Its words also list what is short of the price, which the queue would save up for. */
const REMEDIES: Readonly<Partial<Record<Reason, string>>> = {
  [Reason.NeedsPopulation]: "It has no room for so many: build a granary or upgrade it.",
  [Reason.NeedsBuildings]: "Order the missing buildings first, and this can queue behind them.",
  [Reason.TechLocked]: "Order the missing techs first, and this can queue behind them.",
};

/** Something to buy, once or many times. */
export interface Purchase {
  /** The command that gives it, without its count. */
  readonly label: string;
  /** How many are still to be bought, or ALWAYS. */
  count: number;
  /** Set for what can be had only once, and other orders may wait for: a building, an upgrade or a named tech. */
  readonly unique?: Command;
  /** What the next one comes to as things stand, or why there is none. */
  next(): Command | string;
}

export interface Order extends Purchase {
  /** It never changes, so that one answer can cancel several. */
  readonly number: number;
}

export function orderText({ label, count }: Purchase): string {
  if (count === ALWAYS) return `${label} always`;
  return count === 1 ? label : `${label} x${count}`;
}

/** A seat's queue of purchases. No order spends what an earlier one is saving, and those that repeat come last. */
export class Purchases {
  orders: readonly Order[] = [];
  private readonly realm: Realm;
  private readonly report: (failure: string) => void;
  private lastNumber = 0;
  /** The orders that nothing but a price or a cooldown holds up. */
  private saving: { readonly order: Order; readonly command: Command }[] = [];
  private sent: { readonly order: Order; readonly action: Act; readonly tick: number } | undefined;

  constructor(realm: Realm, report: (failure: string) => void) {
    this.realm = realm;
    this.report = report;
  }

  /** Refuses what the queue cannot bring about. */
  add(purchase: Purchase): void {
    const { unique } = purchase;
    if (unique !== undefined && this.holds(unique.action, unique.aim.choice, unique.aim.settlement)) {
      throw new Refusal("It is already queued.");
    }
    const replaces = (order: Order): boolean =>
      purchase.count === ALWAYS && order.count === ALWAYS && order.label === purchase.label;
    const kept = this.orders.filter((order) => !replaces(order));
    const obstacle = this.obstacleTo(purchase);
    if (obstacle !== undefined) throw new Refusal(obstacle);
    if (kept.length >= MOST_ORDERS)
      throw new Refusal(`The queue holds ${MOST_ORDERS} orders at most. Cancel one first.`);
    const orders = [...kept, { ...purchase, number: ++this.lastNumber }];
    this.orders = orders.sort((a, b) => Number(a.count === ALWAYS) - Number(b.count === ALWAYS));
    this.aim();
  }

  cancel(orders: readonly Order[]): void {
    this.orders = this.orders.filter((order) => !orders.includes(order));
    this.aim();
  }

  /** Whether a building, an upgrade or a tech is queued. */
  holds(action: Act, choice: number, settlement = NONE): boolean {
    return this.orders.some(
      ({ unique }) => unique?.action === action && unique.aim.choice === choice && unique.aim.settlement === settlement,
    );
  }

  /** Counts what was bought, and drops what has failed. Call it whenever the world has changed. */
  update(): void {
    const { sent } = this;
    this.sent = undefined;
    // An action that lapsed, as when a rival took its tile first, has started no cooldown.
    if (sent !== undefined && this.realm.seat.readyAt(sent.action) > sent.tick && --sent.order.count === 0) {
      this.orders = this.orders.filter((order) => order !== sent.order);
    }
    for (const order of this.orders) {
      const obstacle = this.obstacleTo(order);
      if (obstacle === undefined) continue;
      this.orders = this.orders.filter((other) => other !== order);
      this.report(`Order #${order.number} (${orderText(order)}) is dropped: ${obstacle}`);
    }
    this.aim();
  }

  /** The purchase to make in this tick, if any. */
  take(): Command | undefined {
    const { world, seat } = this.realm;
    const ready = this.saving.find(
      ({ order, command }) => world.tick >= seat.readyAt(command.action) && this.heldStock(order, command) === NONE,
    );
    this.sent = ready && { order: ready.order, action: ready.command.action, tick: world.tick };
    return ready?.command;
  }

  /** The first of wood, stone and gold that the queue is short of, or NONE. */
  lacking(): Stock | typeof NONE {
    const { realm } = this;
    for (const { command } of this.saving) {
      for (const stock of [Stock.Wood, Stock.Stone, Stock.Gold]) {
        if (priceIn(realm, command, stock) > realm.seat.stock(stock)) return stock;
      }
    }
    return NONE;
  }

  /** What an order is waiting for, or nothing if it goes next. */
  statusOf(order: Order): string {
    const next = order.next();
    if (typeof next === "string") return next;
    const { reason, why } = availabilityOf(this.realm, next);
    const stock = reason === Reason.None ? this.heldStock(order, next) : NONE;
    return stock === NONE ? why : `Earlier orders need the ${STOCK_NAMES[stock]}.`;
  }

  private aim(): void {
    this.saving = [];
    for (const order of this.orders) {
      const command = order.next();
      if (typeof command === "string") continue;
      const reason = reasonAgainst(this.realm, command);
      if (reason === Reason.None || reason === Reason.CannotPay) this.saving.push({ order, command });
    }
  }

  private heldStock(order: Order, command: Command): Stock | typeof NONE {
    const place = this.saving.findIndex((each) => each.order === order);
    const earlier = this.saving.slice(0, place).map((each) => each.command);
    return savedStock(this.realm, earlier, command);
  }

  /** Why waiting will not bring a purchase about, if it will not. */
  private obstacleTo(purchase: Purchase): string | undefined {
    const next = purchase.next();
    const repeats = purchase.count === ALWAYS;
    if (typeof next === "string") return repeats ? undefined : next;
    const reason = reasonAgainst(this.realm, next);
    if (this.passes(next, reason, repeats)) return undefined;
    const { why } = availabilityOf(this.realm, next);
    return reason in REMEDIES ? `${why} ${REMEDIES[reason]}` : why;
  }

  /** Whether time and the other orders will remove what stands in a command's way. */
  private passes(command: Command, reason: Reason, repeats: boolean): boolean {
    const { realm } = this;
    const { config } = realm.world;
    const { action, aim } = command;
    const { id, stage, buildings, upgradeTurns } = settlementOf(realm.seat, aim.settlement);
    const isQueued = (building: Building): boolean => this.holds(buildAction(building), building, id);
    switch (reason) {
      case Reason.None:
      case Reason.CannotPay:
      case Reason.NeedsTiles:
        return true;
      case Reason.NeedsBuildings:
        return missingBuildings(realm, command).every(isQueued);
      case Reason.NeedsPopulation: {
        const planned = isQueued(Building.Granary) ? withBuilding(buildings, Building.Granary) : buildings;
        return maxPopulation(config, stage + Math.sign(upgradeTurns), planned) > config.units.settler.populationAbove;
      }
      case Reason.Researching:
      case Reason.TechLocked:
        return (
          aim.choice === NONE ||
          missingTechs(realm, aim.choice).every((tech) => tech === realm.seat.researching || this.holds(action, tech))
        );
      case Reason.AtLimit:
        // A settler makes room for the next when it arrives.
        return action === Act.SpawnSettler ? config.civilians.settlers > 0 : repeats;
      default:
        return false;
    }
  }
}
