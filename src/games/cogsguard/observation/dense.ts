// The layout of a `dense` observation. The kernel and the policies both read it from here.

/** The four bytes of a window cell. What the last three mean depends on the first. */
export const enum Channel {
  Kind = 0,
  /** Junction, hub, chest, station. */
  Owner = 1,
  /** Agent. */
  Gear = 1,
  Vibe = 2,
  Hearts = 3,
  /** Table extractor: its full output for the agents now around it, its uses left, and its wait (at most 255). */
  Output = 1,
  Uses = 2,
  Wait = 3,
  /** Simple extractor: what it still holds, low byte first. */
  Amount = 2,
  Count = 4,
}

/** The values that belong to no cell. */
export const enum Status {
  Time = 0,
  LastAction = 1,
  /** Cells from the agent's start: one of each pair is 0. */
  East = 2,
  West = 3,
  North = 4,
  South = 5,
  /** The stock's four elements in item order, two bytes each, low byte first. */
  Stock = 6,
  Size = 14,
}

/** One row of the table of agents. Energy and hp take two bytes, low byte first. */
export const enum AgentRow {
  Present = 0,
  /** Its place in the window. */
  Row = 1,
  Column = 2,
  Vibe = 3,
  Gear = 4,
  Heart = 5,
  Influence = 6,
  /** The sum of the four elements that follow in item order. */
  Cargo = 7,
  Elements = 8,
  Energy = 12,
  Hp = 14,
  Size = 16,
}

/** Where the parts start. The table has a row for each agent of the team: oneself, those in sight, then zeros. */
export const enum Dense {
  Window = 0,
  Status = 484,
  Agents = 498,
}
