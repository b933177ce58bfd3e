// A link plays the game that the command line and the library play. config_test.py adds Python.
import fc from "fast-check";
import { expect, it } from "vitest";
import { readLayers } from "../src/cli/config-options.js";
import { linkFor } from "../src/cli/play-link.js";
import { layeredConfig } from "../src/core/config-layers.js";
import { findGame } from "../src/games/registry.js";
import { scratch } from "../src/node/testing/scratch.js";
import { runEpisode } from "../src/runtime/episode.js";
import { configCases, outcomeOf, SEED } from "./testing/config-cases.js";
import { formatAddress, linkOf, openLink, parseAddress, unusedSettings } from "./testing/links.js";

const files = scratch();

it("gives one config and one hash for the same layers, in a link, the options, the library and `play`", () => {
  let played = 0;
  const agree = ({ game, preset, settings, layers }) => {
    const options = { config: files.write("preset.json", JSON.stringify(layers[0])), set: settings };
    const fromOptions = () => layeredConfig(findGame(game), readLayers(options));
    const expected = outcomeOf(game, () => layers);
    expect(outcomeOf(game, fromOptions)).toEqual(expected);
    expect(outcomeOf(game, () => openLink(linkOf(game, preset, settings)).config)).toEqual(expected);
    expect(outcomeOf(game, () => openLink(linkFor(findGame(game), fromOptions())).config)).toEqual(expected);
    if (expected !== null) played++;
  };
  fc.assert(fc.property(configCases, agree), { seed: 1, numRuns: 100 });
  expect(played).toBeGreaterThan(70);
});

it.each([
  ["preset=classic&set=clips.level=hard", 0.492],
  ["set=clips=hard&set=clips.seeds=1", 0.408],
  ["set=clips.reach=5&set=clips=hard", 0.727],
])("scores %s as `run` always has", async (keys, score) => {
  const { game, config, lineup } = openLink(`game=cogsguard&${keys}`);
  expect((await runEpisode({ game, config, seed: SEED, policy: lineup })).score).toBeCloseTo(score, 3);
});

it.each([
  "marshal*8+noop*2",
  "marshal*8%2Bnoop*2",
  "marshal*8,noop*2",
  "marshal*8+%2B+noop*2",
  "+marshal+*+8+,+noop",
  "marshal+marshal*7+noop",
])("takes the team %s, and writes it back", (team) => {
  const link = `game=cogsguard&players=${team}`;
  const { choices } = parseAddress(link);
  const lineup = [...Array(8).fill("marshal"), "noop", "noop"];
  expect([openLink(link).lineup, openLink(formatAddress(choices, true)).lineup]).toEqual([lineup, lineup]);
});

it("keeps a member's parameters, and a CPU's name as the policy of an agent", () => {
  expect(openLink("game=cogsguard&set=agents=2&players=smart?miner=1+noop").lineup).toEqual(["smart?miner=1", "noop"]);
  expect(openLink("game=empire&set=agents=2&players=hard+easy").lineup).toEqual(["hard", "easy"]);
});

const SOUND = "game=empire&preset=medium&seed=7&players=person,hard,easy&set=maxSteps=900";

it.each([
  ["sed=3", 'Unknown key "sed"'],
  ["seed=8", '"seed" twice'],
  ["set=nonsense=1", '"nonsense"'],
  ["set=maxSteps", "key=value"],
  ["set=difficulty=brutal", '"brutal"'],
  ["set=agents=4", '"agents" is 4'],
  ["map=!!!", "map is damaged"],
  ["file=best.json", "digest"],
  ["start=maybe", '"maybe"'],
])("reports %s in a link, and keeps every other choice", (bad, message) => {
  const { choices, faults } = parseAddress(`${SOUND}&${bad}`);
  expect(faults).toEqual([expect.stringContaining(message)]);
  expect(choices).toEqual(parseAddress(SOUND).choices);
});

it("keeps the rest of a link whose own preset, seed or players are at fault", () => {
  const { choices, faults } = parseAddress(
    "game=empire&preset=vast&seed=x&set=a=1&set=b=2&set=maxSteps=9&players=hard,easy,easy",
  );
  expect(faults).toHaveLength(5);
  expect(formatAddress(choices, false)).toBe("game=empire&seed=0&players=hard,easy&set=maxSteps=9");
});

it.each([
  ["game=cogsguard&set=clips=off&set=clips.reach=5", '"clips.reach" has no effect, since the Clips are off'],
  ["game=empire&players=person,hard&set=difficulty=medium", '"difficulty" has no effect, since "seats" says who plays'],
  ["game=empire&players=person,hard&set=max_steps=9&set=difficulty=hard", undefined],
  ["game=empire&set=difficulty=medium", undefined],
  ["game=cogsguard&preset=classic&set=clips.reach=5", undefined],
])("says which setting of %s has no effect", (link, words) => {
  const { choices, faults } = parseAddress(link);
  expect([...faults, ...unusedSettings(choices)]).toEqual(words ? [`The key ${words}.`] : []);
});
