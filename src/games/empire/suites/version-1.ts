// Papers cite these, so nothing that they play may change. See "Changing a suite" in docs/reference/suites.md.
import { type Suite, type SuiteCase, suiteSeeds } from "../../../core/suite.js";

const SIZES = [
  { size: "small", rivals: 1 },
  { size: "medium", rivals: 2 },
  { size: "large", rivals: 3 },
];

const CPU_CASES = ["easy", "medium", "hard", "expert"].map((difficulty, row) => ({
  difficulty,
  cases: SIZES.map(
    ({ size, rivals }, column): SuiteCase => ({
      name: `${difficulty}-${size}`,
      about: `Against ${rivals} of the ${difficulty} CPU, on a ${size} map`,
      config: { size, difficulty },
      seeds: suiteSeeds(row * SIZES.length + column, 40),
    }),
  ),
}));

const MARSHAL_CASES = SIZES.map(
  ({ size, rivals }, column): SuiteCase => ({
    name: `marshal-${size}`,
    about: `Against ${rivals} of the marshal, on a ${size} map`,
    config: { size, agents: rivals + 1 },
    others: { spec: "marshal", count: rivals },
    seeds: suiteSeeds(12 + column, 20),
  }),
);

function suite(name: string, about: string, cases: readonly SuiteCase[]): Suite {
  return { name, version: 1, about, cases };
}

const CPUS = CPU_CASES.flatMap(({ cases }) => cases);

export const VERSION_1: readonly Suite[] = [
  suite("standard", "Each of the four CPUs, on each size of map.", CPUS),
  ...CPU_CASES.map(({ difficulty, cases }) => suite(difficulty, `The ${difficulty} CPU, on each size.`, cases)),
  suite("marshal", "The marshal, on each size.", MARSHAL_CASES),
  suite("all", "Each CPU and the marshal, on each size, for a paper's whole table.", [...CPUS, ...MARSHAL_CASES]),
];
