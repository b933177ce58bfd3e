import { encodingsOf, outputCount } from "../../src/networks/encodings.js";
import { describeTrained, type TrainedPolicy } from "../../src/networks/trained-policy.js";
import { make } from "../../src/runtime/env.js";

/** A small network whose outputs each follow one input. */
export function network(game: string, weight = 0.5): TrainedPolicy {
  const env = make(game);
  const [encoding] = encodingsOf(env.game);
  const shape = env.game.shape(env.config);
  const about = describeTrained(env.game, encoding, env.config, shape);
  const places = Array.from({ length: outputCount(encoding.layout(env.config, shape)) }, (_, place) => place);
  const nodes = places.map((place) => ({
    bias: place % 3,
    links: [[place % about.inputs, weight] as [number, number]],
  }));
  const outputs = places.map((place) => about.inputs + place);
  return { ...about, temperature: 1, network: { kind: "graph", nodes, outputs } };
}
