import { z } from "zod";
import { commonKeys, group, whole } from "../../../core/config.js";
import { LIMITS } from "../../../core/limits.js";
import { SIZES } from "../map/board.js";
import { BONUS_NAMES, BONUS_TEXTS, TECH_NAMES, TECHS, type Tech } from "../rules/techs.js";
import { BUILDING_NAMES, STAGE_NAMES, UNIT_NAMES } from "../vocabulary.js";
import { formulaGroups, generatorGroup } from "./groups.js";

/** The CPUs whose numbers are the config's `cpu` keys. */
export const BASIC_DIFFICULTIES = ["easy", "medium", "hard"] as const;
export type BasicDifficulty = (typeof BASIC_DIFFICULTIES)[number];
export const DIFFICULTIES = [...BASIC_DIFFICULTIES, "expert"] as const;
export type Difficulty = (typeof DIFFICULTIES)[number];

export const MOST = { seats: 4, settlements: 8, army: 80, workers: 20, health: 100_000, stock: 100_000 };

const amount = (initial: number, about: string) => whole(0, MOST.stock, initial, about);
const small = (initial: number, about: string) => whole(0, 100, initial, about);
const percent = (initial: number, about: string) => whole(0, 1000, initial, about);
const ticks = (initial: number, about: string) => whole(0, LIMITS.steps, initial, about);
const turns = (initial: number, about: string) => whole(1, 1000, initial, about);
const reach = (initial: number, about: string) => whole(1, 16, initial, about);
const cooldown = (initial: number, action: string) => whole(1, 1000, initial, `Ticks from one ${action} to the next.`);

const value = (initial: number) => small(initial, "What it counts for when the best claim is chosen.");

function land(entry: number, food: number, production: number, worth: number) {
  return group({
    turns: whole(1, 10, entry, "Turns that a unit takes to enter it."),
    food: small(food, "Food when worked."),
    production: small(production, "Production when worked."),
    value: value(worth),
  });
}

function improvement(work: number, food: number, production: number, gold: number) {
  return group({
    turns: turns(work, "Turns of a worker's work."),
    food: small(food, "More food."),
    production: small(production, "More production."),
    gold: small(gold, "More gold."),
  });
}

function tech({ base, gives }: Tech) {
  const effects = BONUS_NAMES.flatMap((name) => {
    const initial = gives[name];
    return initial === undefined ? [] : [[name, small(initial, BONUS_TEXTS[name])] as const];
  });
  const keys: Record<string, z.ZodDefault<z.ZodInt>> = {
    base: whole(1, 10_000, base, "What its prices are multiples of."),
    ...Object.fromEntries(effects),
  };
  return group(keys);
}

function character(
  focused: boolean,
  { pause = 0, skip = 0, claimGap = 0, workers = 0, warTick = 0, odds = 0, match = 0, fullArmy = 0 },
) {
  return group({
    pause: ticks(pause, "Ticks from one action to the next, at least."),
    skip: small(skip, "Percent of the other ticks in which it idles."),
    claimGap: ticks(claimGap, "Ticks from one claim to the next, at least."),
    workers: small(workers, "The most workers that it raises."),
    warTick: ticks(warTick, "It starts no attack before this tick."),
    odds: percent(odds, "It attacks with this percent of its victim's strength."),
    match: percent(match, "It keeps this percent of the largest rival army."),
    fullArmy: small(fullArmy, "The largest army that it wants."),
    focused: z.boolean().default(focused).describe("Whether it marches on its weakest neighbour instead of hunting."),
  });
}

const coordinate = z.int().min(0).max(100);
const tile = z.array(coordinate).min(2).max(2);
const stock = z.int().min(0).max(MOST.stock).optional();
const development = {
  stage: z.enum(STAGE_NAMES).default("hut"),
  population: z.int().min(1).max(1000).default(1),
  buildings: z.array(z.enum(BUILDING_NAMES)).max(BUILDING_NAMES.length).default([]),
};

