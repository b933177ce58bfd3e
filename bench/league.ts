// Ranks Empire entrants of known strength through the built command, with a league's default settings. Then it adds
// one more, and then calls with nothing new. Exits with 1 on a miss.
// Usage: npm run bench:league [-- --entrants N] [--handicap late|drowsy] [--games N]
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { sampleRankCorrelation } from "simple-statistics";
import { wholeNumber } from "../src/core/errors.js";
import { resolveName } from "../src/core/names.js";
import type { Standing } from "../src/evaluate/league/standings.js";
import { CLI, measureNode } from "./measured.js";

const FULL_SIZE = 100;
const LEAST_CORRELATION = 0.9;
const MOST_OF_ROUND_ROBIN = 0.1;
const STARTER = new URL("../starters/empire/policy.ts", import.meta.url);

/** For a weakness from 0 to 1, the condition under which an entrant idles in place of playing as the starter does. */
const HANDICAPS: Readonly<Record<string, (weakness: number) => string>> = {
  late: (weakness) => `steps++ < ${500 * weakness}`,
  drowsy: (weakness) => `setup.random.fraction() >= ${0.01 ** weakness}`,
};

const { values } = parseArgs({
  options: { entrants: { type: "string" }, handicap: { type: "string" }, games: { type: "string" } },
});
const count = wholeNumber("--entrants", Number(values.entrants ?? FULL_SIZE), 3, 1000);
const handicap = resolveName("handicap", values.handicap ?? "late", Object.keys(HANDICAPS));
const league = mkdtempSync(join(tmpdir(), "marchland-league-"));
process.on("exit", () => rmSync(league, { recursive: true, force: true }));
if (values.games !== undefined) writeFileSync(join(league, "league.json"), JSON.stringify({ games: values.games }));
const weaknesses = new Map<string, number>();

/** Its name is a hash, so that the order of names tells nothing of strength. */
function handIn(weakness: number): string {
  const code = `import create from "./starter.ts";
export default function handicapped(setup) {
  const starter = create(setup);
  let steps = 0;
  return { act: (observations, masks) => (${HANDICAPS[handicap](weakness)} ? masks.map(() => 0) : starter.act(observations, masks)) };
}
`;
  const name = createHash("sha256").update(code).digest("hex").slice(0, 12);
  const folder = join(league, "entrants", name);
  mkdirSync(folder, { recursive: true });
  copyFileSync(STARTER, join(folder, "starter.ts"));
  writeFileSync(join(folder, "policy.ts"), code);
  weaknesses.set(name, weakness);
  return name;
}

function call(): { played: number; standings: readonly Standing[]; time: string } {
  const { status, stdout, stderr, seconds } = measureNode([CLI, "league", "empire", league, "--json"], {});
  if (status !== 0) throw new Error(stderr);
  return { ...JSON.parse(stdout), time: `${seconds.toFixed(1)} s` };
}

function report(line: string, isMet: boolean): void {
  console.log(isMet ? line : `${line} MISSED`);
  if (!isMet) process.exitCode = 1;
}

for (let grade = 0; grade < count; grade++) handIn(grade / (count - 1));
const first = call();
const admitted = first.standings.filter(({ status }) => status === "ok");
report(`Entrants          ${admitted.length} of ${count} admitted, handicap ${handicap}`, admitted.length === count);
const correlation = sampleRankCorrelation(
  first.standings.map((_, place) => place),
  first.standings.map(({ name }) => weaknesses.get(name) as number),
);
report(`Rank correlation  ${correlation.toFixed(3)} (at least ${LEAST_CORRELATION})`, correlation >= LEAST_CORRELATION);

// A round robin plays each pair from both seats. A small league is a larger share of one, so no target holds for it.
const roundRobin = count * (count - 1);
const most = count >= FULL_SIZE ? Math.floor(roundRobin * MOST_OF_ROUND_ROBIN) : undefined;
const target = most === undefined ? `no target below ${FULL_SIZE} entrants` : `at most ${most}`;
report(
  `First call        ${first.played} episodes against a round robin's ${roundRobin} (${target}), ${first.time}`,
  most === undefined || first.played <= most,
);

// It lies midway between two grades.
const lateName = handIn((Math.floor(count / 2) - 0.5) / (count - 1));
const second = call();
const place = second.standings.findIndex(({ name }) => name === lateName);
const own = second.standings[place].episodes + 1;
report(
  `One more entrant  ${second.played} episodes, ${own} of them its own with its check, ${second.time}; ` +
    `placed ${place + 1}, and truly ${Math.floor(count / 2) + 1}`,
  second.played === own && second.standings[place].status === "ok",
);

const third = call();
const isSame = JSON.stringify(third.standings) === JSON.stringify(second.standings);
report(
  `Nothing new       ${third.played} episodes, ${isSame ? "the same" : "other"} standings, ${third.time}`,
  third.played === 0 && isSame,
);
