// Everything that the panel offers, with its key and what it is good for.
import { counted, listed } from "../../../../src/core/words.js";
import { placeName } from "../../../../src/games/empire/events/words.js";
import { Deposit, Terrain } from "../../../../src/games/empire/map/terrain.js";
import { upgradeTo } from "../../../../src/games/empire/rules/formulas.js";
import { enemyTileOf } from "../../../../src/games/empire/rules/military.js";
import { TECH_NAMES } from "../../../../src/games/empire/rules/techs.js";
import { isSite } from "../../../../src/games/empire/rules/territory.js";
import { buildAction, type Realm } from "../../../../src/games/empire/skills/command.js";
import { NONE, STOCK_NAMES, Stock } from "../../../../src/games/empire/state/fields.js";
import type { Settlement } from "../../../../src/games/empire/state/settlement.js";
import type { World } from "../../../../src/games/empire/state/world.js";
import { Act, BUILDING_NAMES, STAGE_NAMES, Stage, UnitKind } from "../../../../src/games/empire/vocabulary.js";
import { ratesOf, TILE_YIELDS, tileSources, totalOf } from "../breakdown.js";
import type { IconName } from "../icons.js";
import { titled } from "../world.js";
import { aimedAt, type Command, command } from "./command.js";

/** An order, and what it is good for. */
export interface Proposal {
  readonly command: Command;
  readonly about: string;
}

export interface Offer extends Proposal {
  readonly id: string;
  readonly key: string;
  readonly icon: IconName;
}

/** Such as "[3, 4], which gives 1 stone a turn". */
function landText(world: World, tile: number): string {
  const { config, terrain, deposits } = world;
  const sources = tileSources(world, tile);
  const yields = TILE_YIELDS.flatMap((name) => (totalOf(sources, name) > 0 ? `${totalOf(sources, name)} ${name}` : []));
  const gifts = [
    ...(terrain[tile] === Terrain.Mountains ? [`${config.terrain.mountains.stone} stone a turn`] : []),
    ...(deposits[tile] === Deposit.Timber ? [`${config.deposits.timber} wood a turn`] : []),
    ...(yields.length > 0 ? [`${listed(yields)} when worked`] : []),
  ];
  return `${placeName(world, tile)}, which gives ${gifts.join(", and ") || "nothing"}`;
}

export function claimOn({ world }: Realm, tile: number): Proposal {
  return { about: `Buys ${landText(world, tile)}.`, command: command("Claim", Act.ExpandTerritory, { tile }) };
}

export function settlerTo({ world, seat }: Realm, settler: Command, tile: number): Proposal {
  const about = isSite(world, seat, tile) ? `Founds a settlement on ${placeName(world, tile)}.` : "";
  return { about, command: aimedAt(settler, { tile }) };
}

export function claimOffer(): Offer {
  const about = "Buys the best tile on your border. Or pick any lit tile.";
  return { id: "claim", key: "C", icon: "land", about, command: command("Claim", Act.ExpandTerritory) };
}

/** As things stand, since the seat's own rates are those of the last turn. */
export function scienceRateOf({ world, seat }: Realm): number {
  return ratesOf(world, seat).science;
}

export const NO_SCIENCE = "You make no science yet: build a library.";

export function researchOffer(realm: Realm): Offer {
  const tech = realm.seat.nextTech;
  const warning = scienceRateOf(realm) > 0 ? "" : ` ${NO_SCIENCE}`;
  const about = tech === NONE ? "" : `Starts the cheapest tech, ${titled(TECH_NAMES[tech])}.${warning}`;
  return { id: "research", key: "R", icon: "science", about, command: command("Research", Act.ResearchNextTech) };
}

export function collectOffers({ world }: Realm): Offer[] {
  const { collectAmount, collectFood } = world.config.economy;
  const offer = (choice: Stock, key: string): Offer => {
    const name = STOCK_NAMES[choice];
    const about = `Trades ${collectFood} food for ${collectAmount} ${name}.`;
    const label = `+${collectAmount} ${name}`;
    return { id: name, key, icon: name, about, command: command(label, Act.CollectResources, { choice }) };
  };
  return [offer(Stock.Wood, "7"), offer(Stock.Stone, "8"), offer(Stock.Gold, "9")];
}

