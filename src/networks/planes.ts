import type { GameConfig, Observations, Shape } from "../core/game.js";
import type { Encoding, Layout } from "../core/training.js";
import { BYTE_SCALE } from "./encodings.js";

export const PLANES_ENCODING = "planes";

export interface Planes<Config extends GameConfig> extends Pick<Encoding, "needs"> {
  readonly names: readonly string[];
  /** As in `Layout`. */
  readonly actions: number;
  /** Throws InputError if it cannot read this config's observations. */
  side(config: Config, shape: Shape): number;
  /** Gives a function that draws an agent's planes from `at` on, over zeros. */
  painter(
    config: Config,
    shape: Shape,
  ): (observation: Observations, slot: number, bytes: Uint8Array, at: number) => void;
}

/** An encoding of square channel planes, for convolutional networks. */
export function planesEncoding<Config extends GameConfig>(planes: Planes<Config>): Encoding<Config> {
  const { names, actions, needs } = planes;
  // A policy asks in every episode, and there are thousands of inputs to name.
  const layouts = new Map<number, Layout>();
  return {
    name: PLANES_ENCODING,
    isStateless: true,
    needs,
    layout(config, shape) {
      const side = planes.side(config, shape);
      const cellsOf = (name: string): string[] => Array.from({ length: side * side }, (_, cell) => `${name}[${cell}]`);
      const layout = layouts.get(side) ?? {
        inputs: names.flatMap(cellsOf),
        actions,
        cues: [],
        planes: { names, side },
      };
      layouts.set(side, layout);
      return layout;
    },
    create(config, shape, agentCount) {
      const size = names.length * planes.side(config, shape) ** 2;
      const paint = planes.painter(config, shape);
      let bytes: Uint8Array | undefined;
      function encodeBytes(observations: readonly Observations[], rows: Uint8Array): void {
        rows.fill(0, 0, agentCount * size);
        for (let slot = 0; slot < agentCount; slot++) paint(observations[slot], slot, rows, slot * size);
      }
      return {
        encodeBytes,
        encode(observations, rows) {
          bytes ??= new Uint8Array(agentCount * size);
          encodeBytes(observations, bytes);
          for (let at = 0; at < bytes.length; at++) rows[at] = bytes[at] * BYTE_SCALE;
        },
      };
    },
  };
}

/** A share as a byte, kept from 0 to 255. */
export function byteOf(share: number): number {
  return share <= 0 ? 0 : share >= 1 ? 255 : Math.round(255 * share);
}
