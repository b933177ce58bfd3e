// The layout of a `tokens` observation: the original's format.

/** A token is three bytes: location (16 x window row + window column), feature and value. */
export const enum Token {
  Size = 3,
  Most = 200,
  Centre = 0x55,
  /** Each byte of an unused token. */
  Unused = 255,
}

/** A large value takes its feature for the low byte, and the next for the high byte if that is not 0. */
export const enum Feature {
  Group = 0,
  Frozen = 1,
  Time = 2,
  LastAction = 3,
  LastReward = 4,
  Vibe = 6,
  Tag = 8,
  Wait = 9,
  UsesLeft = 10,
  Owner = 11,
  East = 12,
  West = 13,
  North = 14,
  South = 15,
  /** Add twice the item. Large. */
  Inventory = 16,
  EnergyInput = 40,
  /** Add the item. */
  Output = 52,
  /** Add twice the element's place among the elements. Large. */
  Stock = 64,
}

export const enum TokenValue {
  OwnerClips = 0,
  OwnerCogs = 1,
  /** The tag that comes before the type of whatever belongs to Cogs for good. */
  CogsTag = 0,
}

/** For `tokens`, each thing keeps its tokens ready in a record: their length in bytes, then each with a location of 0. */
export const enum TokenRecord {
  Length = 0,
  Tokens = 1,
  AgentSize = 64,
  BuildingSize = 16,
  /** Records are copied in blocks, which may read and write this far past their end. */
  Overrun = 64,
}
