import { expect, it } from "vitest";
import { make } from "../../runtime/env.js";
import { Episode } from "../../runtime/episode.js";
import { talker } from "../../runtime/testing/talkers.js";
import { Journal } from "./journal.js";

it("gives back the prompts, answers and usage of an episode that never ended", async () => {
  const config = { maxSteps: 400 };
  const env = make("empire", config);
  const policy = talker("model", (turn) => ({ text: turn % 2 === 0 ? "dance\né" : "wait" }));
  const episode = new Episode(env, { policy, seed: 2, record: true });
  const roster = { policies: ["model"], groups: [[0]], readsState: false };
  const journal = Journal.create(env.game, [config]);
  journal.begin(roster);
  while (env.tick < 300) {
    await episode.step();
    journal.addExchanges(episode.takeExchanges());
    journal.record(env, episode.noteChanges);
  }
  const recovered = journal.recover(make("empire", config), 2, roster);
  expect(recovered.usage[0].decisions).toBeGreaterThan(1);
  expect(recovered).toEqual(episode.result());
});
