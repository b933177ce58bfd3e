// Papers cite these, so nothing that they play may change. See "Changing a suite" in docs/reference/suites.md.
import { type Suite, type SuiteCase, suiteSeeds } from "../../../core/suite.js";
import { counted } from "../../../core/words.js";

/** Small games are the quickest, so they get the most seeds. */
const SIZES = [
  { size: "small", rivals: 1, seeds: 40 },
  { size: "medium", rivals: 2, seeds: 20 },
  { size: "large", rivals: 3, seeds: 20 },
];

const CPUS = ["easy", "medium", "hard", "expert"].map((difficulty, row) => ({
  difficulty,
  cases: SIZES.map(
    ({ size, rivals, seeds }, column): SuiteCase => ({
      name: `${difficulty}-${size}`,
      about: `A ${size} map, against ${counted(rivals, `${difficulty} CPU`)}`,
      config: { size, difficulty },
      seeds: suiteSeeds(row * SIZES.length + column, seeds),
    }),
  ),
}));
const CPU_CASES = CPUS.flatMap(({ cases }) => cases);

/** One marshal only, since its look-ahead takes far longer than the rest of a game. */
const MARSHAL_CASES = SIZES.map(
  ({ size, rivals, seeds }, column): SuiteCase => ({
    name: `marshal-${size}`,
    about: `A ${size} map, against the marshal${rivals > 1 ? ` and ${counted(rivals - 1, "hard CPU")}` : ""}`,
    config: { size, agents: 2, difficulty: "hard" },
    others: { spec: "marshal", count: 1 },
    seeds: suiteSeeds(CPU_CASES.length + column, seeds),
  }),
);

const BASELINES: Suite["baselines"] = {
  policies: [
    { spec: "random", about: "The floor" },
    { spec: "hard", about: "Scripted" },
    { spec: "expert", about: "Scripted, and tuned" },
    { spec: "marshal", about: "Scripted, with a look-ahead" },
    {
      spec: "trained",
      about:
        "Learned by PPO, with hand-written skills and inputs, and shaped rewards, against itself, hard and the marshal's base strategy",
    },
  ],
  load: async () => (await import("./baselines-v1.json", { with: { type: "json" } })).default,
};

function suite(name: string, about: string, cases: readonly SuiteCase[]): Suite {
  return { name, version: 1, about, cases, baselines: BASELINES };
}

export const VERSION_1: readonly Suite[] = [
  {
    ...suite("standard", "Each CPU and the marshal, on each size of map.", [...CPU_CASES, ...MARSHAL_CASES]),
    alias: "all",
  },
  suite("cpus", "Each of the four CPUs, on each size.", CPU_CASES),
  ...CPUS.map(({ difficulty, cases }) => suite(difficulty, `The ${difficulty} CPU, on each size.`, cases)),
  suite("marshal", "The marshal, on each size.", MARSHAL_CASES),
];
