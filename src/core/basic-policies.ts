import { z } from "zod";
import type { PolicyDefinition } from "./policy.js";
import type { Random } from "./random.js";
import { CONTROLS } from "./skills.js";

/** One of the action ids that the mask allows, each as likely as the next. */
export function sampleMask(mask: Uint8Array, random: Random): number {
  let allowed = 0;
  for (let id = 0; id < mask.length; id++) allowed += mask[id];
  let skip = random.below(allowed);
  for (let id = 0; id < mask.length; id++) {
    if (mask[id] === 1 && skip-- === 0) return id;
  }
  return 0;
}

export const noop: PolicyDefinition = {
  name: "noop",
  about: "Does nothing.",
  create({ agents }) {
    const actions = new Int32Array(agents.length);
    return { act: () => actions };
  },
};

const random: PolicyDefinition = {
  name: "random",
  about: "Picks any action that the mask allows.",
  params: z.strictObject({ control: z.enum(CONTROLS).default("actions").describe("What it picks among.") }),
  takesControl: true,
  create({ agents, random }) {
    const actions = new Int32Array(agents.length);
    return {
      act(_observations, masks) {
        for (let agent = 0; agent < actions.length; agent++) actions[agent] = sampleMask(masks[agent], random);
        return actions;
      },
    };
  },
};

/** The policies that suit any game. */
export const BASIC_POLICIES: readonly PolicyDefinition[] = [noop, random];
