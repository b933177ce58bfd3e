/** A starting map. */
export interface MapGrid {
  readonly width: number;
  readonly height: number;
  /** The `Kind` of each cell, row by row. An agent starts on each `Kind.Agent`. */
  readonly cells: Uint8Array;
}
