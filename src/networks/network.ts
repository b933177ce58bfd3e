/** A network that is ready to play. */
export interface Network {
  /** The outputs for the inputs that start at `rows[at]`. They are valid until the next call. */
  run(rows: Float32Array, at: number): Float32Array;
}