export function upgradeOffer({ world }: Realm, { id, stage }: Settlement): Offer {
  const next = Math.min(stage + 1, Stage.Empire);
  const { turns, maxPopulation } = upgradeTo(world.config, next);
  return {
    id: "upgrade",
    key: "U",
    icon: STAGE_NAMES[next],
    about: `Takes ${counted(turns, "turn")}. Higher yields and defence, and room for ${maxPopulation} people.`,
    command: command(`Upgrade to ${titled(STAGE_NAMES[next])}`, Act.UpgradeSettlement, { settlement: id }),
  };
}

export function buildingOffers({ world }: Realm, { id }: Settlement): Offer[] {
  const { granary, barracks, marketplace, temple, library, palace } = world.config.buildings;
  const abouts = [
    `+${granary.food} food, +${granary.happiness} happiness and room for ${granary.maxPopulation} more people.`,
    `Trains soldiers. +${barracks.production} production and +${barracks.defence} defence.`,
    `+${marketplace.gold} gold, and ${marketplace.trade} more for each stage.`,
    `+${temple.happiness} happiness and +${temple.culture} culture.`,
    `+${library.science} science and +${library.culture} culture.`,
    `+${palace.happiness} happiness, and the way to an Empire.`,
  ];
  return BUILDING_NAMES.map((name, choice) => ({
    id: name,
    key: String(choice + 1),
    icon: name,
    about: abouts[choice],
    command: command(titled(name), buildAction(choice), { settlement: id, choice }),
  }));
}

/** A worker starts on the tile `job`, unless that is NONE. */
export function unitOffers({ world, seat }: Realm, { id: settlement }: Settlement, job: number): Offer[] {
  const { units, army } = world.config;
  const soldier = (name: "warrior" | "archer", choice: UnitKind, key: string): Offer => ({
    id: name,
    key,
    icon: name,
    about: `Strength ${seat.strengthOf(choice)}, range ${units[name].range}. Soldiers past ${army.free} cost ${army.upkeep} gold a turn.`,
    command: command(titled(name), Act.SpawnSoldier, { settlement, choice }),
  });
  const start = job === NONE ? "Select a bare tile of yours first to start there." : "Starts on the selected tile.";
  return [
    soldier("warrior", UnitKind.Warrior, "W"),
    soldier("archer", UnitKind.Archer, "A"),
    {
      id: "settler",
      key: "S",
      icon: "settler",
      about: "Founds a settlement on a site that you pick.",
      command: command("Settler", Act.SpawnSettler, { settlement }),
    },
    {
      id: "worker",
      key: "K",
      icon: "worker",
      about: `Builds farms and mines unbidden. ${start}`,
      command: command("Worker", Act.SpawnWorker, { settlement, tile: job }),
    },
  ];
}

/** Orders for some soldiers, or without `units` for all. */
export function armyOffers(
  { world, seat }: Realm,
  { id, tile: home }: Settlement,
  units: readonly number[] | undefined,
): Offer[] {
  const who = units === undefined ? "the whole army" : counted(units.length, "soldier");
  const tile = seat.alive ? enemyTileOf(world, seat) : NONE;
  return [
    {
      id: "assault",
      key: "M",
      icon: "capital",
      about: `Sends ${who} against ${tile === NONE ? "" : `${placeName(world, tile)}, `}the rival settlement nearest to your capital.`,
      command: command("Assault", Act.MoveUnitsAggressive, { units, tile }),
    },
    {
      id: "hunt",
      key: "H",
      icon: "warrior",
      about: `Sends ${who} after the nearest rival soldier or settlement, one after another.`,
      command: command("Hunt", Act.MoveUnitsAggressive, { units }),
    },
    {
      id: "guard",
      key: "G",
      icon: "defence",
      about: `Sends ${who} to ${placeName(world, home)}, even out of a fight, to guard it and heal.`,
      command: command("Guard", Act.MoveUnitsDefensive, { units, settlement: id }),
    },
  ];
}

/** All that a settlement can make of the seat's stocks. */
export function settlementOffers(realm: Realm, settlement: Settlement, job: number): Offer[] {
  return [upgradeOffer(realm, settlement), ...buildingOffers(realm, settlement), ...unitOffers(realm, settlement, job)];
}

export function realmOffers(realm: Realm): Offer[] {
  return [claimOffer(), researchOffer(realm), ...collectOffers(realm)];
}
