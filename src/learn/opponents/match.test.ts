import { expect, test } from "vitest";
import { sidesOf } from "../../core/sides.js";
import { make } from "../../runtime/env.js";
import { localPlayers } from "../testing/local-pool.js";
import { meetingsOf } from "./lineup.js";
import { playMatch } from "./match.js";

test("training leaves an episode once the learner is out, and those still in share the win", async () => {
  const env = make("empire", {
    size: "medium",
    agents: 3,
    start: { seats: [{}, { units: [{ kind: "archer", count: 30 }] }] },
  });
  const sides = sidesOf(env.game, env.config);
  const lineup = [null, { name: "hard", index: 0, chance: 1 }, { name: "noop", index: 1, chance: 1 }];
  const play = (isWhole) =>
    playMatch(env, localPlayers({ game: env.game }), { seed: 1, sides, lineup, learner: { name: "noop" }, isWhole });
  await play(false);
  expect([env.isPlaying(0), env.terminated]).toEqual([false, false]);
  expect(meetingsOf(env.simulation, sides, lineup).map(({ theirs }) => theirs)).toEqual([0.5, 0.5]);
  await play(true);
  expect(meetingsOf(env.simulation, sides, lineup)).toEqual([
    { rival: 0, own: 0, theirs: 1 },
    { rival: 1, own: 0, theirs: 0 },
  ]);
});
