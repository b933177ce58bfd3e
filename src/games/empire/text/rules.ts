// The rules in words. Every number comes from the config.
import { counted, listed } from "../../../core/words.js";
import type { EmpireConfig } from "../config/schema.js";
import { SEAT_COLOURS, seatOfAgent } from "../config/sides.js";
import { titled } from "../events/words.js";
import { boardFor } from "../map/board.js";
import { upgradeTo } from "../rules/formulas.js";
import { BONUS_NAMES, type BonusName, TECH_NAMES, TECHS } from "../rules/techs.js";
import { STAGE_NAMES, Stage } from "../vocabulary.js";
import { gainsText, priceText, TECH_WORDS } from "./words.js";

/** The turns from one question to the next: after an alarm, after progress or in a war, and when nothing has happened. */
export const PATIENCE = { alarm: 3, progress: 5, quiet: 10 };

const BONUS_WORDS: Readonly<Record<BonusName, string>> = {
  farmFood: "food a farm",
  mineProduction: "production a mine",
  oreGold: "gold an ore",
  timberWood: "wood a timber",
  centreFood: "food",
  centreGold: "gold",
  centreCulture: "culture",
  warriorStrength: "warrior",
  archerStrength: "archer",
  defence: "defence",
  workRadius: "work reach",
  claimDiscount: "% off claims",
  researchDiscount: "gold off each point of a tech",
  conflictRelief: "turns off conflicts",
};
/** What each stage after the Hut adds to the buildings that it needs. */
const STAGE_BUILDINGS = ["granary", "barracks, marketplace", "temple, library", "palace"];

export function lastTurnOf({ maxSteps, ticksPerTurn }: EmpireConfig): number {
  return Math.floor(maxSteps / ticksPerTurn);
}

function goal(config: EmpireConfig, agent: number): string {
  const { tileCount, seats } = boardFor(config.size);
  const { dominationPercent, technologyPercent } = config.victory;
  const seat = seatOfAgent(config, agent);
  const rivals = SEAT_COLOURS.slice(0, seats).filter((_, index) => index !== seat);
  const tiles = Math.ceil((tileCount * dominationPercent) / 100);
  const techs = Math.ceil((TECHS.length * technologyPercent) / 100);
  return `You play Empire as ${SEAT_COLOURS[seat]} against ${listed(rivals)}, on ${tileCount} hex tiles, written column,row (odd columns sit half a tile lower). Win by taking every rival capital, owning ${tiles} tiles, knowing ${techs} techs, or owning most tiles at turn ${lastTurnOf(config)}. If your capital falls, you lose.`;
}

function land({ terrain, deposits, improvements, territory, economy, civilians, units }: EmpireConfig): string {
  const worked = ({ food, production }: typeof terrain.plains): string => gainsText({ food, production });
  const improved = ({ food, production, gold, turns }: typeof improvements.farm): string =>
    `(${counted(turns, "turn")}) ${gainsText({ food, production, gold })}`;
  return `Land. Each head of population works one of your tiles within ${economy.workRadius}: plains ${worked(terrain.plains)}; hills ${worked(terrain.hills)}; grain +${deposits.grain} food; ore +${deposits.ore} gold. Each timber you own gives ${deposits.timber} wood a turn, and each mountain (impassable) ${terrain.mountains.stone} stone. Up to ${civilians.workers} workers (${priceText(units.worker.cost)}) improve tiles by themselves: farms on plains ${improved(improvements.farm)}; mines on hills ${improved(improvements.mine)}. A claim costs ${territory.claimPrice} production, +${territory.claimPricePerTile} for each tile you own. Every ${territory.culturePrice} culture gives a tile. A trade sells ${economy.collectFood} food for ${economy.collectAmount} of another stock. No stock passes ${economy.stockLimit}.`;
}

function settlements(config: EmpireConfig): string {
  const { growth, yields, happiness, settlements, units, stages } = config;
  const perStage = gainsText({
    food: yields.foodPerStage,
    production: yields.productionPerStage,
    gold: yields.goldPerStage,
  });
  const upgrades = STAGE_BUILDINGS.map((buildings, from) => {
    const { production, tiles, turns, maxPopulation } = upgradeTo(config, from + 1);
    return `${titled(STAGE_NAMES[from + 1])} (${maxPopulation}): ${production} production, ${counted(turns, "turn")}; needs ${tiles} tiles, ${buildings}`;
  });
  return [
    `Settlements. You may have ${settlements.most}. A settler (${priceText(units.settler.cost)}) needs population ${units.settler.populationAbove + 1}, and founds a Hut with the tiles around it, ${settlements.spacing} or more from any settlement. A head eats ${growth.foodPerHead} food, and the surplus grows population and your stock. Production is ${happiness.unhappyPercent}% below happiness ${happiness.contentFrom}, ${happiness.happyPercent}% from ${happiness.happyFrom} and ${happiness.joyfulPercent}% from ${happiness.joyfulFrom}; hunger and conflicts lower happiness. Each stage gives ${perStage}, and past ${titled(STAGE_NAMES[Stage.Village])} +${yields.sciencePerStage} science. Stages (most population), from Hut (${stages.hut.maxPopulation}):`,
    ...upgrades,
  ].join("\n");
}

