// The numbered things of the game. Observations and replays show these numbers, so they never change.

/** What a cell holds. The numbers are the type tags of token observations. */
export const enum Kind {
  Empty,
  Agent,
  AlignerStation,
  CarbonExtractor,
  Chest,
  GermaniumExtractor,
  Hub,
  Junction,
  MinerStation,
  OxygenExtractor,
  ScoutStation,
  ScramblerStation,
  SiliconExtractor,
  Wall,
}

export const enum Item {
  Energy,
  Heart,
  Hp,
  Influence,
  Oxygen,
  Carbon,
  Germanium,
  Silicon,
  Aligner,
  Scrambler,
  Miner,
  Scout,
  Count,
}

/** The one piece of gear that an agent wears. */
export const enum Gear {
  None,
  Aligner,
  Scrambler,
  Miner,
  Scout,
}

export const enum Owner {
  Neutral,
  Cogs,
  Clips,
}

export const enum Act {
  Noop,
  North,
  South,
  West,
  East,
  /** Add a vibe to get the action that sets it. */
  FirstVibe,
  Count = 12,
}

export const enum Vibe {
  Default,
  Heart,
  Gear,
  Scrambler,
  Aligner,
  Miner,
  Scout,
}

/** An agent sees this far in each direction, so its window is 11 cells wide. */
export const enum Sight {
  Radius = 5,
  Width = 11,
  Cells = 121,
}

export const ELEMENT_NAMES = ["oxygen", "carbon", "germanium", "silicon"] as const;
export const GEAR_NAMES = ["aligner", "scrambler", "miner", "scout"] as const;
export const ITEM_NAMES = ["energy", "heart", "hp", "influence", ...ELEMENT_NAMES, ...GEAR_NAMES] as const;
export const OWNER_NAMES = ["neutral", "cogs", "clips"] as const;
export const VIBE_NAMES = ["default", "heart", "gear", "scrambler", "aligner", "miner", "scout"] as const;
export const ACTION_NAMES = ["noop", "north", "south", "west", "east", ...VIBE_NAMES.map((vibe) => `vibe_${vibe}`)];

export type ElementName = (typeof ELEMENT_NAMES)[number];
export type GearName = (typeof GEAR_NAMES)[number];

/** Indexed by `Kind`. */
export const KIND_NAMES = [
  "empty",
  "agent",
  "aligner station",
  "carbon extractor",
  "chest",
  "germanium extractor",
  "hub",
  "junction",
  "miner station",
  "oxygen extractor",
  "scout station",
  "scrambler station",
  "silicon extractor",
  "wall",
] as const;

/** Indexed by `Kind`. */
export const KIND_SYMBOLS = ".@AC=G&JMOSXI#";

/** In the order of `ELEMENT_NAMES`. */
export const EXTRACTOR_KINDS: readonly Kind[] = [
  Kind.OxygenExtractor,
  Kind.CarbonExtractor,
  Kind.GermaniumExtractor,
  Kind.SiliconExtractor,
];

/** In the order of `GEAR_NAMES`. */
export const STATION_KINDS: readonly Kind[] = [
  Kind.AlignerStation,
  Kind.ScramblerStation,
  Kind.MinerStation,
  Kind.ScoutStation,
];

/** Indexed by `Act`, for noop and the four moves. */
export const ROW_STEP: readonly number[] = [0, -1, 1, 0, 0];
export const COLUMN_STEP: readonly number[] = [0, 0, 0, -1, 1];

/** The item that a piece of gear is in inventories and stats. */
export function gearItem(gear: Gear): Item {
  return Item.Aligner + gear - Gear.Aligner;
}
