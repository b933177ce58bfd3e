// Where each number lives in the flat state, in 32-bit words. The state is the header, the agents, the grid
// (a byte a cell) and then the buildings. Hashes and snapshots depend on this layout.

export const enum Header {
  Tick = 0,
  Random = 1,
  BuildingCount = 5,
  JunctionCount = 6,
  Width = 7,
  /** By `Item`, for hearts and the elements. */
  Stock = 8,
  /** By `Owner`. */
  Owned = 16,
  Held = 19,
  Gained = 22,
  Lost = 25,
  /** By `Item`. What was withdrawn is this less the stock. */
  Deposited = 28,
  Size = 48,
}

export const enum AgentField {
  /** By `Item`, up to the gear. */
  Amounts = 0,
  Gear = 8,
  Vibe = 9,
  /** The kernel reads each row together with the column that follows it. */
  Row = 10,
  Column = 11,
  Cell = 12,
  /** The id of this tick's action, or -1 if it failed. */
  LastAction = 13,
  StartRow = 14,
  StartColumn = 15,
  /** By `Tally`. */
  Tallies = 16,
  /** By `Item`. What was lost is this less the amount. */
  Gained = 22,
  Size = 36,
}

/** What an agent has done, for its stats. */
export const enum Tally {
  Noops,
  Vibes,
  Moves,
  FailedMoves,
  Aligned,
  Scrambled,
}

export const enum BuildingField {
  Cell,
  /** The owner, or what is left in an extractor. */
  Value,
  ReadyAt,
  Size,
}
