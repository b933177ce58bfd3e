import { DIRECTIONS } from "../map/hex.js";
import { MOST_TILES } from "../map/terrain.js";
import { MILITARY_TECHS } from "../policies/cpu.js";
import { maxPopulation, upgradeTo } from "../rules/formulas.js";
import type { Rulebook } from "../rules/rulebook.js";
import { BONUS_NAMES, noBonuses, TECHS, techSet } from "../rules/techs.js";
import { STOCK_NAMES } from "../state/fields.js";
import { needsOf } from "../state/prices.js";
import { Slab } from "../state/slab.js";
import { GROUNDS, TileYields } from "../state/tile-yields.js";
import { STAGE_NAMES } from "../vocabulary.js";
import { Address, Setting } from "./layout.js";

/** The words in each row of a list of lists. */
const ROW = 16;
const NEIGHBOUR_BYTES = 8;

/** Each setting that starts a run, and the values of that run in the order of `Setting`. */
type Runs = [first: Setting, values: readonly number[]][];

function listOf(length: number, value: (index: number) => number): number[] {
  return Array.from({ length }, (_, index) => value(index));
}

function economyRuns({ config }: Rulebook): Runs {
  const { yields, happiness, growth, economy, territory } = config;
  const { granary, barracks, marketplace, temple, library, palace } = config.buildings;
  return [
    [Setting.BaseFood, [yields.food, yields.production, yields.gold]],
    [
      Setting.FoodPerStage,
      [yields.foodPerStage, yields.productionPerStage, yields.goldPerStage, yields.sciencePerStage],
    ],
    [Setting.LeastHappiness, [happiness.least, happiness.most, happiness.surplusPerPoint]],
    [
      Setting.LeastFromFood,
      [happiness.leastFromFood, happiness.mostFromFood, happiness.perConflict, happiness.perStage],
    ],
    [Setting.ContentFrom, [happiness.contentFrom, happiness.happyFrom, happiness.joyfulFrom]],
    [Setting.UnhappyPercent, [happiness.unhappyPercent, happiness.contentPercent]],
    [Setting.HappyPercent, [happiness.happyPercent, happiness.joyfulPercent]],
    [Setting.FoodPerHead, [growth.foodPerHead, growth.thresholdPerHead, growth.starvation]],
    [Setting.GranaryFood, [granary.food, granary.maxPopulation, granary.happiness]],
    [Setting.BarracksProduction, [barracks.production, barracks.defence, marketplace.gold, marketplace.trade]],
    [Setting.TempleHappiness, [temple.happiness, temple.culture, library.science, library.culture, palace.happiness]],
    [Setting.MountainStone, [config.terrain.mountains.stone, config.deposits.timber]],
    [Setting.StockLimit, [economy.stockLimit, economy.workRadius, economy.conflictTurns]],
    [Setting.CollectFood, [economy.collectFood, economy.collectAmount]],
    [Setting.ClaimPrice, [territory.claimPrice, territory.claimPricePerTile, territory.distancePenalty]],
    [Setting.CulturePrice, [territory.culturePrice, territory.cultureDistance]],
    [Setting.MaxPopulations, STAGE_NAMES.map((_, stage) => maxPopulation(config, stage, 0))],
    [Setting.UpgradeTurns, STAGE_NAMES.slice(1).map((_, stage) => upgradeTo(config, stage + 1).turns)],
    ...[...STOCK_NAMES, "tiles" as const].map((name, row): Runs[number] => [
      Setting.Needs + row * ROW,
      needsOf(config).map((needs) => needs[name]),
    ]),
  ];
}

function landRuns(rules: Rulebook): Runs {
  const { terrain, improvements } = rules.config;
  const yields = new TileYields(new Slab(3 * GROUNDS * Int16Array.BYTES_PER_ELEMENT));
  yields.update(rules.config, noBonuses());
  return [
    [Setting.EntryTurns, [terrain.plains.turns, terrain.hills.turns]],
    [Setting.WorkTurns, [improvements.farm.turns, improvements.mine.turns]],
    [Setting.TileValues, listOf(ROW, (at) => rules.tileValue(at & 3, at >> 2))],
    [Setting.GroundFood, listOf(GROUNDS, (ground) => yields.food(ground))],
    [Setting.GroundProduction, listOf(GROUNDS, (ground) => yields.production(ground))],
    [Setting.GroundGold, listOf(GROUNDS, (ground) => yields.gold(ground))],
  ];
}

