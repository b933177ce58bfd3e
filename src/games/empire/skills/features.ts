// What a network is given. Stored networks depend on these numbers, so they never change.
import { Terrain } from "../map/terrain.js";
import { defenceOf, fullHealthOf } from "../rules/military.js";
import { claimPrice } from "../rules/territory.js";
import { NONE, Result, STOCK_NAMES, Stock } from "../state/fields.js";
import type { Seat } from "../state/seat.js";
import type { World } from "../state/world.js";
import { Act, BUILDING_NAMES, Building, built, UnitKind } from "../vocabulary.js";
import { GROUP_NAMES, Group, MOST_RIVALS, Target, WAIT } from "./catalogue.js";
import { incomeOf } from "./cues.js";
import { FAR, FIGHT_DISTANCE, meanDistance, odds, powerNear, powerOf, rivalPowerNear } from "./forces.js";
import type { SeatSkills } from "./seat-skills.js";
import { homeOf, INTRUDER_DISTANCE, mainStackOf } from "./survey.js";

const COMMON_BUILDINGS = BUILDING_NAMES.slice(0, Building.Palace);
const QUESTION = [...GROUP_NAMES.map((name) => `asked.${name}`), "running", "runningFor", "time", "early"];
const ECONOMY = [
  ...STOCK_NAMES.flatMap((name) => [name, `${name}Rate`]),
  ...["lacksGold", "lacksWood", "lacksStone", "paidTurns", "scienceRate", "techs", "researching"],
  ...["land", "claimPrice", "spareTiles", "bareTiles", "population", "settlements", "workers"],
  ...["capitalStage", "colonyStages", "capitalBarracks", ...COMMON_BUILDINGS.map((name) => `built.${name}`)],
];
const ARMY = [
  ...["warriors", "archers", "hasArmy", "archerStrength", "power", "guards", "sallies", "gathers", "hunts", "attacks"],
  ...["toGoal", "toCapital", "together", "sheltered", "nearOdds", "contact", "goalOdds"],
  ...["intruder", "intrusion", "frontOdds", "capitalOdds", "capitalDamage", "frontDamage"],
];
const RIVAL = [
  ...["alive", "isTarget", "power", "odds", "attacking", "toOurCapital", "fromItsCapital", "ourDistance"],
  ...["capitalHealth", "land", "techs", "productionRate"],
];
/** What is said of the nearest rival alone. */
const NEAREST = [
  "warriors",
  "archers",
  "archerStrength",
  "toOurArmy",
  "toOurLand",
  "defence",
  "settlements",
  "goldRate",
  "gold",
  "woodRate",
];

export const INPUTS: readonly string[] = [
  ...QUESTION,
  ...ECONOMY,
  ...ARMY,
  ...NEAREST.map((name) => `rival1.${name}`),
  ...Array.from({ length: MOST_RIVALS }, (_, at) => RIVAL.map((name) => `rival${at + 1}.${name}`)).flat(),
];

const MOST_INPUT = 3;

/** Writes the `INPUTS`, in their order. Each is about 1 at the amounts where choices turn. */
export class FeatureWriter {
  private rows: Float32Array = new Float32Array(0);
  private at = 0;

  write(skills: SeatSkills, rows: Float32Array, at: number): void {
    const { world, seat } = skills.realm;
    if (seat.result !== Result.Undecided) {
      rows.fill(0, at, at + INPUTS.length);
      return;
    }
    const { rivals } = skills.survey;
    const stack = mainStackOf(seat);
    const power = powerOf(world, seat);
    this.rows = rows;
    this.at = at;
    this.question(skills);
    this.stocks(skills);
    this.settlements(world, seat);
    this.army(skills, stack, power);
    this.defence(skills, power);
    if (rivals.length > 0) this.nearest(world, seat, rivals[0], stack);
    for (let place = 0; place < rivals.length; place++) this.rival(skills, rivals[place], power);
    rows.fill(0, this.at, at + INPUTS.length);
  }

  private put(value: number): void {
    this.rows[this.at++] = Math.max(-MOST_INPUT, Math.min(MOST_INPUT, value));
  }

  private flag(isSet: boolean): void {
    this.rows[this.at++] = isSet ? 1 : 0;
  }

  /** For amounts that grow a hundredfold in a game. */
  private root(value: number, unit: number): void {
    this.put(Math.sign(value) * Math.sqrt(Math.abs(value) / Math.max(1, unit)));
  }

  private question({ asked, groups, realm: { world } }: SeatSkills): void {
    const { intent, startedAt } = groups[asked === NONE ? Group.Army : asked];
    for (let group = Group.Army; group < Group.Count; group++) this.flag(group === asked);
    this.flag(intent.id !== WAIT);
    this.root(intent.id === WAIT ? 0 : world.turn - startedAt, 30);
    this.put((2 * world.tick) / world.config.maxSteps);
    this.put(Math.max(0, 2 - world.turn / 60));
  }

  private stocks({ realm, orders }: SeatSkills): void {
    const { world, seat } = realm;
    for (let stock = Stock.Food; stock <= Stock.Stone; stock++) {
      this.root(seat.stock(stock), stock >= Stock.Wood ? 100 : 400);
      this.root(incomeOf(world, seat, stock), stock >= Stock.Wood ? 5 : 40);
    }
    for (let stock = Stock.Gold; stock <= Stock.Stone; stock++) {
      this.root(Math.max(0, orders.promised(realm, stock) - seat.stock(stock)), stock === Stock.Gold ? 200 : 50);
    }
    const deficit = seat.upkeepOf(seat.army + 1) - seat.rates.gold;
    this.put(deficit > 0 ? Math.min(1, seat.gold / deficit / 40) : 1);
    this.root(seat.rates.science, 10);
    this.put(seat.techCount / 10);
    this.flag(seat.researching !== NONE);
  }

