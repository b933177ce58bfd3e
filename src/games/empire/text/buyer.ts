import { settlementName } from "../events/words.js";
import { Aim } from "../rules/aim.js";
import { REASON_TEXTS, Reason } from "../rules/reasons.js";
import type { Aimer } from "../skills/aimer.js";
import type { Army } from "../skills/army.js";
import { SITE_KINDS, TILE_KINDS } from "../skills/catalogue.js";
import { buildAction, type Command, type Realm } from "../skills/command.js";
import { NONE, STOCK_NAMES, Stock } from "../state/fields.js";
import type { Settlement } from "../state/settlement.js";
import { Act, BUILDING_NAMES, Building, built, STAGE_NAMES, UNIT_NAMES, UnitKind } from "../vocabulary.js";
import { Arguments, Refusal } from "./arguments.js";
import { type Order, orderText, type Purchases } from "./purchases.js";
import { intentOf, ownSettlement, settlementsOf } from "./targets.js";
import { TECH_WORDS, tileText } from "./words.js";

export const SITE_NAMES = Object.keys(SITE_KINDS);
const TRADED = [Stock.Wood, Stock.Stone, Stock.Gold];

export function commandOf(action: Act, parts: Partial<Aim> = {}): Command {
  return { action, aim: Object.assign(new Aim(), parts) };
}

function labelOf(...words: (string | undefined)[]): string {
  return words.filter(Boolean).join(" ");
}

/** Turns the commands that spend into orders in the queue. Targets that are left out are found at each purchase. */
export class Buyer {
  readonly purchases: Purchases;
  private readonly realm: Realm;
  private readonly aimer: Aimer;
  private readonly army: Army;

  constructor(realm: Realm, aimer: Aimer, army: Army, purchases: Purchases) {
    this.realm = realm;
    this.aimer = aimer;
    this.army = army;
    this.purchases = purchases;
  }

  /** A skill, with whatever target the aimer finds for it. */
  aimed(skill: string): Command {
    const intent = intentOf(skill);
    this.aimer.aim(intent, this.army.goal);
    return intent;
  }

  /** The oldest settlement that lacks a building and has none queued. */
  siteFor(building: Building): Settlement | undefined {
    return settlementsOf(this.realm.seat).find(
      ({ id, buildings }) => !built(buildings, building) && !this.purchases.holds(buildAction(building), building, id),
    );
  }

  claim(words: Arguments): void {
    const { world, seat } = this.realm;
    const tile = words.tile(world.board);
    const kind = tile === NONE ? TILE_KINDS[words.name(TILE_KINDS)] : undefined;
    const count = tile === NONE ? words.count() : words.once();
    words.skip("best", "nearest");
    words.end();
    // The rules name a price that is lacking before a tile that will not do, so the tiles are checked here.
    const next = (): Command | string => {
      if (seat.frontier.size === 0) return REASON_TEXTS[Reason.NoClaim];
      if (kind !== undefined) {
        const command = this.aimed(`claim_${kind}`);
        return command.aim.tile === NONE ? `No unowned ${kind} on your border.` : command;
      }
      if (tile !== NONE && world.owners[tile] !== NONE) return REASON_TEXTS[Reason.TileOwned];
      if (tile !== NONE && seat.borders[tile] === 0) return REASON_TEXTS[Reason.NotOnBorder];
      return commandOf(Act.ExpandTerritory, { tile });
    };
    this.purchases.add({ label: labelOf("claim", tile === NONE ? kind : tileText(world, tile)), count, next });
  }

  build(words: Arguments): void {
    const named = ownSettlement(this.realm, words);
    const choice = words.name(BUILDING_NAMES);
    if (words.copy().name(UNIT_NAMES) !== NONE) throw new Refusal("Use train for a unit.");
    if (words.copy().name(["farm", "mine"]) !== NONE) throw new Refusal("Workers build those. Use train worker.");
    words.once();
    words.end();
    if (choice === NONE) throw new Refusal(`Name a building: ${BUILDING_NAMES.join(", ")}.`);
    const site = named ?? this.siteFor(choice);
    if (site === undefined) throw new Refusal("Each of your settlements has one, built or queued.");
    const command = commandOf(buildAction(choice), { choice, settlement: site.id });
    this.addOnce(labelOf("build", BUILDING_NAMES[choice], this.nameOf(site)), command);
  }

  train(words: Arguments): void {
    const named = ownSettlement(this.realm, words);
    const choice = words.name(UNIT_NAMES);
    const count = words.count();
    words.end();
    if (choice === NONE) throw new Refusal("Name a unit: warrior, archer or worker.");
    const label = labelOf("train", UNIT_NAMES[choice], this.nameOf(named));
    const settlement = named?.id ?? NONE;
    this.purchases.add({ label, count, next: () => this.recruit(choice, settlement) });
  }

