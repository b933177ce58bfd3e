import { expect, it } from "vitest";
import { makeBatch } from "./batch.js";
import { make } from "./env.js";
import { playRandomly } from "./testing/random-play.js";
import { STROLL, WALK } from "./testing/walk-game.js";

/** What the terms added to each agent's rewards over an episode, with a restore halfway. */
function paidBy(game, config, rewardTerms) {
  const [plain, env, batch] = [
    make(game, config),
    make(game, config, { rewardTerms }),
    makeBatch(game, config, 1, { rewardTerms }),
  ];
  const [before, halfway] = [plain.stats(), make(game, config, { rewardTerms })];
  const paid = Array.from(env.rewards, () => 0);
  const actions = playRandomly(make(game, config), 3, 200);
  for (const [step, each] of actions.entries()) {
    if (step === 100) halfway.restore(env.snapshot());
    for (const one of [plain, env, batch, ...(step >= 100 ? [halfway] : [])]) one.step(each);
    for (const agent of paid.keys()) paid[agent] += env.rewards[agent] - plain.rewards[agent];
    expect([batch.rewards, (step >= 100 ? halfway : env).rewards]).toEqual([env.rewards, env.rewards]);
  }
  expect(env.hash()).toBe(plain.hash());
  return { paid, before, after: plain.stats() };
}

it.each([[[]], [["no_objective"]], [["credit"]]])(
  "pays for an agent's own stats and for shared ones, beside %j",
  (rewards) => {
    const terms = { "agents.action.move.failed": -0.5, "agents.0.action.move.success": 1, "clips.aligned.junction": 3 };
    const { paid, after } = paidBy("cogsguard", { agents: 3, rewards }, terms);
    const shared = after.agents[0]["action.move.success"] + 3 * after.clips["aligned.junction"];
    expect(after.clips["aligned.junction"]).toBeGreaterThan(0);
    for (const [agent, own] of after.agents.entries())
      expect(paid[agent]).toBeCloseTo(shared - own["action.move.failed"] / 2, 2);
  },
);

it("takes an Empire agent's own entry from its seat", () => {
  const terms = { "seats.invalid_actions": 1, "seats.stocks.wood": 0.25, "seats.techs": 10 };
  const { paid, before, after } = paidBy("empire", { seats: ["easy", "agent"] }, terms);
  const worth = ({ seats: [, own] }) => own.invalidActions + own.stocks.wood / 4 + 10 * own.techs.length;
  expect(after.seats[1].invalidActions).toBeGreaterThan(after.seats[0].invalidActions);
  expect(paid[0]).toBeCloseTo(worth(after) - worth(before), 2);
});

it("discounts them tick by tick within a skill, in any game", () => {
  const env = make(WALK, {}, { control: "skills", discount: 0.5, rewardTerms: { places: 2 } });
  env.step([STROLL, STROLL]);
  expect([...env.rewards]).toEqual([3 * 1.75, 3 * 1.75]);
});

it("pays an agent up to the tick in which it goes out, and nothing after", () => {
  const env = make(WALK, { goal: 2 }, { rewardTerms: { "places.0": 10, "places.1": 100 } });
  const paid = [0, 0, 1].map((action) => {
    env.step([1, action]);
    return [...env.rewards].join();
  });
  expect(paid).toEqual(["11,10", "11,10", "0,101"]);
});

it("refuses an unknown stat, and one that is no number", () => {
  expect(() => make("cogsguard", {}, { rewardTerms: { "agents.heart.gaind": 1 } })).toThrow(
    'mean "agents.heart.gained"?',
  );
  expect(() => make("empire", {}, { rewardTerms: { "seats.player": 1 } })).toThrow('Unknown stat "seats.player"');
  expect(() => make("empire", {}, { rewardTerms: { "seats.tiles": Number.NaN } })).toThrow("must be a number");
});
