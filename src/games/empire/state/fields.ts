// Where each number lives in the flat state, in 32-bit words. The state is the header, the four tile planes (a byte
// a tile), each seat with its settlements and units, and last the CPUs' memories, which the hash leaves out.
// Hashes and snapshots depend on this layout.

/** Stands for no seat, tile, tech or other index. */
export const NONE = -1;

export const enum Header {
  Tick = 0,
  Random = 1,
  Ending = 5,
  /** Units and settlements share one series of ids, from 1. */
  LastId = 6,
  Size = 8,
}

export const enum Ending {
  None,
  Conquest,
  Domination,
  Technology,
  Time,
  /** Every agent is out, so that only CPUs would be left to play. */
  Defeat,
}
export const ENDING_NAMES = [null, "conquest", "domination", "technology", "time", "defeat"] as const;

export const enum Result {
  Undecided,
  Won,
  Drew,
  Lost,
}

export const enum Stock {
  Food,
  Production,
  Gold,
  Wood,
  Stone,
}
export const STOCK_NAMES = ["food", "production", "gold", "wood", "stone"] as const;

export const enum SeatField {
  /** By `Stock`. */
  Stocks = 0,
  Start = 5,
  Result = 6,
  EndedAt = 7,
  SettlementCount = 8,
  UnitCount = 9,
  Techs = 10,
  Researching = 11,
  Science = 12,
  Culture = 13,
  CultureMeter = 14,
  LastGoldRate = 15,
  LastScienceRate = 16,
  /** By rival. */
  ClashTurns = 17,
  /** By `Act`. */
  ReadyAt = 21,
  /** By `Tally`. */
  Tallies = 34,
  Size = 52,
}

/** What a seat has done, for its stats and fitness. */
export const enum Tally {
  /** Actions other than idling, valid or not. */
  Actions = 0,
  InvalidActions = 1,
  /** Units. */
  Kills = 2,
  Losses = 3,
  TilesGained = 4,
  Founded = 5,
  Razed = 6,
  HighestStage = 7,
  /** By `UnitKind`. */
  Raised = 8,
  /** By `Building`. */
  Built = 12,
}

export const enum SettlementField {
  Id,
  Tile,
  Stage,
  Buildings,
  Population,
  Growth,
  UpgradeTurns,
  Damage,
  Size,
}

export const enum UnitField {
  Id,
  Kind,
  Tile,
  Health,
  Order,
  Goal,
  MovePoints,
  Work,
  Size,
}

/** What a military unit is doing. Settlers and workers always have `Guard`, and go by their goal alone. */
export const enum Order {
  Guard,
  Hunt,
  March,
}

/** What a CPU remembers. The expert keeps its strategy as its `Temper`. */
export const enum MemoryField {
  Random = 0,
  Temper = 4,
  Attacking = 5,
  PausedUntil = 6,
  LastOrderAt = 7,
  LastClaimAt = 8,
  Size = 9,
}
