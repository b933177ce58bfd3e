import { steps } from "../../../../src/games/cogsguard/policies/common/local-grid.js";
import { ELEMENTS } from "../../../../src/games/cogsguard/policies/common/rules.js";
import { cargoRoom, heartRoom } from "../../../../src/games/cogsguard/rules/inventory.js";
import { stationsFor } from "../../../../src/games/cogsguard/skills/gear.js";
import { heartsFrom, heartsPerUse } from "../../../../src/games/cogsguard/skills/hearts.js";
import { elementOf } from "../../../../src/games/cogsguard/skills/mining.js";
import { Tally } from "../../../../src/games/cogsguard/state/fields.js";
import { ELEMENT_NAMES, Gear, Item, KIND_NAMES, Kind, Owner } from "../../../../src/games/cogsguard/vocabulary.js";
import { gearName } from "../words.js";
import { type Hint, Task } from "./hint.js";
import type { KnownWorld } from "./known-world.js";
import { shortfall, shortfallText } from "./obstacles.js";
import type { Trip, Trips } from "./trips.js";

/** A miner works until the stock pays for this many captures, if so many are left. */
const CAPTURES_TO_MINE_FOR = 16;
/** With less than this share of the hold free, no other extractor is worth the walk. */
const LEAST_ROOM = 1 / 5;
/** The first load is small, to be away before the teammates who load at the same time. */
const FIRST_CAPTURES = 3;
/** Mining by hand gets little, and sets the extractor cooling, so the team's miners are given this long. */
const MINERS_TICKS = 50;

export function hintFor(task: Task, text: string, { building, route }: Trip): Hint {
  return { task, text, cell: building.cell, route };
}

/** The hints that get an agent gear and hearts, and the stock the elements for them. */
export class Supplies {
  /** What the stock was last found to lack with no way to get it, as a sentence. */
  deadlock: string | undefined;
  private readonly known: KnownWorld;
  private readonly trips: Trips;
  private readonly shortSince: number;

  constructor(known: KnownWorld, trips: Trips, last: Hint | undefined) {
    this.shortSince = last?.shortSince ?? known.world.tick;
    this.known = known;
    this.trips = trips;
  }

  equip(gear: Gear): Hint | undefined {
    const { world, agent, team } = this.known;
    const trip = this.trips.to(stationsFor(team, gear));
    if (trip === undefined) return undefined;
    const isLoaded = agent.cargo > world.rules.limits[Gear.None].cargo;
    const unload = isLoaded ? this.deposit("Changing gear would destroy your cargo.") : undefined;
    return (
      unload ??
      this.buy(Task.Equip, `Bump the ${gearName(gear)} station to get its gear.`, trip, world.rules.gearPrices[gear])
    );
  }

  /** For an agent that cannot pay for a capture. */
  load(): Hint | undefined {
    const { world, agent, team } = this.known;
    const trip = heartRoom(world.rules, agent) > 0 ? this.trips.to(team.map.all(Kind.Chest)) : undefined;
    const price = team.stockHearts > 0 ? [] : world.rules.heartPrice;
    return trip && this.buy(Task.Load, "Bump a chest to take a heart. Junctions cost hearts.", trip, price);
  }

  /** For one that stands at a chest with less than its share. */
  topUp(): Hint | undefined {
    const { world, agent, team, member, teammates, sightings } = this.known;
    const chest = team.map.all(Kind.Chest).find(({ cell }) => steps(cell, member.cell) === 1);
    const [perUse, spare] = [heartsPerUse(team, agent.gear), this.spareHearts()];
    if (chest === undefined || spare === 0 || heartRoom(world.rules, agent) === 0) return undefined;
    const queue = teammates.filter((mate) => mate.hearts < heartsPerUse(team, mate.gear) && !sightings.isParked(mate));
    const captures =
      agent.gear === Gear.Scrambler
        ? Math.min(team.tuning.scramblerLoad, world.territory.owned(Owner.Clips))
        : Math.min(agent.tally(Tally.Aligned) === 0 ? FIRST_CAPTURES : team.tuning.load, this.junctionsLeft());
    const share = Math.min(captures * perUse, Math.ceil((agent.hearts + spare) / (1 + queue.length)));
    const trip = agent.hearts < share ? this.trips.to([chest]) : undefined;
    return trip && hintFor(Task.Load, `Bump the chest until you have ${share} hearts, to save walking back.`, trip);
  }

  /** Where no teammate mines, the last of the stock is better spent on miner gear than on hearts. */
  turnMiner(): Hint | undefined {
    const { world, team } = this.known;
    const isWorthIt = this.spareHearts() === 0 && !this.hasMiners() && this.junctionsLeft() > team.tuning.leastLoad;
    if (!isWorthIt || !world.stock.canPay(world.rules.gearPrices[Gear.Miner])) return undefined;
    if (!this.lacking(this.minersGoal()).every((element) => this.trips.toExtractor([element]))) return undefined;
    const hint = this.equip(Gear.Miner);
    return hint && { ...hint, text: `The stock is running out, and miners carry far more. ${hint.text}` };
  }

