import { z } from "zod";
import { BASIC_POLICIES } from "../../core/basic-policies.js";
import { commonKeys, parseInput, whole } from "../../core/config.js";
import { wholeNumber } from "../../core/errors.js";
import type { Arena, Game, Simulation } from "../../core/game.js";
import type { PolicyDefinition } from "../../core/policy.js";

const ACTIONS = Array.from({ length: 40 }, (_, id) => `add_${id}`);
const MOST_TIMES = 9;

const schema = z.strictObject({ ...commonKeys(5), agents: whole(0, 4, 3, "How many play.") });
type TallyConfig = z.output<typeof schema>;

const steady: PolicyDefinition<TallyConfig, { add: number }> = {
  name: "steady",
  about: "Always adds the same.",
  params: z.strictObject({ add: whole(0, ACTIONS.length - 1, 1, "What it adds.") }),
  create: ({ agents, params }) => ({ act: () => agents.map(() => params.add) }),
};

function createArena({ agents, maxSteps }: TallyConfig): Arena {
  const state = new Int32Array(agents + 1);
  const tallies = state.subarray(1);
  const observations = new Float32Array(agents);
  const simulation: Simulation = {
    state,
    get tick() {
      return state[0];
    },
    get over() {
      return state[0] >= maxSteps;
    },
    reset: () => state.fill(0),
    step({ ids, targets }) {
      state[0]++;
      for (let agent = 0; agent < agents; agent++) tallies[agent] += ids[agent] * Number(targets[agent]?.times ?? 1);
    },
    observe: () => observations.set(tallies),
    refresh() {},
    checkTarget: ({ action, times }) => ({ action, times: wholeNumber("times", times, 0, MOST_TIMES) }),
    digest: (hasher) => hasher.add(state),
    isPlaying: () => true,
    score: () => 0,
    stats: () => ({ tallies: [...tallies] }),
    render: () => tallies.join(" "),
    violations: () => [],
    mapText: () => ".",
  };
  const masks = new Uint8Array(agents * ACTIONS.length).fill(1);
  return { simulations: [simulation], observations, masks, rewards: new Float32Array(agents) };
}

/** A tiny game with aimed actions, real-valued observations and any number of agents: each adds to its own tally. */
export const TALLY: Game<TallyConfig> = {
  name: "tally",
  title: "Tally",
  summary: "Agents add up numbers.",
  rulesVersion: 1,
  schema,
  presets: { standard: {} },
  policies: [...BASIC_POLICIES, steady],
  defaultPolicy: "steady",
  benchActionCount: ACTIONS.length,
  resolveConfig: (input) => parseInput("config", schema, input ?? {}),
  shape: ({ agents }) => ({
    agentCount: agents,
    actions: ACTIONS,
    allowsUnknownActions: false,
    observation: { type: "float32", size: 1, parts: [{ name: "tally", offset: 0, shape: [1], about: "Its tally." }] },
  }),
  createArena,
  summarise: () => [],
};
