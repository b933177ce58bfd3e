import { type Checks, failed } from "../../../core/checks.js";
import { Terrain } from "../map/terrain.js";
import { DEFAULT_AIM } from "../rules/aim.js";
import { maxPopulation } from "../rules/formulas.js";
import { fullHealthOf } from "../rules/military.js";
import { isOpen } from "../rules/techs.js";
import { isValid } from "../rules/validity.js";
import { ACTION_NAMES, Stage, UnitKind } from "../vocabulary.js";
import { NONE, Result, STOCK_NAMES } from "./fields.js";
import type { Seat } from "./seat.js";
import type { Settlement } from "./settlement.js";
import { isValidByDefault } from "./valid-actions.js";
import { World } from "./world.js";

function settlementsOf(seat: Seat): Settlement[] {
  return seat.settlements.slice(0, seat.settlementCount);
}

/** The tiles that a seat's units and settlements stand on. */
function heldBy(seat: Seat): number[] {
  return [...settlementsOf(seat), ...seat.units.slice(0, seat.unitCount)].map(({ tile }) => tile);
}

function same(one: ArrayLike<number>, other: ArrayLike<number>): boolean {
  for (let index = 0; index < one.length; index++) if (one[index] !== other[index]) return false;
  return one.length === other.length;
}

function seatChecks(world: World, seat: Seat): Checks {
  const { config, terrain, rules } = world;
  const units = seat.units.slice(0, seat.unitCount);
  const rivalTiles = new Set(world.seats.filter((rival) => rival !== seat).flatMap(heldBy));
  const stocks = STOCK_NAMES.map((_, stock) => seat.stock(stock));
  return {
    "has no negative stock": stocks.every((amount) => amount >= 0),
    "keeps its stocks within the limit": stocks.every((amount) => amount <= config.economy.stockLimit),
    "stands only on plains and hills": heldBy(seat).every((tile) => terrain[tile] < Terrain.Mountains),
    "shares no tile with a rival": heldBy(seat).every((tile) => !rivalTiles.has(tile)),
    "has only living units": units.every(({ health, kind }) => health > 0 && health <= rules.healths[kind]),
    "lists its units oldest first": units.every(({ id }, slot) => slot === 0 || id > units[slot - 1].id),
    "keeps its army within the limit": seat.army <= config.army.most,
    "keeps its settlers within the limit": seat.unitCounts.settlers <= config.civilians.settlers,
    "keeps its workers within the limit": seat.unitCounts.workers <= config.civilians.workers,
    "researches only an open tech": seat.researching === NONE || isOpen(seat.researching, seat.techs),
    "knows its valid actions": ACTION_NAMES.every(
      (_, action) => isValidByDefault(world, seat, action) === isValid(world, seat, action, DEFAULT_AIM),
    ),
    "has its capital on its start": !seat.alive || seat.capital.tile === seat.start,
    "has nothing once it is out": seat.alive || (seat.tiles + seat.unitCount === 0 && seat.result !== Result.Undecided),
  };
}

function settlementChecks(world: World, seat: Seat, settlement: Settlement): Checks {
  const { stage, buildings, population, damage, tile } = settlement;
  return {
    "stands on its seat's land": world.owners[tile] === seat.index,
    "has no improvement under it": world.improved[tile] === 0,
    "has a stage": stage >= Stage.Hut && stage + Math.sign(settlement.upgradeTurns) <= Stage.Empire,
    "has room for its people": population >= 1 && population <= maxPopulation(world.config, stage, buildings),
    "has health left": damage >= 0 && damage < fullHealthOf(world, seat, settlement),
  };
}

/** All that is cached about a seat. */
function cachesOf(world: World, seat: Seat): ArrayLike<number>[] {
  const { food, production, gold, science, culture } = seat.rates;
  return [
    [food, production, gold, science, culture],
    [seat.tiles, seat.mountains, seat.timber, seat.bareTiles, seat.techCount],
    [seat.conflicts, world.sites.ownedBy(seat.index), world.sites.ownedBy(NONE)],
    Object.values(seat.unitCounts),
    seat.civilians.slice(0, seat.civilianCount).map(({ slot }) => slot),
    [seat.prospects, seat.nextTech, seat.strengthOf(UnitKind.Warrior), seat.strengthOf(UnitKind.Archer)],
    [...world.board.columns.keys()].map((tile) => +world.occupancy.hasRivalWithin(seat.index, tile, 0)),
    Object.values(seat.bonus),
    seat.borders,
    seat.frontier.tiles.slice(0, seat.frontier.size).sort(),
    seat.homeDistances,
    seat.alive ? seat.homes : [],
    ...settlementsOf(seat).map((settlement) => Object.values(settlement.yields)),
  ];
}

function worldChecks(world: World): Checks {
  const { owners, terrain, improved, seats } = world;
  const fresh = new World(world.rules, world.words.slice());
  fresh.refresh();
  return {
    "gives each tile to one seat or to none": owners.every((owner) => owner >= NONE && owner < seats.length),
    "has no improved mountain": terrain.every((kind, tile) => kind !== Terrain.Mountains || improved[tile] === 0),
    "knows who stands where":
      same(world.occupancy.holders, fresh.occupancy.holders) && same(world.settled, fresh.settled),
    "knows who is in range": world.occupancy.contacts === fresh.occupancy.contacts,
    "has caches that agree with its state": seats.every((seat) => {
      const rebuilt = cachesOf(fresh, fresh.seats[seat.index]);
      return cachesOf(world, seat).every((cache, index) => same(cache, rebuilt[index]));
    }),
  };
}

export function violationsIn(world: World): string[] {
  return [
    ...failed("the world", worldChecks(world)),
    ...world.seats.flatMap((seat) => [
      ...failed(`seat ${seat.index}`, seatChecks(world, seat)),
      ...settlementsOf(seat).flatMap((each) => failed(`settlement ${each.id}`, settlementChecks(world, seat, each))),
    ]),
  ];
}
