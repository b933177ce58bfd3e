// Players of graded strength, and a way to play a league's episodes with them in this thread.
import { sampleMask } from "../../src/core/basic-policies.js";
import type { ConfigInput, Game } from "../../src/core/game.js";
import { avalanche } from "../../src/core/hash.js";
import type { PolicyDefinition } from "../../src/core/policy.js";
import { leagueConfig, scoresOf } from "../../src/evaluate/league/tasks.js";
import type { Play } from "../../src/evaluate/league/testing/seasons.js";
import { groupsFor } from "../../src/evaluate/seating.js";
import { worldOf } from "../../src/games/empire/state/world.js";
import { Act } from "../../src/games/empire/vocabulary.js";
import { make } from "../../src/runtime/env.js";
import { Episode } from "../../src/runtime/episode.js";
import { resolveLineup } from "../../src/runtime/policy-spec.js";

const WISHES = [
  ...[Act.SpawnSoldier, Act.SpawnWorker, Act.BuildBarracks, Act.MoveUnitsAggressive],
  ...[Act.BuildGranary, Act.BuildCivic, Act.SpawnSettler],
];

/** Plays as Empire's starter does. It reads two numbers from the state, which is quicker than decoding them. */
const starter: PolicyDefinition = {
  name: "starter",
  about: "",
  readsState: true,
  create({ state, agents }) {
    const { seats } = worldOf(state);
    function choose(mask: Uint8Array, at: number): number {
      const isSaving = seats[agents[at]].tiles >= 10 && seats[agents[at]].settlementCount < 4;
      if (mask[Act.ExpandTerritory] && !isSaving) return Act.ExpandTerritory;
      return WISHES.find((wish) => mask[wish]) ?? Act.Idle;
    }
    return { act: (_observations, masks) => masks.map(choose) };
  },
};

/** Whether a handicap of a level from 0 to 99 takes away a step. `luck` is uniform from 0 to 1. */
export const HANDICAPS: Readonly<Record<string, (level: number, step: number, luck: number) => boolean>> = {
  idle: (level, _step, luck) => luck < level / 100,
  late: (level, step) => step < 3 * level,
  stop: (level, step) => step >= 4 * (100 - level),
  slip: (level, _step, luck) => luck < level / 100,
};

/** `POLICY`, or `POLICY:HANDICAP:LEVEL`. In a step that it loses it does nothing, or with `slip` acts at random. */
function policyOf(game: Game, player: string): PolicyDefinition {
  const [name, handicap, level] = player.split(":");
  const base = name === "starter" ? starter : resolveLineup(game, 1, name)[0];
  if (handicap === undefined) return base;
  return {
    ...base,
    ignoresObservations: base.ignoresObservations && handicap !== "slip",
    create(setup) {
      const policy = base.create(setup);
      let step = 0;
      return {
        act(observations, masks) {
          if (!HANDICAPS[handicap](Number(level), step++, setup.random.fraction())) {
            return policy.act(observations, masks);
          }
          return masks.map((mask) => (handicap === "slip" ? sampleMask(mask, setup.random) : 0));
        },
      };
    },
  };
}

export function realPlay(game: Game, config: ConfigInput, secret: number): Play {
  const env = make(game, leagueConfig(game, config));
  return (task) => {
    const { players, seats, sides, draw = -1 } = task;
    const policies = new Map(players.map((player) => [player, policyOf(game, player)]));
    const groups = groupsFor({ specs: players, seats, sides }, ({ spec, size }) =>
      Array(size).fill(policies.get(spec)),
    );
    const episode = new Episode(env, { groups, seed: avalanche(avalanche(secret) + draw) >>> 1, isPrivate: true });
    while (!episode.done) episode.step();
    return { scores: scoresOf(task, episode.result()), steps: env.tick };
  };
}
