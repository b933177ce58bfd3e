// Plays every suite's baselines by the command, and writes their scores: `npm run baselines [-- GAME [SPEC...]]`.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { type BaselineScores, type Suite, toMillionths, versionedName } from "../src/core/suite.js";
import type { Evaluation } from "../src/evaluate/results.js";
import { GAMES } from "../src/games/registry.js";
import { findSuite } from "../src/games/suites.js";

const [onlyGame, ...onlySpecs] = process.argv.slice(2);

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

for (const game of GAMES.filter(({ name }) => onlyGame === undefined || name === onlyGame)) {
  const suite = findSuite(game, "all") as Suite;
  const scores = { ...(await suite.baselines?.load()) };
  for (const { spec } of suite.baselines?.policies ?? []) {
    if (onlySpecs.length > 0 && !onlySpecs.includes(spec)) continue;
    scores[spec] = play(game.name, suite, spec);
    // A case a line.
    const text = JSON.stringify(scores, null, 2).replace(/\[[^\]]*\]/g, (list) => list.replace(/\s/g, ""));
    writeFileSync(`src/games/${game.name}/suites/baselines-v${suite.version}.json`, `${text}\n`);
  }
}
