// Papers cite these, so nothing that they play may change. See "Changing a suite" in docs/reference/suites.md.
import { type Suite, type SuiteCase, suiteSeeds } from "../../../core/suite.js";

const STANDARD: SuiteCase[] = [
  { name: "standard", about: "The default game: 10 agents for 1,000 steps", config: {}, seeds: suiteSeeds(0, 100) },
];

const HARD_CLIPS: SuiteCase[] = [
  { name: "hard-clips", about: "Hard Clips", config: { clips: { level: "hard" } }, seeds: suiteSeeds(1, 40) },
];

const LONG_GAMES: SuiteCase[] = [
  { name: "long-game", about: "3,000 steps", config: { maxSteps: 3000 }, seeds: suiteSeeds(2, 20) },
];

const SMALL_TEAMS: SuiteCase[] = [
  { name: "1-agent", about: "One agent alone", config: { agents: 1 }, seeds: suiteSeeds(3, 20) },
  { name: "2-agents", about: "A team of two", config: { agents: 2 }, seeds: suiteSeeds(4, 20) },
  { name: "4-agents", about: "A team of four", config: { agents: 4 }, seeds: suiteSeeds(5, 20) },
];

function mapCase(name: string, width: number, height: number, block: number): SuiteCase {
  const about = `A map of ${width} x ${height} cells`;
  return { name, about, config: { generator: { width, height } }, seeds: suiteSeeds(block, 20) };
}

const UNUSUAL_MAPS = [
  mapCase("tiny-map", 40, 40, 6),
  mapCase("narrow-map", 160, 32, 7),
  mapCase("huge-map", 128, 128, 8),
];

function besideCase(spec: string, count: number, block: number): SuiteCase {
  const about = `${10 - count} agents beside ${count} of ${spec}`;
  return { name: `beside-${spec}`, about, config: {}, others: { spec, count }, seeds: suiteSeeds(block, 20) };
}

const STRANGERS = [besideCase("smart", 5, 9), besideCase("marshal", 5, 10), besideCase("random", 5, 11)];

const BASELINES: Suite["baselines"] = {
  policies: [
    { spec: "random", about: "The floor" },
    { spec: "smart", about: "Scripted, with the roles of the original's teams" },
    { spec: "marshal", about: "Scripted, and tuned" },
    { spec: "trained", about: "Learned by PPO, with hand-written skills and inputs, and shaped rewards" },
  ],
  load: async () => (await import("./baselines-v1.json", { with: { type: "json" } })).default,
};

function suite(name: string, about: string, cases: readonly SuiteCase[]): Suite {
  return { name, version: 1, about, cases, baselines: BASELINES };
}

const PARTS = [
  suite("standard", "The default game.", STANDARD),
  suite("hard-clips", "The default game against hard Clips.", HARD_CLIPS),
  suite("long-games", "Games of three times the usual length.", LONG_GAMES),
  suite("small-teams", "Teams of one, two and four.", SMALL_TEAMS),
  suite("unusual-maps", "A tiny, a narrow and a huge map.", UNUSUAL_MAPS),
  suite("strangers", "Half a team, beside three kinds of teammate that it shares no memory with.", STRANGERS),
];

export const VERSION_1: readonly Suite[] = [
  ...PARTS,
  suite(
    "all",
    "Every case of the suites above, for a paper's whole table.",
    PARTS.flatMap(({ cases }) => cases),
  ),
];
