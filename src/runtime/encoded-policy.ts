import type { Observations, Shape } from "../core/game.js";
import type { Policy, PolicyDefinition, PolicySetup } from "../core/policy.js";
import type { Encoding } from "../core/training.js";
import { allocateRows, controlFor, encodedSpec, startEncoder } from "../networks/encoded-rows.js";
import { findEncoding, RAW_ENCODING, type Trainable } from "../networks/encodings.js";

/** Gives a policy an encoding's rows in place of observations. `create` gets the shape that says so. */
export function playEncoded(encoding: Encoding, setup: PolicySetup, create: (shape: Shape) => Policy): Policy {
  const { config, shape, agents, skills } = setup;
  if (encoding.name === RAW_ENCODING) return create(shape);
  const observation = encodedSpec(encoding, config, shape);
  // A copy, since the policy may change its own.
  const encode = startEncoder(encoding, { config: structuredClone(config), shape }, agents.length, skills);
  const all = allocateRows(observation, agents.length);
  const rows = agents.map((_, slot) => all.subarray(slot * observation.size, (slot + 1) * observation.size));
  const seesBetweenChoices = shape.plainActions !== undefined && !encoding.isStateless;
  const policy = create({ ...shape, observation: structuredClone(observation), encoding: encoding.name });
  return {
    ...(seesBetweenChoices && { seeTick: (observations: readonly Observations[]) => encode(observations, all) }),
    act(observations, masks) {
      if (!seesBetweenChoices) encode(observations, all);
      return policy.act(rows, masks);
    },
    notes: policy.notes?.bind(policy),
    end: policy.end?.bind(policy),
  };
}

/** A definition that has declared an encoding, as one that reads observations. */
export function withEncoding(game: Trainable, definition: PolicyDefinition, name: string): PolicyDefinition {
  const encoding = findEncoding(game, name);
  return {
    ...definition,
    control: controlFor(encoding, definition.control),
    readsFeatures: encoding.control === "skills",
    create: (setup) => {
      const { skills: _, ...own } = setup;
      return playEncoded(encoding, setup, (shape) => definition.create({ ...own, shape }));
    },
  };
}
