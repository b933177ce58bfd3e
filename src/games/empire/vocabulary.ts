// The numbered things of the game. Observations and replays show these numbers, so they never change.

export const enum Stage {
  Hut,
  Village,
  Town,
  City,
  Empire,
  Count,
}

export const enum Building {
  Granary,
  Barracks,
  Marketplace,
  Temple,
  Library,
  Palace,
  Count,
}

/** The military kinds come first. */
export const enum UnitKind {
  Warrior,
  Archer,
  Settler,
  Worker,
  Count,
}

export const enum Act {
  Idle,
  ExpandTerritory,
  SpawnSettler,
  SpawnSoldier,
  SpawnWorker,
  UpgradeSettlement,
  ResearchNextTech,
  MoveUnitsAggressive,
  MoveUnitsDefensive,
  CollectResources,
  BuildGranary,
  BuildBarracks,
  BuildCivic,
  Count,
}

export const STAGE_NAMES = ["hut", "village", "town", "city", "empire"] as const;
export const BUILDING_NAMES = ["granary", "barracks", "marketplace", "temple", "library", "palace"] as const;
export const UNIT_NAMES = ["warrior", "archer", "settler", "worker"] as const;
export const ACTION_NAMES = [
  "idle",
  "expand_territory",
  "spawn_settler",
  "spawn_soldier",
  "spawn_worker",
  "upgrade_settlement",
  "research_next_tech",
  "move_units_aggressive",
  "move_units_defensive",
  "collect_resources",
  "build_granary",
  "build_barracks",
  "build_civic",
] as const;

/** Bit `a` is set for each Act `a` in it. */
export type ActSet = number;

/** The buildings of a settlement: bit `b` is set once Building `b` stands. */
export type BuildingSet = number;

/** What `build_civic` chooses from. */
export const CIVIC_BUILDINGS: BuildingSet =
  (1 << Building.Marketplace) | (1 << Building.Temple) | (1 << Building.Library) | (1 << Building.Palace);

export function only(building: Building): BuildingSet {
  return 1 << building;
}

/** 1 if the building stands and 0 if not, which is how the formulas use it. */
export function built(buildings: BuildingSet, building: Building): number {
  return (buildings >> building) & 1;
}

export function withBuilding(buildings: BuildingSet, building: Building): BuildingSet {
  return buildings | (1 << building);
}

export function isMilitary(unit: UnitKind): boolean {
  return unit <= UnitKind.Archer;
}