function buildings({ buildings: all }: EmpireConfig): string {
  const { granary, barracks, marketplace, temple, library, palace } = all;
  return [
    "Buildings, one of each a settlement:",
    `granary (${priceText(granary.cost)}): ${gainsText({ food: granary.food, "most population": granary.maxPopulation, happiness: granary.happiness })}`,
    `barracks (${priceText(barracks.cost)}): trains soldiers, ${gainsText({ production: barracks.production, defence: barracks.defence })}`,
    `marketplace (${priceText(marketplace.cost)}): +${marketplace.gold + marketplace.trade} gold, +${marketplace.trade} a stage`,
    `temple (${priceText(temple.cost)}; needs granary): ${gainsText({ happiness: temple.happiness, culture: temple.culture })}`,
    `library (${priceText(library.cost)}; needs marketplace): ${gainsText({ science: library.science, culture: library.culture })}`,
    `palace (${priceText(palace.cost)}; needs City): ${gainsText({ happiness: palace.happiness })}`,
  ].join("\n");
}

function war({ units, army, combat, settlements, terrain }: EmpireConfig): string {
  const soldier = ({ cost, strength, range, health }: typeof units.warrior): string =>
    `${priceText(cost)}; strength ${strength}, range ${range}, health ${health}`;
  return `War. Warrior: ${soldier(units.warrior)}. Archer: ${soldier(units.archer)}. You may have ${army.most} soldiers; each past ${army.free} costs ${army.upkeep} gold a turn, and they desert when gold runs out. An Empire capital adds ${army.empireStrength} strength. A step takes ${counted(terrain.plains.turns, "turn")}, or ${terrain.hills.turns} onto hills, and takes a rival's tile. Each turn a soldier strikes for its strength (${combat.volleyPercent}% from range 2), at soldiers before settlements and warriors before archers. Units on hills or in settlements suffer ${combat.coverPercent}%. Attackers stop to fight whatever is in range; guards walk on. A settlement has ${settlements.defence} defence for each stage from Hut on, and ${settlements.healthPerDefence} health a defence (a capital +${settlements.capitalHealth}), and strikes at range ${settlements.range} for 1/${settlements.strikeDivisor} of its defence. What is not struck heals at home. A fallen settlement vanishes with its units, and a capital's taker gets all its owner's tiles.`;
}

function techs(config: EmpireConfig): string {
  const lines = TECHS.map(({ name, needs }, tech) => {
    const numbers = config.techs[name];
    const effects = BONUS_NAMES.filter((bonus) => numbers[bonus] > 0).map((bonus) => {
      const words = BONUS_WORDS[bonus];
      return `${words.includes("off") ? "" : "+"}${numbers[bonus]}${words.startsWith("%") ? "" : " "}${words}`;
    });
    const after = needs.map((need) => TECH_WORDS[TECH_NAMES.indexOf(need)]).join(", ");
    return `${TECH_WORDS[tech]} ${numbers.base}${after && ` (${after})`}: ${effects.join(", ") || "nothing"}`;
  });
  const { gold, science } = config.research;
  return [
    `Techs, with points and (needs). One runs at a time, for ${gold} gold and ${science} science a point. Food, gold and culture are for each settlement; warrior and archer mean strength.`,
    ...lines,
  ].join("\n");
}

function orders({ ticksPerTurn, cooldowns }: EmpireConfig): string {
  const { expand: claim, settler, soldier, worker, upgrade, collect: trade, granary, barracks, civic } = cooldowns;
  const gaps = Object.entries({
    claim,
    settler,
    soldier,
    worker,
    upgrade,
    trade,
    granary,
    barracks,
    "other building": civic,
  });
  return `Orders. You are asked every ${PATIENCE.alarm} to ${PATIENCE.quiet} turns, so order ahead; without orders you do nothing. A turn has ${counted(ticksPerTurn, "tick")}, each for one action. Ticks between two of a kind: ${gaps.map((gap) => gap.join(" ")).join(", ")}. Purchases join a queue and save up; none spends what an earlier one is saving. One may follow the building or tech that it needs. COUNT is a number, or "always" to repeat with what the rest leaves. New soldiers follow the army's order. "4 away" is from your army, or else your capital. Examples: "build granary", "claim timber 2", "train archer always".`;
}

export function rulesText(config: EmpireConfig, [agent]: readonly number[]): string {
  return [goal(config, agent), ...[land, settlements, buildings, war, techs, orders].map((part) => part(config))].join(
    "\n\n",
  );
}