  /** The command that raises a unit, in a settlement or else where it is of most use. */
  recruit(kind: number, settlement = NONE): Command {
    if (kind === UnitKind.Settler) return commandOf(Act.SpawnSettler, { settlement });
    const { action, aim } = this.aimed(`raise_${UNIT_NAMES[kind]}`);
    const found = aim.settlement === NONE ? this.barracksToCome() : aim.settlement;
    return commandOf(action, { choice: aim.choice, settlement: settlement === NONE ? found : settlement });
  }

  settle(words: Arguments): void {
    const { world } = this.realm;
    const tile = words.tile(world.board);
    const kind = tile === NONE ? (SITE_NAMES[words.name(SITE_NAMES)] ?? SITE_NAMES[0]) : undefined;
    const count = tile === NONE ? words.count() : words.once();
    words.end();
    const next = (): Command =>
      kind === undefined ? commandOf(Act.SpawnSettler, { tile }) : this.aimed(`settle_${kind}`);
    this.purchases.add({ label: labelOf("settle", kind ?? tileText(world, tile)), count, next });
  }

  upgrade(words: Arguments): void {
    const site = ownSettlement(this.realm, words) ?? this.realm.seat.capital;
    words.skip(STAGE_NAMES[site.stage + 1]);
    words.end();
    this.addOnce(labelOf("upgrade", this.nameOf(site)), commandOf(Act.UpgradeSettlement, { settlement: site.id }));
  }

  research(words: Arguments): void {
    const { seat } = this.realm;
    const choice = words.name(TECH_WORDS);
    const count = choice === NONE ? words.count() : words.once();
    words.skip("cheapest");
    words.end();
    const command = commandOf(Act.ResearchNextTech, { choice });
    if (choice === NONE) {
      this.purchases.add({ label: "research", count, next: () => command });
      return;
    }
    const isStarted = (): boolean => seat.researching === choice || ((seat.techs >> choice) & 1) === 1;
    const next = (): Command | string => (isStarted() ? "You have that tech, or are researching it." : command);
    this.purchases.add({ label: labelOf("research", TECH_WORDS[choice]), count, unique: command, next });
  }

  trade(words: Arguments): void {
    if (words.rest()[0] === "food") words.skip("food");
    if (words.rest().includes("food")) {
      throw new Refusal("A trade always sells food. Name what to buy and how many trades, as in: trade wood 2.");
    }
    const names = TRADED.map((stock) => STOCK_NAMES[stock]);
    const stock: Stock | undefined = TRADED[words.name(names)];
    const count = words.count();
    words.end();
    const next = (): Command => commandOf(Act.CollectResources, { choice: stock ?? this.purchases.lacking() });
    this.purchases.add({ label: labelOf("trade", STOCK_NAMES[stock]), count, next });
  }

  /** Takes the numbers of orders, or words that the orders have. */
  cancel(words: Arguments): void {
    const { orders } = this.purchases;
    words.skip("order", "orders");
    const given = words.rest();
    const isByNumber = given.every((word) => /^\d+$/.test(word));
    const fits = (order: Order): boolean => {
      if (isByNumber) return given.map(Number).includes(order.number);
      const own = ["all", ...new Arguments([orderText(order)]).rest()];
      return given.every((word) => own.includes(word) || own.includes(word.replace(/s$/, "")));
    };
    const chosen = orders.filter(fits);
    const isWhole = isByNumber ? chosen.length === new Set(given).size : true;
    if (given.join() === "all" || (chosen.length > 0 && isWhole)) this.purchases.cancel(chosen);
    else if (orders.length === 0) throw new Refusal("The queue is empty.");
    else throw new Refusal(`Name orders of the queue: ${orders.map(({ number }) => `#${number}`).join(", ")} or all.`);
  }

  /** The id of a settlement whose barracks are queued, or NONE. */
  private barracksToCome(): number {
    const isQueued = ({ id }: Settlement): boolean => this.purchases.holds(Act.BuildBarracks, Building.Barracks, id);
    return settlementsOf(this.realm.seat).find(isQueued)?.id ?? NONE;
  }

  private addOnce(label: string, command: Command): void {
    this.purchases.add({ label, count: 1, unique: command, next: () => command });
  }

  private nameOf(settlement: Settlement | undefined): string | undefined {
    return settlement && settlementName(this.realm.world, settlement.tile);
  }
}