const seatStart = z.strictObject({
  food: stock,
  production: stock,
  gold: stock,
  wood: stock,
  stone: stock,
  ...development,
  techs: z.array(z.enum(TECH_NAMES)).max(TECHS.length).default([]),
  tiles: z.array(tile).max(1000).default([]),
  settlements: z
    .array(z.strictObject({ tile, ...development }))
    .max(MOST.settlements)
    .default([]),
  units: z
    .array(
      z.strictObject({
        kind: z.enum(UNIT_NAMES),
        tile: tile.optional(),
        count: z.int().min(1).max(MOST.army).default(1),
        health: z.int().min(1).max(MOST.health).optional(),
      }),
    )
    .max(MOST.army)
    .default([]),
});

export const schema = z.strictObject({
  size: z.enum(SIZES).default("small").describe("The map's size, with 2, 3 or 4 seats. A given map has its own."),
  difficulty: z.enum(DIFFICULTIES).default("medium").describe("How the CPUs play, unless `seats` says."),
  agents: whole(0, MOST.seats, 1, "How many of the first seats are agents, unless `seats` says. The rest are CPUs."),
  seats: z
    .array(z.enum(["agent", ...DIFFICULTIES]))
    .max(MOST.seats)
    .nullable()
    .default(null)
    .describe("Who plays each seat. Agents are numbered in seat order."),
  observation: z
    .enum(["vector", "board"])
    .default("vector")
    .describe("`vector` is 123 numbers; `board` also shows every tile."),
  shaping: z
    .number()
    .min(0)
    .max(1000)
    .default(1)
    .describe("Weight of the reward for progress. 0 pays for results only."),
  ...commonKeys(1500),
  ticksPerTurn: whole(1, 100, 3, "Units and the economy move on once in this many ticks."),
  cooldowns: group({
    expand: cooldown(5, "claim"),
    settler: cooldown(30, "settler"),
    soldier: cooldown(3, "military unit"),
    worker: cooldown(15, "worker"),
    upgrade: cooldown(10, "upgrade"),
    research: cooldown(2, "start of research"),
    attack: cooldown(2, "aggressive order"),
    defend: cooldown(2, "defensive order"),
    collect: cooldown(10, "purchase with food"),
    granary: cooldown(10, "granary"),
    barracks: cooldown(10, "barracks"),
    civic: cooldown(10, "civic building"),
  }),
  generator: generatorGroup,
  ...formulaGroups,
  terrain: group({
    plains: land(1, 3, 1, 4),
    hills: land(2, 1, 2, 3),
    mountains: group({ stone: small(1, "Stone a turn for their owner."), value: value(3) }),
  }),
  deposits: group({
    value: small(2, "What a deposit adds to its tile's value."),
    grain: small(2, "More food from grain."),
    timber: small(1, "Wood a turn from timber."),
    ore: small(2, "More gold from ore."),
  }),
  improvements: group({ farm: improvement(4, 2, 0, 1), mine: improvement(5, 0, 2, 0) }),
  economy: group({
    stockLimit: whole(1, MOST.stock, 3000, "The most of each stock."),
    workRadius: reach(3, "How far from a settlement its people work."),
    conflictTurns: turns(10, "How long a conflict lasts after a strike or an invasion."),
    collectFood: amount(50, "Food that a purchase costs."),
    collectAmount: amount(20, "Wood, stone or gold that it buys."),
  }),
  territory: group({
    claimPrice: amount(5, "Production that any claim costs."),
    claimPricePerTile: small(3, "More for each tile owned."),
    distancePenalty: small(2, "What each step from the nearest settlement takes off a claim's value."),
    culturePrice: whole(1, MOST.stock, 80, "Culture that gives a free tile."),
    cultureDistance: reach(2, "Culture takes no rival tile nearer than this to its home."),
  }),
  settlements: group({
    most: whole(1, MOST.settlements, 4, "The most settlements of a seat."),
    spacing: reach(4, "The least distance from a site to any settlement."),
    siteRadius: reach(2, "How far around a site free land counts in its favour."),
    defence: whole(1, 100, 10, "Defence for each stage, the Hut included."),
    healthPerDefence: whole(1, 100, 10, "Health for each point of defence."),
    capitalHealth: whole(0, MOST.health, 400, "More health for a capital."),
    strikeDivisor: whole(1, 100, 3, "A settlement strikes with its defence divided by this."),
    range: reach(2, "How far a settlement strikes."),
  }),
  army: group({
    most: whole(1, MOST.army, 30, "The most warriors and archers of a seat."),
    upkeep: small(5, "Gold a turn for each of them past the free ones."),
    free: small(3, "How many need no upkeep."),
    empireStrength: small(4, "More strength for each of them while the seat's capital is an Empire."),
  }),
  civilians: group({
    settlers: whole(0, MOST.settlements, 1, "The most settlers of a seat."),
    workers: whole(0, MOST.workers, 4, "The most workers of a seat."),
    settlerPopulation: small(1, "Population that a settler takes from its settlement."),
  }),
  combat: group({
    coverPercent: small(75, "Percent of a strike that reaches a unit on hills or in a settlement."),
    volleyPercent: percent(150, "Percent of its strength that a unit strikes with from a distance of 2 or more."),
    settlementHealing: amount(10, "Health a turn for a settlement that was not struck."),
    garrisonHealing: amount(10, "The same for a unit in its own settlement."),
    fieldHealing: amount(2, "The same for a unit elsewhere on its own land."),
    alarmDistance: reach(4, "By default the army guards a settlement that has a rival soldier this near."),
    intruderDistance: reach(3, "A rival soldier this near to a settlement is an intruder."),
  }),
  research: group({
    gold: small(4, "Gold that starting a tech costs, for each point of its base."),
    science: whole(1, 100, 2, "Science that unlocks it, for each point of its base."),
  }),
  techs: group(Object.fromEntries(TECHS.map((each) => [each.name, tech(each)]))),
  cpu: group({
    easy: character(false, {
      pause: 4,
      skip: 25,
      claimGap: 36,
      workers: 2,
      // Most games are over by then, so it rarely attacks.
      warTick: 1150,
      odds: 200,
      match: 75,
      fullArmy: 18,
    }),
    medium: character(false, {
      pause: 3,
      skip: 25,
      claimGap: 7,
      workers: 2,
      warTick: 420,
      odds: 150,
      match: 75,
      fullArmy: 22,
    }),
    hard: character(true, {
      pause: 2,
      skip: 10,
      claimGap: 5,
      workers: 3,
      warTick: 300,
      odds: 130,
      match: 90,
      fullArmy: 30,
    }),
    scholarDelay: ticks(300, "How much later a scholar's war tick is."),
    musterTicks: ticks(120, "How long before its war tick a CPU wants its full army."),
    guardTick: ticks(120, "From this tick a CPU wants a guard."),
    guardArmy: small(4, "The size of that guard."),
    attackArmy: small(10, "The least army that starts an attack."),
    retreatArmy: small(5, "An attack ends when the army is smaller."),
    orderGap: ticks(10, "Ticks from one order to the next, at least."),
    renewalGap: ticks(20, "Ticks after which an attack is ordered again."),
    richGold: amount(1000, "With this much gold a CPU ignores upkeep."),
    emergencyGold: amount(200, "With this much gold it ignores upkeep while there is an intruder."),
    upkeepPercent: percent(80, "The share of its gold rate that it spends on upkeep."),
    scholarUpkeepPercent: percent(60, "The same for a scholar."),
    spareFood: amount(150, "With this much food it buys what it is short of."),
    shortage: amount(100, "It is short of wood, stone or gold below this."),
  }),
  start: group({
    food: amount(100, "Each seat's food."),
    production: amount(50, "Each seat's production."),
    gold: amount(20, "Each seat's gold."),
    wood: amount(50, "Each seat's wood."),
    stone: amount(50, "Each seat's stone."),
    seats: z
      .array(seatStart)
      .max(MOST.seats)
      .default([])
      .describe(
        "A scenario for each of the first seats: its stocks, its capital's stage, population and buildings, and its techs, further tiles, further settlements and units. A tile is [column, row]; a settlement or unit on one needs a given map.",
      ),
  }),
});

export type EmpireConfig = z.output<typeof schema>;
export type EmpireInput = z.input<typeof schema>;
export type SeatStart = z.output<typeof seatStart>;
export type Character = EmpireConfig["cpu"][BasicDifficulty];

/** An `easy` that expands and fights almost like `medium`. Snapshots that were saved with it still play it. */
export const FORMER_DEFAULTS: readonly EmpireInput[] = [
  { cpu: { easy: { claimGap: 9 } } },
  { cpu: { easy: { warTick: 660 } } },
];

export const PRESETS: Readonly<Record<string, EmpireInput>> = Object.fromEntries(SIZES.map((size) => [size, { size }]));
