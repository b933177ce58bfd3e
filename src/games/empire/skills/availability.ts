// The engine's answer to "may I?", with the figures that say what to do about a no.
import { counted, listed } from "../../../core/words.js";
import { titled } from "../events/words.js";
import { hasBuildingsFor, unlockedBuildings, upgradeTo } from "../rules/formulas.js";
import { REASON_TEXTS, Reason } from "../rules/reasons.js";
import { TECH_NAMES, TECHS } from "../rules/techs.js";
import { hasSite, isSite } from "../rules/territory.js";
import { NONE, STOCK_NAMES } from "../state/fields.js";
import { Act, BUILDING_NAMES, Building, built } from "../vocabulary.js";
import { type Command, obstacleTo, priceOf, type Realm, settlementOf } from "./command.js";

export interface Availability {
  /** `cooling` is valid but for its cooldown, and `short` but for its price and perhaps its cooldown. */
  readonly state: "ready" | "cooling" | "short" | "barred";
  /** The engine's reason, were the cooldown over. */
  readonly reason: Reason;
  readonly ticksLeft: number;
  /** Empty when it is ready. */
  readonly why: string;
}

const ALL_BUILDINGS = (1 << Building.Count) - 1;

function shortfalls(realm: Realm, command: Command): string[] {
  const price = priceOf(realm, command);
  const { seat } = realm;
  return STOCK_NAMES.filter((name) => seat[name] < price[name]).map(
    (name) => `${price[name] - seat[name]} more ${name}`,
  );
}

/** The buildings that a settlement lacks, and without which the rules refuse the command. */
export function missingBuildings(realm: Realm, command: Command): number[] {
  const { action, aim } = command;
  const { stage, buildings } = settlementOf(realm.seat, aim.settlement);
  const isNeeded = (building: Building): boolean => {
    const others = ALL_BUILDINGS & ~(1 << building);
    if (action === Act.SpawnSoldier) return building === Building.Barracks;
    if (action === Act.UpgradeSettlement) return !hasBuildingsFor(stage + 1, others);
    return !built(unlockedBuildings(stage, others), aim.choice);
  };
  return [...BUILDING_NAMES.keys()].filter((building) => !built(buildings, building) && isNeeded(building));
}

/** The techs that must be unlocked before one can start. */
export function missingTechs({ seat }: Realm, tech: number): number[] {
  return TECHS[tech].needs.map((name) => TECH_NAMES.indexOf(name)).filter((need) => !((seat.techs >> need) & 1));
}

function missingTiles({ world, seat }: Realm, { action, aim }: Command): string[] {
  if (action !== Act.UpgradeSettlement) return [];
  const missing = upgradeTo(world.config, settlementOf(seat, aim.settlement).stage + 1).tiles - seat.tiles;
  return missing > 0 ? [counted(missing, "more tile")] : [];
}

function limitText({ world: { config } }: Realm, { action }: Command): string {
  if (action === Act.SpawnSoldier) return counted(config.army.most, "soldier");
  const { settlers, workers } = config.civilians;
  return action === Act.SpawnSettler ? counted(settlers, "settler") : counted(workers, "worker");
}

function explain(realm: Realm, command: Command, reason: Reason): string {
  const { world, seat } = realm;
  const { config } = world;
  const settlement = settlementOf(seat, command.aim.settlement);
  const needs = (...first: string[]): string => `Needs ${listed([...first, ...shortfalls(realm, command)])}.`;
  switch (reason) {
    case Reason.CannotPay:
      return needs();
    case Reason.NeedsBuildings:
    case Reason.NeedsTiles:
      return needs(
        ...missingBuildings(realm, command).map((building) => `a ${BUILDING_NAMES[building]}`),
        ...missingTiles(realm, command),
      );
    case Reason.NeedsStage:
      return needs("a City");
    case Reason.NeedsPopulation:
      return needs(`population ${config.units.settler.populationAbove + 1} (it has ${settlement.population})`);
    case Reason.TechLocked:
      return needs(...missingTechs(realm, command.aim.choice).map((tech) => titled(TECH_NAMES[tech])));
    case Reason.Researching: {
      const left = world.rules.scienceFor(seat.researching) - seat.science;
      return `${titled(TECH_NAMES[seat.researching])} must finish first: ${left} science to go.`;
    }
    case Reason.Upgrading:
      return `The upgrade is under way: ${counted(settlement.upgradeTurns, "turn")} to go.`;
    case Reason.AtLimit:
      return `You may have ${limitText(realm, command)} at most.`;
    case Reason.TooManySettlements:
      return `You may have ${counted(config.settlements.most, "settlement")} at most.`;
    case Reason.NotASite:
      return `A site is plains or hills that no rival owns, ${config.settlements.spacing} or more from every settlement.`;
    default:
      return REASON_TEXTS[reason];
  }
}

/** The rules name a settler's price and people before its site, but nobody should save up for a site that is none. */
export function reasonAgainst(realm: Realm, command: Command): Reason {
  const { world, seat } = realm;
  const { tile } = command.aim;
  const reason = obstacleTo(realm, command);
  const mayPass = reason === Reason.CannotPay || reason === Reason.NeedsPopulation;
  if (!mayPass || command.action !== Act.SpawnSettler) return reason;
  if (tile === NONE) return hasSite(world, seat) ? reason : Reason.NoSite;
  return isSite(world, seat, tile) ? reason : Reason.NotASite;
}

function cooldownText({ world }: Realm, ticksLeft: number): string {
  const turns = Math.floor((world.tick + ticksLeft) / world.config.ticksPerTurn) - world.turn;
  return turns === 0 ? "Ready later this turn." : `Ready in ${counted(turns, "turn")}.`;
}

export function availabilityOf(realm: Realm, command: Command): Availability {
  const { world, seat } = realm;
  const reason = reasonAgainst(realm, command);
  const ticksLeft = Math.max(0, seat.readyAt(command.action) - world.tick);
  if (reason !== Reason.None) {
    return {
      state: reason === Reason.CannotPay ? "short" : "barred",
      reason,
      ticksLeft,
      why: explain(realm, command, reason),
    };
  }
  if (ticksLeft === 0) return { state: "ready", reason, ticksLeft, why: "" };
  return { state: "cooling", reason, ticksLeft, why: cooldownText(realm, ticksLeft) };
}
