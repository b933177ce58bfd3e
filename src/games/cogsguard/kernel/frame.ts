// What TypeScript and the WebAssembly kernel agree on about their shared memory.

/** The words at the start of each env's memory, which say where its parts are. Addresses are in bytes. */
export const enum Frame {
  Env,
  AgentCount,
  State,
  Grid,
  /** The words of `Coverage`. */
  Coverage,
  /** One word a cell of the padded grid, ready for observations: see `Observer`. */
  Layer,
  Records,
  Observations,
  Masks,
  /** The cell at which each agent was last drawn on the layer. */
  Drawn,
  Size = 29,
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
