import { z } from "zod";
import { BASIC_POLICIES } from "../../core/basic-policies.js";
import { commonKeys, parseInput, whole } from "../../core/config.js";
import type { Arena, Game, Simulation } from "../../core/game.js";
import type { PolicyDefinition } from "../../core/policy.js";

const enum Move {
  Wait,
  Left,
  Right,
  /** Ends the episode with a win, but the mask never allows it. */
  Cheat,
}

const schema = z.strictObject({ ...commonKeys(8), reach: whole(1, 20, 4, "The steps from the middle to each end.") });
type CorridorConfig = z.output<typeof schema>;

const guide: PolicyDefinition<CorridorConfig> = {
  name: "guide",
  about: "Follows the sign.",
  create: () => ({ act: ([[, sign]]) => [sign > 0 ? Move.Right : Move.Left] }),
};

function createArena({ reach, maxSteps }: CorridorConfig): Arena {
  const state = new Int32Array(3);
  const observations = new Float32Array(3);
  const rewards = new Float32Array(1);
  const [TICK, PLACE, SIGN] = [0, 1, 2];
  const hasWon = (): boolean => state[PLACE] === state[SIGN] * reach;
  const simulation: Simulation = {
    state,
    get tick() {
      return state[TICK];
    },
    get over() {
      return state[TICK] >= maxSteps || Math.abs(state[PLACE]) === reach;
    },
    reset: (seed) => state.set([0, 0, seed % 2 === 0 ? 1 : -1]),
    step({ ids: [move] }) {
      if (move === Move.Cheat) throw new Error("A masked action was played.");
      state[TICK]++;
      state[PLACE] += Number(move === Move.Right) - Number(move === Move.Left);
      rewards[0] = Number(hasWon());
    },
    observe: () => observations.set([state[PLACE] / reach, state[SIGN], state[TICK] / maxSteps]),
    refresh() {},
    digest: (hasher) => hasher.add(state),
    isPlaying: () => true,
    score: () => Number(hasWon()),
    stats: () => ({ place: state[PLACE] }),
    render: () => state.join(" "),
    violations: () => [],
    mapText: () => ".",
  };
  return { simulations: [simulation], observations, masks: Uint8Array.of(1, 1, 1, 0), rewards };
}

/** One agent starts in the middle of a corridor, and a sign says at which end the prize lies. */
export const CORRIDOR: Game<CorridorConfig> = {
  name: "corridor",
  title: "Corridor",
  summary: "Walk to the end that the sign points to.",
  rulesVersion: 1,
  schema,
  presets: { standard: {} },
  policies: [...BASIC_POLICIES, guide],
  defaultPolicy: "guide",
  benchActionCount: Move.Cheat,
  resolveConfig: (input) => parseInput("config", schema, input ?? {}),
  shape: () => ({
    agentCount: 1,
    actions: ["wait", "left", "right", "cheat"],
    allowsUnknownActions: false,
    observation: {
      type: "float32",
      size: 3,
      parts: ["place", "sign", "time"].map((name, offset) => ({ name, offset, shape: [1], about: name })),
    },
  }),
  createArena,
  summarise: () => [],
};