  private settlements(world: World, seat: Seat): void {
    const { settlements, settlementCount, capital, unitCounts } = seat;
    let people = 0;
    let stages = 0;
    for (let slot = 0; slot < settlementCount; slot++) {
      people += settlements[slot].population;
      if (slot > 0) stages += settlements[slot].stage;
    }
    this.put((3 * seat.tiles) / world.board.tileCount);
    this.put(claimPrice(world, seat) / 100);
    this.root(seat.tiles - seat.mountains - settlementCount - people, 8);
    this.root(seat.bareTiles - settlementCount, 10);
    this.root(people, 20);
    this.put((settlementCount + unitCounts.settlers - 1) / 2);
    this.put(unitCounts.workers / 3);
    this.put(capital.stage / 2);
    this.put(stages / 4);
    this.put(built(capital.buildings, Building.Barracks));
    for (let building = Building.Granary; building < Building.Palace; building++) {
      let count = 0;
      for (let slot = 0; slot < settlementCount; slot++) count += built(settlements[slot].buildings, building);
      this.root(count, 2);
    }
  }

  private soldiers(seat: Seat): void {
    this.put(seat.unitCounts.warriors / 12);
    this.put(seat.unitCounts.archers / 12);
  }

  private archerStrength(world: World, seat: Seat): void {
    this.put((seat.strengthOf(UnitKind.Archer) - world.config.units.archer.strength) / 4);
  }

  private army({ realm: { world, seat }, army }: SeatSkills, stack: number, power: number): void {
    const { action, skill } = army.standing;
    const { goal } = army;
    const near = powerNear(world, seat, stack, 1);
    this.soldiers(seat);
    this.flag(seat.army > 0);
    this.archerStrength(world, seat);
    this.put(2 * power);
    this.flag(action === Act.MoveUnitsDefensive);
    this.flag(skill.target === Target.Intruder);
    this.flag(skill.target === Target.Stack);
    this.flag(action === Act.MoveUnitsAggressive && skill.target === Target.Default);
    this.flag(skill.target === Target.RivalCapital || skill.target === Target.RivalSettlement);
    this.put((2 * meanDistance(world, seat, goal)) / FAR);
    this.put((2 * meanDistance(world, seat, seat.capital.tile)) / FAR);
    this.put(power > 0 ? near / power : 0);
    this.put(world.settled[stack] === 1 ? 1 : world.terrain[stack] === Terrain.Hills ? 0.5 : 0);
    this.put(2 * odds(near, rivalPowerNear(world, seat, stack, FIGHT_DISTANCE + 1)));
    this.flag(seat.army > 0 && world.occupancy.hasRivalWithin(seat.index, stack, world.rules.reach));
    this.put(2 * odds(power, rivalPowerNear(world, seat, goal, FIGHT_DISTANCE)));
  }

  private defence({ realm: { world, seat }, survey }: SeatSkills, power: number): void {
    const { intruder, front } = survey;
    const { capital } = seat;
    const intrusion = intruder === NONE ? 0 : rivalPowerNear(world, seat, intruder, FIGHT_DISTANCE - 1);
    this.put(intruder === NONE ? 0 : (INTRUDER_DISTANCE + 1 - seat.homeDistances[intruder]) / 3);
    this.put(2 * intrusion);
    this.put(intruder === NONE ? 0 : 2 * odds(power, intrusion));
    const defenders = powerNear(world, seat, capital.tile, FIGHT_DISTANCE);
    this.put(2 * odds(defenders, rivalPowerNear(world, seat, capital.tile, INTRUDER_DISTANCE)));
    this.root(capital.damage, fullHealthOf(world, seat, capital) / 2);
    this.root(front.damage, fullHealthOf(world, seat, front) / 2);
  }

  private nearest(world: World, seat: Seat, rival: Seat, stack: number): void {
    const rivalStack = mainStackOf(rival);
    this.soldiers(rival);
    this.archerStrength(world, rival);
    this.put((2 * world.board.distance(stack, rivalStack)) / FAR - 1);
    this.put((2 * world.board.distance(homeOf(seat, rivalStack).tile, rivalStack)) / FAR - 1);
    this.put(defenceOf(world, rival, rival.capital) / 40);
    this.put((rival.settlementCount - 1) / 2);
    this.root(incomeOf(world, rival, Stock.Gold), 40);
    this.root(rival.gold, 400);
    this.root(incomeOf(world, rival, Stock.Wood), 5);
  }

  private rival({ realm: { world, seat }, army }: SeatSkills, rival: Seat, power: number): void {
    const { capital } = rival;
    const { tile } = army.standing.aim;
    const rivalPower = powerOf(world, rival);
    this.flag(true);
    this.flag(tile !== NONE && world.occupancy.holders[tile] === rival.index);
    this.put(2 * rivalPower);
    this.put(2 * odds(power, rivalPower));
    this.put(rival.army > 0 ? rival.unitCounts.attacking / rival.army : 0);
    this.put(2 - (2 * meanDistance(world, rival, seat.capital.tile)) / FAR);
    this.put((2 * meanDistance(world, rival, capital.tile)) / FAR);
    this.put(2 - (2 * meanDistance(world, seat, capital.tile)) / FAR);
    this.put((fullHealthOf(world, rival, capital) - capital.damage) / 800);
    this.put((3 * rival.tiles) / world.board.tileCount);
    this.put(rival.techCount / 10);
    this.root(rival.rates.production, 40);
  }
}
