// An observation and the actions by name, for users. python/src/marchland/empire/_view.py gives the same.
import { actionId, agentInputs, checkSource, type PerAgent, type Source } from "../../../core/agent-inputs.js";
import { InputError } from "../../../core/errors.js";
import type { AimedAction, Observations } from "../../../core/game.js";
import type { Place } from "../../../core/policy.js";
import type { EmpireConfig } from "../config/schema.js";
import { boardFor } from "../map/board.js";
import { cooldownsOf } from "../rules/rulebook.js";
import { TECHS } from "../rules/techs.js";
import { ACTION_NAMES, Act, BUILDING_NAMES, Building, STAGE_NAMES, Stage } from "../vocabulary.js";
import {
  type Board,
  type BuildingName,
  boardOf,
  type StageName,
  TERRAIN_NAMES,
  type TerrainName,
  type UnitName,
} from "./board-view.js";
import { Entry, Full, Offset, SAMPLE_SIZE, SAMPLES } from "./entries.js";

export type ActionName = (typeof ACTION_NAMES)[number];
type Amounts<Name extends string> = Readonly<Record<Name, number>>;

/** What an action is aimed at. Each action takes only some of these keys. */
interface Target {
  readonly tile?: Place;
  /** An id from `Board.settlements`. */
  readonly settlement?: number;
  /** Ids from `Board.units`. */
  readonly units?: readonly number[];
  readonly kind?: "warrior" | "archer";
  readonly tech?: string | number;
  readonly resource?: "wood" | "stone" | "gold";
  readonly building?: "marketplace" | "temple" | "library" | "palace";
}

interface Capital {
  readonly stage: StageName;
  readonly population: number;
  /** What it yields in a turn. */
  readonly rates: Amounts<"food" | "production" | "gold" | "science">;
  /** The strength of the soldiers in it. */
  readonly garrison: number;
  readonly hasBarracks: boolean;
  readonly happiness: number;
  readonly trade: number;
  /** The share of its health that it has lost. */
  readonly damage: number;
  /** Whether it could upgrade, but for the price. */
  readonly couldUpgrade: boolean;
}

interface Sample {
  readonly terrain: TerrainName;
  readonly owner: "own" | "rival" | undefined;
  readonly value: number;
}

/** What one seat sees at one tick, in the game's own units. An amount stops where its entry reaches 1. */
export interface View {
  /** False once the seat is out, when every amount is 0 and every list is empty. */
  readonly isPlaying: boolean;
  readonly tiles: number;
  readonly mapShare: number;
  readonly stocks: Amounts<"food" | "wood" | "stone" | "gold" | "production">;
  /** What all settlements yield in a turn. Gold is less upkeep. */
  readonly rates: Amounts<"production" | "gold" | "science">;
  readonly culture: number;
  readonly settlements: number;
  readonly buildings: Amounts<BuildingName>;
  readonly capital: Capital;
  readonly units: Amounts<UnitName>;
  /** The share of the soldiers that hunt or march. */
  readonly attackingShare: number;
  readonly strength: number;
  /** `progress` is the share that is done of the tech in hand. */
  readonly research: Amounts<"techs" | "openTechs" | "progress"> & { readonly isActive: boolean };
  /** The nearest rival settlement's distance from the capital, and its owner's strength over the viewer's. */
  readonly enemy: Amounts<"distance" | "strengthRatio">;
  readonly isThreatened: boolean;
  readonly hasIntruder: boolean;
  readonly conflicts: number;
  /** The most that any rival has of each. */
  readonly rivals: Amounts<"tiles" | "techs" | "strength">;
  readonly ticksLeft: number;
  readonly tickInTurn: number;
  /** The ticks until each action can be used again. */
  readonly cooldowns: Amounts<ActionName>;
  /** Twelve tiles around the capital. */
  readonly samples: readonly Sample[];
  /** It throws unless the config's `observation` is "board". */
  readonly board: Board;
  /** Whether the action is valid with its default targets. */
  allows(action: ActionName | (string & {})): boolean;
}

/** An action as `act` returns it and `step` takes it: its id, with the target if there is one. */
export function action(name: ActionName): number;
export function action(name: ActionName, target: Target): AimedAction;
export function action(name: ActionName, target?: Target): number | AimedAction {
  const id = actionId(ACTION_NAMES, name);
  return target === undefined ? id : { ...target, action: id };
}

function byName<Name extends string>(names: readonly Name[], amount: (index: number) => number): Amounts<Name> {
  const amounts = {} as Record<Name, number>;
  for (const [index, name] of names.entries()) amounts[name] = amount(index);
  return amounts;
}

function samplesOf(entries: Observations): Sample[] {
  return Array.from({ length: SAMPLES }, (_, sample) => {
    const at = Entry.Samples + sample * SAMPLE_SIZE;
    return {
      terrain: TERRAIN_NAMES[entries.indexOf(1, at) - at],
      owner: entries[at + 3] === 0 ? undefined : entries[at + 3] > 0 ? "own" : "rival",
      value: Math.round(entries[at + 4] * Full.TileValue),
    };
  });
}

