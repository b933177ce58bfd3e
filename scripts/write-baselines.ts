// Plays the suites' baselines by the command, and writes their scores and the docs' tables.
// `npm run baselines -- GAME SPEC...` plays only some, and `npm run baselines -- --tables` none.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { resolveName } from "../src/core/names.js";
import { type BaselineScores, type Suite, toMillionths, versionedName } from "../src/core/suite.js";
import type { Evaluation } from "../src/evaluate/results.js";
import { findGame, GAMES } from "../src/games/registry.js";
import { findSuite } from "../src/games/suites.js";
import { SUITES_PAGE, withTables } from "./baseline-tables.js";

const { values, positionals } = parseArgs({ options: { tables: { type: "boolean" } }, allowPositionals: true });
const [onlyGame, ...onlySpecs] = positionals;

/** A failed episode makes the command fail, and so this too. */
function play(game: string, suite: Suite, spec: string): BaselineScores[string] {
  const command = ["eval", game, "--suite", versionedName(suite), "--policy", spec, "--workers", "1", "--json"];
  console.log(`marchland ${command.join(" ")}`);
  const output = execFileSync(process.execPath, ["dist/cli/main.js", ...command], { encoding: "utf8", maxBuffer: 1e8 });
  const { episodes }: Evaluation = JSON.parse(output);
  const scores = new Map(episodes.map(({ seed, score }) => [seed, toMillionths(score)]));
  return Object.fromEntries(
    suite.cases.map(({ name, seeds }) => [name, seeds.map((seed) => scores.get(seed) as number)]),
  );
}

for (const game of onlyGame === undefined ? GAMES : [findGame(onlyGame)]) {
  const suite = findSuite(game, "all") as Suite;
  const scores = { ...(await suite.baselines?.load()) };
  const specs = suite.baselines?.policies.map(({ spec }) => spec) ?? [];
  const chosen = onlySpecs.length > 0 ? onlySpecs.map((spec) => resolveName("baseline", spec, specs)) : specs;
  for (const spec of values.tables ? [] : chosen) {
    scores[spec] = play(game.name, suite, spec);
    // A case a line.
    const text = JSON.stringify(scores, null, 2).replace(/\[[^\]]*\]/g, (list) => list.replace(/\s/g, ""));
    writeFileSync(`src/games/${game.name}/suites/baselines-v${suite.version}.json`, `${text}\n`);
  }
  writeFileSync(SUITES_PAGE, withTables(readFileSync(SUITES_PAGE, "utf8"), game, scores));
}
