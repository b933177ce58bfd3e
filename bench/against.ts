// Compares this build's speed with another's, such as a release's. Exits with 1 if a case is over 5% slower.
// Usage: npm run bench:against -- PATH/dist [WORD]
import { median } from "../src/runtime/throughput.js";
import { CASES, serverOf } from "./builds/cases.js";
import { inTurns } from "./builds/turns.js";

const MOST_RATIO = 1.05;
/** Each process compiles the code a little differently, so there are several pairs. */
const PAIRS = 5;
const ROUNDS = 12;
const WARM_ROUNDS = 4;

const [other, word = ""] = process.argv.slice(2);
if (other === undefined) throw new Error("Give the dist folder of the build to compare with.");
for (const name of Object.keys(CASES).filter((each) => each.includes(word))) {
  const servers = [other, "dist"].map((dist) => serverOf(dist, name, "processor"));
  const ratios: number[] = [];
  for (let pair = 0; pair < PAIRS; pair++) {
    ratios.push(median((await inTurns(servers, ROUNDS, WARM_ROUNDS)).map(([theirs, ours]) => ours / theirs)));
  }
  const [ratio, least, most] = [median(ratios), Math.min(...ratios), Math.max(...ratios)].map((each) =>
    each.toFixed(2),
  );
  console.log(`${name.padEnd(28)} ${ratio} times the other's time (${least} to ${most})`);
  if (median(ratios) > MOST_RATIO) process.exitCode = 1;
}
