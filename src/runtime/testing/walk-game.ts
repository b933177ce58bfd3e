import { z } from "zod";
import { arenaOf, type Outputs } from "../../core/arena.js";
import { BASIC_POLICIES } from "../../core/basic-policies.js";
import { commonKeys, parseInput, whole } from "../../core/config.js";
import { wholeNumber } from "../../core/errors.js";
import type { Game, Shape, Simulation } from "../../core/game.js";
import { agentsOf } from "../../core/sides.js";
import type { Skills } from "../../core/skills.js";

const schema = z.strictObject({
  ...commonKeys(30),
  agents: whole(1, 4, 2, "How many walk."),
  rivals: z.boolean().default(false).describe("Whether each is a side of its own."),
  goal: whole(1, 99, 99, "An agent that has walked this far is out."),
});
type WalkConfig = z.output<typeof schema>;

export const [STROLL, HIKE] = [1, 2];

/** A stroll takes 3 ticks, or as many as it is aimed at. A hike takes a tick more than its side's last did, from 4. */
const skills: Skills<WalkConfig> = {
  names: ["go_on", "stroll", "hike"],
  about: ["Goes on.", "Walks a little.", "Walks further each time."],
  features: { inputs: ["hikes"], cues: [] },
  checkTarget: ({ action, ticks }) => ({ action, ticks: wholeNumber("ticks", ticks, 1, 99) }),
  create({ agents }) {
    const left = agents.map(() => 0);
    const doing = agents.map(() => 0);
    let seen: number[] = [];
    let hikes = 0;
    return {
      observe(observations) {
        seen = observations.map(([place]) => place);
      },
      hasChoice: (slot) => left[slot] === 0,
      writeMask: (slot, masks, at) => masks.set([1, 1, +(seen[slot] > 0)], at),
      writeFeatures: (_slot, rows, at) => rows.set([hikes], at),
      start(slot, skill) {
        doing[slot] = typeof skill === "number" ? skill : skill.action;
        left[slot] = typeof skill === "number" ? [0, 3, 4 + hikes][skill] : Number(skill.ticks);
        if (skill === HIKE) hikes++;
      },
      act: () => left.map((ticks, slot) => (ticks > 0 ? Math.sign(left[slot]--) : 0)),
      notes: () => doing.map((id, slot) => ({ text: skills.names[id], target: [left[slot], 0] })),
    };
  },
};

function shape({ agents }: WalkConfig): Shape {
  const parts = [{ name: "place", offset: 0, shape: [1], about: "How far it has walked." }];
  const observation = { type: "float32", size: 1, parts } as const;
  return { agentCount: agents, actions: ["noop", "walk"], allowsUnknownActions: false, observation };
}

function createSimulation({ agents, maxSteps, goal }: WalkConfig, outputs: Outputs): Simulation {
  const state = new Int32Array(agents + 1);
  const places = state.subarray(1);
  outputs.masks.fill(1);
  return {
    state,
    get tick() {
      return state[0];
    },
    get over() {
      return state[0] >= maxSteps;
    },
    reset: () => state.fill(0),
    step({ ids }, first) {
      state[0]++;
      for (let agent = 0; agent < agents; agent++) {
        outputs.rewards[agent] = places[agent] < goal ? ids[first + agent] : 0;
        places[agent] += outputs.rewards[agent];
      }
    },
    observe: () => outputs.observations.set(places),
    refresh() {},
    digest: (hasher) => hasher.add(state),
    isPlaying: (agent) => places[agent] < goal,
    score: () => 0,
    stats: () => ({ places: [...places] }),
    render: () => places.join(" "),
    violations: () => [],
    mapText: () => ".",
  };
}

/** A tiny game with skills, whose lengths are known: agents walk, and earn 1 for each step. */
export const WALK: Game<WalkConfig> = {
  name: "walk",
  title: "Walk",
  summary: "Agents walk.",
  rulesVersion: 1,
  schema,
  presets: { standard: {} },
  policies: BASIC_POLICIES,
  defaultPolicy: "random",
  benchActionCount: 2,
  skills,
  resolveConfig: (input) => parseInput("config", schema, input ?? {}),
  shape,
  sides: ({ agents, rivals }) =>
    rivals
      ? agentsOf(agents).map((agent) => ({ name: `agent ${agent}`, agents: [agent] }))
      : [{ name: "the team", agents: agentsOf(agents) }],
  createArena: (config, count) => arenaOf(shape(config), count, (outputs) => createSimulation(config, outputs)),
  summarise: () => [],
};