function viewOf(config: EmpireConfig, entries: Float32Array, allows: View["allows"]): Omit<View, "board"> {
  const isPlaying = entries[Entry.Settlements] > 0;
  const amount = (entry: number, full: number, offset = 0): number =>
    isPlaying ? Math.round(entries[entry] * full) - offset : 0;
  const { tileCount } = boardFor(config.size);
  const cooldowns = cooldownsOf(config);
  return {
    isPlaying,
    // The entry for tiles stops at 100, but the share of the map does not.
    tiles: amount(Entry.Progress, tileCount),
    mapShare: entries[Entry.Progress],
    stocks: byName(["food", "wood", "stone", "gold", "production"], (at) => amount(Entry.Stocks + at, Full.Stock)),
    rates: {
      production: amount(Entry.SeatRates, Full.SeatProductionRate),
      gold: amount(Entry.SeatRates + 1, Full.SeatGoldRate, Offset.SeatGoldRate),
      science: amount(Entry.SeatRates + 2, Full.SeatScienceRate),
    },
    culture: amount(Entry.Progress + 1, Full.Culture),
    settlements: amount(Entry.Settlements, Full.Settlements),
    buildings: byName(BUILDING_NAMES, (building) =>
      building < Building.Temple
        ? amount(Entry.BasicBuildings + building, Full.BasicBuildings)
        : amount(Entry.CivicBuildings + building - Building.Temple, Full.Settlements),
    ),
    capital: {
      stage: STAGE_NAMES[amount(Entry.Stage, Stage.Empire)],
      population: amount(Entry.Population, Full.Population),
      rates: {
        food: amount(Entry.CapitalRates, Full.FoodRate, Offset.FoodRate),
        production: amount(Entry.CapitalRates + 1, Full.ProductionRate),
        gold: amount(Entry.CapitalRates + 2, Full.GoldRate),
        science: amount(Entry.CapitalRates + 3, Full.ScienceRate),
      },
      garrison: amount(Entry.Garrison, Full.Garrison),
      hasBarracks: entries[Entry.HasBarracks] > 0,
      happiness: amount(Entry.Happiness, Full.Happiness, Offset.Happiness),
      trade: amount(Entry.Trade, Full.Trade),
      damage: entries[Entry.CapitalDamage],
      couldUpgrade: entries[Entry.CouldUpgrade] > 0,
    },
    units: {
      warrior: amount(Entry.Units, Full.Soldiers),
      archer: amount(Entry.Units + 1, Full.Soldiers),
      settler: amount(Entry.Units + 3, Full.Settlers),
      worker: amount(Entry.Units + 4, Full.Workers),
    },
    attackingShare: entries[Entry.Units + 2],
    strength: amount(Entry.Strength, Full.Strength),
    research: {
      techs: amount(Entry.Research, TECHS.length),
      openTechs: amount(Entry.Research + 3, Full.OpenTechs),
      progress: entries[Entry.Research + 1],
      isActive: entries[Entry.Research + 2] > 0,
    },
    enemy: {
      distance: amount(Entry.Threat, Full.EnemyDistance),
      strengthRatio: entries[Entry.Threat + 1] * Full.EnemyRatio,
    },
    isThreatened: entries[Entry.Threat + 2] > 0,
    hasIntruder: entries[Entry.Intruder] > 0,
    conflicts: amount(Entry.Conflicts, Full.Conflicts),
    rivals: {
      tiles: amount(Entry.Rivals, tileCount),
      techs: amount(Entry.Rivals + 1, TECHS.length),
      strength: amount(Entry.Rivals + 2, Full.Strength),
    },
    ticksLeft: amount(Entry.Clock, config.maxSteps),
    tickInTurn: amount(Entry.Clock + 1, config.ticksPerTurn - 1),
    cooldowns: byName(ACTION_NAMES, (id) => (id === Act.Idle ? 0 : amount(Entry.Cooldowns + id - 1, cooldowns[id]))),
    samples: isPlaying ? samplesOf(entries) : [],
    allows,
  };
}

/** A view for each agent, in either observation format. `source` is a policy's setup or an env. */
export function decode(source: Source, observations: PerAgent<Observations>, masks?: PerAgent<Uint8Array>): View[] {
  checkSource("Empire", ACTION_NAMES, source);
  const config = source.config as EmpireConfig;
  return agentInputs(source.shape, observations, masks).map(({ observation, allows }) => {
    const entries = observation.slice() as Float32Array;
    let board: Board | undefined;
    function get(): Board {
      if (config.observation !== "board") {
        throw new InputError('Only "board" observations have a board. Set the config key observation to "board".');
      }
      board ??= boardOf(config, entries);
      return board;
    }
    // The board is read on first use, since it is most of the work. A view without one can still be printed.
    const property = { get, enumerable: config.observation === "board" };
    return Object.defineProperty(viewOf(config, entries, allows), "board", property) as View;
  });
}
