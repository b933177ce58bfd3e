// What TypeScript and the WebAssembly writer agree on about one env's part of their memory.

/** Words that tell the writer where things are. Addresses are in bytes. */
export const enum Frame {
  AgentCount,
  State,
  Grid,
  /** One word a cell of the padded grid, ready for observations: see `Observer`. */
  Layer,
  Records,
  Observations,
  /** The cell at which each agent was last drawn on the layer. */
  Drawn,
  Size = 26,
}

/**
 * For `tokens`, each thing keeps its tokens ready in a record, with the locations left at 0. Its word on the layer
 * is the record's offset, shifted left by `OffsetShift`, plus its length in bytes.
 */
export const enum TokenRecord {
  Wall = 0,
  FirstAgent = 64,
  AgentSize = 64,
  FirstBuilding = 1344,
  BuildingSize = 16,
  OffsetShift = 8,
  /** Records are copied in blocks, which may read and write this far past their end. */
  Overrun = 64,
}
