// The page's sessions, driven without a browser.
import fc from "fast-check";
import { expect, it } from "vitest";
import { repeatableAfter } from "./branching.js";
import { lastHash, record, takeOver, watch } from "./testing/sessions.js";

const STEPS = 240;
const GAMES = [
  {
    game: "cogsguard",
    specs: [
      "marshal",
      "marshal?miners=1",
      "smart",
      "generalist",
      "random",
      "noop",
      "random?control=skills",
      "trained",
      "cogs.json",
    ],
    configs: [2, 3, 5].map((agents) => ({ agents, maxSteps: STEPS })),
  },
  {
    game: "empire",
    specs: [
      "easy",
      "hard",
      "expert",
      "marshal?budget=2",
      "random",
      "random?control=skills",
      "trained",
      "neat.json",
      "ppo.json",
    ],
    configs: [
      { agents: 1, maxSteps: STEPS },
      { agents: 2, maxSteps: STEPS },
      { size: "medium", agents: 3, maxSteps: STEPS },
    ],
  },
];

it.each(GAMES)("taking over $game with no change changes nothing, for any lineup, branch and tick", async (each) => {
  const spec = fc.constantFrom(...each.specs);
  const tick = fc.oneof(fc.constantFrom(0, 1, 100), fc.nat(STEPS - 1));
  const cases = fc.record({
    config: fc.constantFrom(...each.configs),
    seed: fc.nat(2 ** 31),
    // Few specs, so that agents often share one.
    specs: fc.array(spec, { minLength: 1, maxLength: 3 }),
    areApart: fc.boolean(),
    handovers: fc.array(fc.record({ tick, agent: fc.nat(), spec, isSaved: fc.boolean() }), { maxLength: 3 }),
    tick,
  });
  const property = fc.asyncProperty(cases, async ({ config, seed, specs, areApart, handovers, tick }) => {
    const lineup = Array.from({ length: config.agents }, (_, agent) => specs[agent % specs.length]);
    let session = await watch(await record(each.game, config, seed, lineup, areApart));
    const within = (wanted) => Math.min(wanted, session.timeline.length - 1);
    for (const { tick, agent, spec, isSaved } of handovers) {
      session = await takeOver(session, within(tick), { [agent % config.agents]: spec });
      if (isSaved) session = await watch(session.toReplay());
    }
    const later = repeatableAfter(session.timeline.lineups, within(tick));
    const branch = await takeOver(session, within(tick), {}, { later });
    expect([branch.failure, branch.lapses]).toEqual([undefined, []]);
    expect(lastHash(branch)).toBe(lastHash(session));
    expect(branch.timeline.events).toEqual(session.timeline.events);
    expect(branch.timeline.lineups).toEqual(session.timeline.lineups);
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});
