import { InputError } from "../../core/errors.js";
import type { Shape } from "../../core/game.js";
import type { Random } from "../../core/random.js";
import type { CentralState, Encoding, Layout } from "../../core/training.js";
import { outputCount } from "../../networks/encodings.js";
import { MOST_PARAMETERS } from "../../networks/layered-network.js";
import { layerPlaces, parameterCount, roundUp, Tile } from "../../networks/layers.js";
import type { Experiment } from "../algorithm.js";
import { chooseEncoding } from "../control.js";
import type { Settings } from "./settings.js";

/** The networks of a run. */
export interface Architecture {
  readonly shape: Shape;
  readonly encoding: Encoding;
  readonly layout: Layout;
  /** The policy's layers. Its outputs are those of the layout, and then the value of a critic that shares them. */
  readonly sizes: number[];
  /** A central critic's layers, and what it is told besides the layout's inputs. */
  readonly criticSizes?: number[];
  readonly centralState?: CentralState;
}

/** Small outputs make the first policy nearly uniform. */
const OUTPUT_GAIN = 0.02;

function tiled(sizes: readonly number[]): number[] {
  return sizes.map((size) => roundUp(size, Tile.Columns));
}

export function layerSizes(layout: Layout, hidden: readonly number[]): number[] {
  return tiled([layout.inputs.length, ...hidden, outputCount(layout) + 1]);
}

export function architectureOf({ game, config }: Experiment, settings: Settings): Architecture {
  const shape = game.shape(config);
  if (shape.agentCount === 0) throw new InputError("The config has no agents, so there is nothing to train.");
  const encoding = chooseEncoding(game, settings);
  const layout = encoding.layout(config, shape);
  const sizes = layerSizes(layout, settings.hidden);
  const centralState = game.training?.centralState;
  const criticInputs = layout.inputs.length + (centralState?.inputs.length ?? 0);
  const critic = settings.critic.length > 0 && {
    centralState,
    criticSizes: tiled([criticInputs, ...settings.critic, 1]),
  };
  const architecture = { shape, encoding, layout, sizes, ...critic };
  if (parametersOf(architecture) <= MOST_PARAMETERS) return architecture;
  throw new InputError(
    `The network has more than the limit of ${MOST_PARAMETERS} parameters. Make "hidden"${critic ? ' or "critic"' : ""} smaller.`,
  );
}

export function parametersOf({ sizes, criticSizes = [] }: Architecture): number {
  return parameterCount(sizes) + parameterCount(criticSizes);
}

/** He's uniform weights, and no biases. */
export function firstParameters(sizes: readonly number[], random: Random): Float32Array {
  const parameters = new Float32Array(parameterCount(sizes));
  const places = layerPlaces(sizes);
  for (const place of places) {
    const bound = Math.sqrt(6 / place.inputs) * (place === places.at(-1) ? OUTPUT_GAIN : 1);
    for (let at = place.weights; at < place.biases; at++) parameters[at] = (2 * random.fraction() - 1) * bound;
  }
  return parameters;
}
