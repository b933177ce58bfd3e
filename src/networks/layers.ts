import { createMemory, lazyModule } from "../core/wasm.js";
import { BASE64, RESERVED_BYTES } from "./kernel.generated.js";
import type { TrainableNetwork } from "./network.js";

type Product = (out: number, left: number, right: number, rows: number, inner: number, columns: number) => void;

interface Kernel {
  readonly addProduct: Product;
  readonly addCrossProduct: Product;
  fillRows(out: number, row: number, rows: number, columns: number): void;
  addRows(sum: number, matrix: number, rows: number, columns: number): void;
  gate(values: number, gates: number, count: number): void;
}

export const enum Tile {
  Rows = 4,
  /** The size of every layer is a multiple of this. */
  Columns = 8,
  /** The most rows of one pass: few enough that they stay in the processor's cache. */
  MostRows = 64,
}

const kernelModule = lazyModule(BASE64);
const CACHE_LINE_BYTES = 64;

export function roundUp(count: number, step: number): number {
  return Math.ceil(count / step) * step;
}

/** Where a layer lies among a network's parameters: a row of weights for each input, and then a row of biases. */
export interface LayerPlace {
  readonly inputs: number;
  readonly outputs: number;
  readonly weights: number;
  readonly biases: number;
}

export function layerPlaces(sizes: readonly number[]): LayerPlace[] {
  let weights = 0;
  return sizes.slice(1).map((outputs, layer) => {
    const inputs = sizes[layer];
    const place = { inputs, outputs, weights, biases: weights + inputs * outputs };
    weights = place.biases + outputs;
    return place;
  });
}

export function parameterCount(sizes: readonly number[]): number {
  return layerPlaces(sizes).reduce((count, { inputs, outputs }) => count + (inputs + 1) * outputs, 0);
}

/** A fully connected network with ReLU between its layers, which runs and differentiates many rows at a time. */
export class Layers implements TrainableNetwork {
  readonly inputs: Float32Array;
  readonly outputs: Float32Array;
  readonly outputGradients: Float32Array;
  readonly gradient: Float32Array;
  readonly inputSize: number;
  readonly outputSize: number;

  private readonly kernel: Kernel;
  private readonly places: readonly LayerPlace[];
  private readonly parameters: Float32Array;
  private readonly transposed: Float32Array;
  /** For the inputs and each layer: its values, and the gradient of the loss by each. */
  private readonly values: readonly Float32Array[];
  private readonly gradients: readonly Float32Array[];

  /** `sizes` runs from the inputs to the outputs. */
  constructor(sizes: readonly number[]) {
    const count = parameterCount(sizes);
    const passes = sizes.map((size) => size * Tile.MostRows);
    const lengths = [count, count, count, ...passes, ...passes];
    const bytesOf = (length: number): number => roundUp(length * Float32Array.BYTES_PER_ELEMENT, CACHE_LINE_BYTES);
    let address = roundUp(RESERVED_BYTES, CACHE_LINE_BYTES);
    const memory = createMemory(lengths.reduce((bytes, length) => bytes + bytesOf(length), address));
    const arrays = lengths.map((length) => {
      const array = new Float32Array(memory.buffer, address, length);
      address += bytesOf(length);
      return array;
    });
    this.kernel = new WebAssembly.Instance(kernelModule(), { env: { memory } }).exports as unknown as Kernel;
    this.places = layerPlaces(sizes);
    [this.parameters, this.transposed, this.gradient] = arrays.splice(0, 3);
    this.values = arrays.splice(0, sizes.length);
    this.gradients = arrays;
    this.inputSize = sizes[0];
    this.outputSize = sizes[this.places.length];
    this.inputs = this.values[0];
    this.outputs = this.values[this.places.length];
    this.outputGradients = this.gradients[this.places.length];
  }

  load(parameters: Float32Array): void {
    const { transposed } = this;
    this.parameters.set(parameters);
    // The first layer passes no gradients back, so it needs no transpose.
    for (const { inputs, outputs, weights } of this.places.slice(1)) {
      for (let input = 0; input < inputs; input++) {
        for (let output = 0; output < outputs; output++) {
          transposed[weights + output * inputs + input] = parameters[weights + input * outputs + output];
        }
      }
    }
  }

  setInputs(row: number, from: Float32Array, at: number, count: number, first = 0): void {
    const { inputs } = this;
    const start = row * this.inputSize + first;
    for (let input = 0; input < count; input++) inputs[start + input] = from[at + input];
  }

  forward(rows: number): void {
    const { kernel, places, parameters, values } = this;
    const tiled = roundUp(rows, Tile.Rows);
    for (let layer = 0; layer < places.length; layer++) {
      const { inputs, outputs, weights, biases } = places[layer];
      const out = values[layer + 1].byteOffset;
      kernel.fillRows(out, addressOf(parameters, biases), tiled, outputs);
      kernel.addProduct(out, values[layer].byteOffset, addressOf(parameters, weights), tiled, inputs, outputs);
      if (layer < places.length - 1) kernel.gate(out, out, tiled * outputs);
    }
  }

  backward(rows: number): void {
    const { kernel, places, gradient, values, gradients } = this;
    const tiled = roundUp(rows, Tile.Rows);
    for (let layer = places.length - 1; layer >= 0; layer--) {
      const { inputs, outputs, weights, biases } = places[layer];
      const above = gradients[layer + 1].byteOffset;
      kernel.addRows(addressOf(gradient, biases), above, rows, outputs);
      kernel.addCrossProduct(addressOf(gradient, weights), values[layer].byteOffset, above, inputs, rows, outputs);
      if (layer === 0) return;
      const below = gradients[layer].fill(0, 0, tiled * inputs).byteOffset;
      kernel.addProduct(below, above, addressOf(this.transposed, weights), tiled, outputs, inputs);
      kernel.gate(below, values[layer].byteOffset, tiled * inputs);
    }
  }
}

function addressOf(array: Float32Array, index: number): number {
  return array.byteOffset + index * Float32Array.BYTES_PER_ELEMENT;
}