  /** A miner's work, while the stock needs it. */
  restock(): Hint | undefined {
    return this.gather(this.minersGoal(), "The stock pays for gear and hearts.");
  }

  deposit(reason: string): Hint | undefined {
    const { world, agent, team } = this.known;
    const { limit, deposit } = world.rules.stock;
    const trip =
      agent.cargo > 0 && deposit > 0 && world.stock.elements < limit ? this.trips.to(team.map.depots) : undefined;
    const depot = trip?.building.kind === Kind.Hub ? "the hub" : "a Cogs' junction";
    return trip && hintFor(Task.Deposit, `${reason} Deposit it: bump ${depot}.`, trip);
  }

  private buy(task: Task, text: string, trip: Trip, price: readonly number[]): Hint | undefined {
    const { world, teammates, sightings } = this.known;
    if (world.stock.canPay(price)) return hintFor(task, text, trip);
    const short = `The stock is short of ${shortfallText(world, price)}.`;
    const carriers = teammates.filter((mate) => sightings.isDelivering(mate));
    const isComing = shortfall(world, price).every(
      (amount, element) => carriers.reduce((sum, mate) => sum + mate.amount(Item.Oxygen + element), 0) >= amount,
    );
    const shop = KIND_NAMES[trip.building.kind];
    const queue = {
      ...hintFor(Task.Queue, `${short} Wait by the ${shop} for a teammate's deposit.`, trip),
      route: trip.route.slice(1),
    };
    const { shortSince } = this;
    const isMinersTurn = this.hasMiners() && world.tick < shortSince + MINERS_TICKS;
    const hint =
      isComing || isMinersTurn ? queue : (this.gather(price, short) ?? (this.hasMiners() ? queue : undefined));
    if (hint === undefined) this.deadlock = `${short} No extractor in reach has any ready.`;
    return hint && { ...hint, shortSince };
  }

  /** Mines what the stock lacks of some amounts, and brings it in. */
  private gather(goal: readonly number[], reason: string): Hint | undefined {
    const { world, agent } = this.known;
    const lacking = this.lacking(goal);
    const missing = shortfall(world, goal);
    const unmet = lacking.filter((element) => agent.amount(Item.Oxygen + element) < missing[element]);
    const room = cargoRoom(world.rules, agent);
    const isFull = room < LEAST_ROOM * (room + agent.cargo) || room === 0;
    const near = room > 0 ? this.trips.toExtractor(lacking) : undefined;
    // At an extractor the hold is filled, since the next price will need the same again.
    const trip = near?.route.length === 1 ? near : near && !isFull ? this.trips.toExtractor(unmet) : undefined;
    if (trip !== undefined) {
      const element = ELEMENT_NAMES[elementOf(trip.building)];
      return hintFor(Task.Mine, `${reason} Mine some ${element}: bump its extractor.`, trip);
    }
    if (isFull && lacking.length > 0) return this.deposit(`Your cargo is ${room === 0 ? "full" : "nearly full"}.`);
    const carriesSome = lacking.some((element) => agent.amount(Item.Oxygen + element) > 0);
    return carriesSome ? this.deposit("The stock needs your cargo.") : undefined;
  }

  private lacking(goal: readonly number[]): number[] {
    return shortfall(this.known.world, goal).flatMap((amount, element) => (amount > 0 ? [element] : []));
  }

  /** Enough for aligner gear, for hearts, and for miner gear the next time. */
  private minersGoal(): number[] {
    const { world, team } = this.known;
    const { gearPrices, heartPrice, junction } = world.rules;
    const hearts = Math.max(
      0,
      Math.min(CAPTURES_TO_MINE_FOR, this.junctionsLeft()) * junction.alignHearts - team.stockHearts,
    );
    return ELEMENTS.map((at) => gearPrices[Gear.Aligner][at] + hearts * heartPrice[at] + gearPrices[Gear.Miner][at]);
  }

  /** The hearts that the stock can give, less the price of miner gear if nobody mines and more will be needed. */
  private spareHearts(): number {
    const { world, team } = this.known;
    const all = heartsFrom(team, team.stock);
    if (this.hasMiners() || all >= this.junctionsLeft() || stationsFor(team, Gear.Miner).length === 0) return all;
    return heartsFrom(
      team,
      ELEMENTS.map((at) => team.stock[at] - world.rules.gearPrices[Gear.Miner][at]),
    );
  }

  private hasMiners(): boolean {
    const { teammates, sightings } = this.known;
    return teammates.some((mate) => sightings.isMining(mate));
  }

  private junctionsLeft(): number {
    const { territory } = this.known.world;
    return territory.junctions - territory.owned(Owner.Cogs);
  }
}
