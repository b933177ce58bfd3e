// What TypeScript and the WebAssembly kernel agree on about their shared memory.

/**
 * The words at the start of each env's memory, which say where its parts are. Addresses are in bytes.
 * A tick reads only the first 16, which are one cache line.
 */
export const enum Descriptor {
  Env,
  AgentCount,
  State,
  Grid,
  /** The words of `Coverage`. */
  Coverage,
  /** A `Marker` for each building. */
  Markers,
  /** In 16 bits each: each building's column in the padded grid, and for each row of that the buildings above it. */
  Columns,
  RowStarts,
  /** The padded grid as bits, laid out by `Strip`. */
  Strips,
  Observations,
  Masks,
  /** The Clips do nothing before this tick. */
  ClipsWakeAt,
  /** No building needs repainting before this tick, except for the waits that it shows. */
  RepaintAt,
  /** Those waits, laid out by `Countdown`, and their number. */
  Countdowns,
  CountdownCount,
  /** 1 if the order of the agents comes from `World.chance`, and not from the kernel's own draw. */
  AsksForOrder,
  /** For `tokens`: a `TokenRecord` for each building. */
  Records,
  Size,
}

/** The words that show one thing: where to write, and what. */
export const enum Marker {
  /** In bytes from the map's first cell, with rows as long as a window's for `dense`, or as the grid's for `tokens`. */
  Offset,
  /** For `dense` the cell's four bytes, and for `tokens` what the record map holds to show its `TokenRecord`. */
  Looks,
  Size,
  /** Buildings are searched this many at a time, which may read past the last column. */
  Group = 32,
}

/**
 * A strip has a word for each row, with a bit for each cell from its first column on. Strips overlap, so that any window
 * lies within one, as eleven words in a row.
 */
export const enum Strip {
  /** From one strip's first column to the next one's. */
  Columns = 16,
  /** That column's bit. The readers of both formats count on its being 4. */
  FirstBit = 4,
}

/** The words of one extractor's cooldown. */
export const enum Countdown {
  /** The address of the byte that shows the ticks that are left. */
  Shown,
  ReadyAt,
  Size,
}

/** What holds for all envs of an arena. */
export const enum Setting {
  /** The width of the padded grid, and the height of the map. */
  Stride,
  Height,
  MoveEnergy,
  MaxSteps,
  Objective,
  AurasInReadingOrder,
  WritesTokens,
  /** One bit for each `Kind` of extractor whose looks depend on the agents around it. */
  SynergyKinds,
  EnvCount,
  EnvBytes,
  /** Addresses: of the first descriptor, and of a byte for each turn of one tick. */
  FirstDescriptor,
  Order,
  /** For `tokens`: the address of a word for each cell of the padded grid, which the envs use in turn. */
  RecordMap,
  /** Addresses, env by env: of an i32 and an f32 for each agent, and of the objective's reward as one f64. */
  Actions,
  Rewards,
  ObjectiveRewards,
  Count,
}

/** What a tick pays for the junctions held. */
export const enum Objective {
  None,
  Share,
  Count,
}

/** The words of `Coverage`: how many words a set has, then a set for each `Owner`, each row and each column. */
export const enum CoverageField {
  SetWords = 0,
  Sets = 1,
  FirstRowSet = 3,
}

/** The kernel's copy of the numbers that it needs: rows of energy, hp and influence. */
export const enum RuleRow {
  UpkeepOutside,
  UpkeepSheltered,
  CogsAura,
  ClipsAura,
  /** By `Gear`. */
  Limits,
  Count = 9,
}
