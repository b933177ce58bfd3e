import { z } from "zod";
import { InputError, quote } from "../core/errors.js";
import type { GameConfig, Shape } from "../core/game.js";
import { chooseAction } from "../core/logits.js";
import type { Policy, PolicyDefinition, PolicySetup } from "../core/policy.js";
import type { Encoding } from "../core/training.js";
import { findEncoding, outputCount, rowSize, SKILLS_ENCODING, type Trainable, writeLogits } from "./encodings.js";
import { compileGraph, GRAPH } from "./graph-network.js";
import { compileLayers, LAYERED } from "./layered-network.js";
import type { Network } from "./network.js";

export const POLICY_FORMAT = "marchland-policy";
export const POLICY_VERSION = 1;

const COUNT = z.int().min(0).max(1_000_000);
export const TEMPERATURE = z.number().min(0).max(1000);

/** A network with all that it takes to play it. */
export const TRAINED_POLICY = z.strictObject({
  format: z.literal(POLICY_FORMAT),
  version: z.literal(POLICY_VERSION),
  game: z.string(),
  encoding: z.string(),
  /** The counts of the encoding's layout in the config that it was trained on. */
  inputs: COUNT,
  actions: COUNT,
  cues: COUNT,
  temperature: TEMPERATURE,
  network: z.discriminatedUnion("kind", [LAYERED, GRAPH]),
});
export type TrainedPolicy = z.output<typeof TRAINED_POLICY>;

const params = z.strictObject({
  temperature: TEMPERATURE.optional().describe("0 takes the best allowed action; 1 samples. Default: as trained."),
});
type Params = z.output<typeof params>;

export function describeTrained(
  game: Trainable,
  encoding: Encoding,
  config: GameConfig,
  shape: Shape,
): Omit<TrainedPolicy, "temperature" | "network"> {
  const { inputs, actions, cues } = encoding.layout(config, shape);
  return {
    format: POLICY_FORMAT,
    version: POLICY_VERSION,
    game: game.name,
    encoding: encoding.name,
    inputs: inputs.length,
    actions,
    cues: cues.length,
  };
}

/** Plays a network: encodes the observations, runs it, and chooses among the allowed actions. */
export function playNetwork(
  network: Network,
  encoding: Encoding,
  temperature: number,
  { config, shape, agents, random, skills }: Pick<PolicySetup, "config" | "shape" | "agents" | "random" | "skills">,
): Policy {
  const layout = encoding.layout(config, shape);
  const encoder = encoding.create(config, shape, agents.length, skills);
  const size = rowSize(layout);
  const rows = new Float32Array(agents.length * size);
  const logits = new Float64Array(layout.actions);
  const actions = new Int32Array(agents.length);
  return {
    act(observations, masks) {
      encoder.encode(observations, rows);
      for (let agent = 0; agent < actions.length; agent++) {
        actions[agent] = 0;
        if (skills?.hasChoice(agent) === false) continue;
        writeLogits(layout, rows, agent * size, network.run(rows, agent * size), 0, logits);
        actions[agent] = chooseAction(logits, masks[agent], temperature, random);
      }
      return actions;
    },
  };
}

/** The encoding of a stored network. Refuses one that was trained for another game or observation. */
export function encodingFor(
  game: Trainable,
  stored: Omit<TrainedPolicy, "network">,
  config: GameConfig,
  shape: Shape,
): Encoding {
  if (stored.game !== game.name) {
    throw new InputError(`This network was trained for the game ${quote(stored.game)}, not for ${game.name}.`);
  }
  const encoding = findEncoding(game, stored.encoding);
  const { inputs, actions, cues } = describeTrained(game, encoding, config, shape);
  if (inputs === stored.inputs && actions === stored.actions && cues === stored.cues) return encoding;
  throw new InputError(
    `This network was trained for another observation: it takes ${stored.inputs} inputs, and this config gives ${inputs}. Set the config keys "observation" and "agents" as they were in training.`,
  );
}

/** What the definition of a network with this encoding declares. */
export function controlOf(
  { skills }: Trainable,
  encoding: string,
): Pick<PolicyDefinition, "control" | "readsFeatures" | "ignoresObservations"> {
  if (encoding !== SKILLS_ENCODING || skills === undefined) return {};
  return { control: "skills", readsFeatures: true, ignoresObservations: skills.readsState };
}

/** The network is compiled when it first plays. */
export function trainedPolicy(
  game: Trainable,
  name: string,
  about: string,
  stored: TrainedPolicy,
): PolicyDefinition<GameConfig, Params> {
  let network: Network | undefined;
  return {
    name,
    about,
    params,
    ...controlOf(game, stored.encoding),
    create(setup) {
      const encoding = encodingFor(game, stored, setup.config, setup.shape);
      const outputs = outputCount(encoding.layout(setup.config, setup.shape));
      network ??=
        stored.network.kind === "layers"
          ? compileLayers(stored.network, stored.inputs, outputs)
          : compileGraph(stored.network, stored.inputs, outputs);
      return playNetwork(network, encoding, setup.params?.temperature ?? stored.temperature, setup);
    },
  };
}
