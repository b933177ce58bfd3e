import { expect, it } from "vitest";
import { OPENING } from "../../src/games/empire/policies/marshal/tuning.js";
import { statsOf } from "../../src/games/empire/stats/stats.js";
import { runEpisode } from "../../src/runtime/episode.js";
import { basePlayer, Games } from "./games.js";

it.each([0, 1])(
  "plays the very game that an env does, with the opening as marshal?budget=0 (seed %i)",
  async (seed) => {
    const games = new Games({});
    games.play(basePlayer(OPENING), basePlayer(OPENING), seed, 0);
    const { stats } = await runEpisode({ game: "empire", config: { agents: 2 }, seed, policy: "marshal?budget=0" });
    const outline = ({ ending, seats }) => [
      ending,
      seats.map(({ score, actions, raised }) => [score, actions, raised]),
    ];
    expect(outline(statsOf(games.world))).toEqual(outline(stats));
  },
);
