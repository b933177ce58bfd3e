/**
 * A place that a note points to. In CogsGuard, whose agents do not know where they are, it is `[columns east, rows
 * south]` of where the agent stood for its last observation. In Empire it is a tile, `[column, row]`.
 */
export type Place = readonly [number, number];

export interface PolicyNote {
  readonly role?: string;
  /** What it is doing, in a few words. */
  readonly text?: string;
  readonly target?: Place;
  readonly path?: readonly Place[];
}
