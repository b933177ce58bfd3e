/** A network that is ready to play. */
export interface Network {
  /** The outputs for the inputs that start at `rows[at]`. They are valid until the next call. */
  run(rows: Float32Array, at: number): Float32Array;
}

/** A network that learns by gradients. A pass takes up to `Tile.MostRows` rows. */
export interface TrainableNetwork {
  /** `outputSize` numbers a row: what `forward` writes, and what `backward` reads. */
  readonly outputs: Float32Array;
  readonly outputGradients: Float32Array;
  readonly outputSize: number;
  /** Laid out like the parameters. `backward` adds to it. */
  readonly gradient: Float32Array;
  load(parameters: Float32Array): void;
  /** Copies `count` numbers from `from[at]` on into a row of the inputs, from the input `first` on. */
  setInputs(row: number, from: Float32Array, at: number, count: number, first?: number): void;
  forward(rows: number): void;
  /** Follows a `forward` of the same rows. */
  backward(rows: number): void;
}