function warRuns({ config, board, healths, ranges }: Rulebook): Runs {
  const { units, settlements, army, civilians, combat } = config;
  const radius = (distance: number): number => Math.min(distance, board.side - 1);
  return [
    [Setting.WarriorStrength, [units.warrior.strength, units.archer.strength]],
    [Setting.SettlerPopulationAbove, [units.settler.populationAbove, civilians.settlerPopulation]],
    [Setting.MostSettlements, [settlements.most, settlements.spacing, radius(settlements.siteRadius)]],
    [Setting.Defence, [settlements.defence, settlements.healthPerDefence, settlements.capitalHealth]],
    [Setting.StrikeDivisor, [settlements.strikeDivisor, radius(settlements.range)]],
    [Setting.MostArmy, [army.most, army.upkeep, army.free, army.empireStrength, civilians.settlers, civilians.workers]],
    [Setting.CoverPercent, [combat.coverPercent, combat.volleyPercent]],
    [Setting.SettlementHealing, [combat.settlementHealing, combat.garrisonHealing, combat.fieldHealing]],
    [Setting.AlarmDistance, [combat.alarmDistance, combat.intruderDistance]],
    [Setting.Healths, healths],
    [Setting.Ranges, ranges.map(radius)],
  ];
}

function techRuns({ config, techBases, techsByPrice, techEffects }: Rulebook): Runs {
  return [
    [Setting.ResearchGold, [config.research.gold, config.research.science]],
    [Setting.MilitaryTechs, [MILITARY_TECHS.reduce((set, tech) => set | (1 << tech), 0)]],
    [Setting.TechBases, techBases],
    [Setting.TechNeeds, TECHS.map(({ needs }) => techSet(needs))],
    [Setting.TechsByPrice, techsByPrice],
    ...techEffects.map((effects, tech): Runs[number] => [
      Setting.TechEffects + tech * ROW,
      BONUS_NAMES.map((bonus) => effects.find(({ name }) => name === bonus)?.amount ?? 0),
    ]),
  ];
}

function cpuRuns({ config: { cpu, seats } }: Rulebook): Runs {
  return [
    [Setting.ScholarDelay, [cpu.scholarDelay, cpu.musterTicks, cpu.guardTick, cpu.guardArmy]],
    [Setting.AttackArmy, [cpu.attackArmy, cpu.retreatArmy, cpu.orderGap, cpu.renewalGap]],
    [Setting.RichGold, [cpu.richGold, cpu.emergencyGold, cpu.upkeepPercent, cpu.scholarUpkeepPercent]],
    [Setting.SpareFood, [cpu.spareFood, cpu.shortage]],
    ...(seats ?? []).flatMap((player, seat): Runs => {
      if (player === "agent" || player === "expert") return [];
      const { pause, skip, claimGap, workers, warTick, odds, match, fullArmy, focused } = cpu[player];
      return [
        [Setting.Characters + seat * ROW, [pause, skip, claimGap, workers, warTick, odds, match, fullArmy, +focused]],
      ];
    }),
  ];
}

function gameRuns(rules: Rulebook): Runs {
  const { config, board, agentSeats } = rules;
  return [
    [Setting.Seats, [board.seats, agentSeats.length, board.tileCount, board.side - 1]],
    [Setting.PlaneWords, [rules.planeWords, rules.seatWords, rules.hashedWords, rules.stateWords]],
    [Setting.MaxSteps, [config.maxSteps, config.ticksPerTurn]],
    [Setting.DominationPercent, [config.victory.dominationPercent, config.victory.technologyPercent]],
    [Setting.ThreatPercent, [config.threat.strengthPercent, config.threat.distance]],
    [Setting.AgentsBySeat, listOf(board.seats, (seat) => agentSeats.indexOf(seat))],
    [Setting.Cooldowns, rules.cooldowns],
  ];
}

/** Copies a config into the kernel's memory. */
export function writeSettings(memory: ArrayBuffer, rules: Rulebook): void {
  const words = new Int32Array(memory, Address.Settings);
  for (const runsOf of [gameRuns, economyRuns, landRuns, warRuns, techRuns, cpuRuns]) {
    for (const [first, values] of runsOf(rules)) words.set(values, first);
  }
  new Float64Array(memory, Address.Shaping, 1)[0] = rules.config.shaping;
}

/** Copies the geometry of a board into the kernel's memory. */
export function writeBoard(memory: ArrayBuffer, { board, surroundings }: Rulebook): void {
  const { tileCount } = board;
  const bytes = new Uint8Array(memory);
  bytes.fill(MOST_TILES - 1, Address.Distances, Address.Discs);
  bytes.set(board.firstDirections, Address.FirstDirections);
  new Int32Array(memory, Address.Discs).set(surroundings.discs);
  for (let seat = 0; seat < board.seats; seat++) {
    bytes.set(board.ranks[seat], Address.Ranks + seat * MOST_TILES);
    bytes.set(board.orders[seat], Address.TileOrders + seat * MOST_TILES);
  }
  for (let tile = 0; tile < tileCount; tile++) {
    bytes.set(
      board.distances.subarray(tile * tileCount, (tile + 1) * tileCount),
      Address.Distances + tile * MOST_TILES,
    );
    bytes.set(
      board.neighbours.subarray(tile * DIRECTIONS, (tile + 1) * DIRECTIONS),
      Address.Neighbours + tile * NEIGHBOUR_BYTES,
    );
  }
}
