// Checks that each game's text is enough to play well, and cheap enough. `reader` plays from the text alone, and its
// score, its decisions and the tokens of its prompts and rules are held against their targets. A miss exits with 1.
// Usage: npm run bench:text [-- --game empire --seeds 200 --seed 100000]
import { parseArgs } from "node:util";
import { countTokens as cl100k } from "gpt-tokenizer/encoding/cl100k_base";
import { countTokens as o200k } from "gpt-tokenizer/encoding/o200k_base";
import { z } from "zod";
import { parseInput, whole } from "../src/core/config.js";
import type { ConfigInput } from "../src/core/game.js";
import { mean } from "../src/core/lists.js";
import { Random, Stream } from "../src/core/random.js";
import { intervalOf } from "../src/evaluate/statistics/interval.js";
import * as cogsguard from "../src/games/cogsguard/text/testing/baselines.js";
import * as empire from "../src/games/empire/text/testing/random-commands.js";
import { runEpisode } from "../src/runtime/episode.js";
import type { Replay } from "../src/runtime/replay.js";
import { makeText } from "../src/runtime/text/text-env.js";

const MOST = { decisions: 150, promptTokens: 1200, ruleTokens: 2000 };

interface Case {
  readonly game: string;
  readonly name: string;
  readonly config: ConfigInput;
  /** The score that `reader` must reach, where there is a target. */
  readonly least?: number;
  /** Players without a strategy, by name. */
  readonly baselines?: Readonly<Record<string, (prompt: string, random: Random) => string>>;
}

const silence = (): string => "";

const CASES: readonly Case[] = [
  {
    game: "cogsguard",
    name: "CogsGuard",
    config: {},
    least: 0.55,
    baselines: { silence, chance: cogsguard.randomCommands, "one opening": cogsguard.fixedOpening },
  },
  {
    game: "empire",
    name: "Empire, small, against hard",
    config: { size: "small", difficulty: "hard" },
    least: 0.7,
    baselines: { silence, chance: empire.randomCommands },
  },
  { game: "empire", name: "Empire, medium, against hard", config: { size: "medium", difficulty: "hard" } },
  { game: "empire", name: "Empire, large, against hard", config: { size: "large", difficulty: "hard" } },
];

const text = { type: "string" } as const;
const options = parseInput(
  "option",
  z.strictObject({
    game: z.enum(["cogsguard", "empire"]).optional(),
    seeds: whole(1, 10_000, 200, "Seeds for each case."),
    seed: whole(0, 1_000_000_000, 100_000, "The first seed. The readers were tuned on lower ones."),
  }),
  { ...parseArgs({ options: { game: text, seeds: text, seed: text } }).values },
);
const seeds = Array.from({ length: options.seeds }, (_, at) => options.seed + at);

/** The most that any of three ways of counting gives. */
function tokensOf(words: string): number {
  return Math.max(o200k(words), cl100k(words), Math.ceil(words.length / 4));
}

function scoreText(scores: readonly number[]): string {
  const { low, high } = intervalOf(scores, [0, 1]);
  return `${mean(scores).toFixed(3)} (${low.toFixed(3)} to ${high.toFixed(3)})`;
}

function report(what: string, figure: string, target?: string, isMet = true): void {
  const verdict = target === undefined ? "" : `${target}: ${isMet ? "met" : "MISSED"}`;
  console.log(`  ${what.padEnd(24)}${figure.padEnd(26)}${verdict}`.trimEnd());
  if (!isMet) process.exitCode = 1;
}

function reportCost(what: string, amount: number, most: number): void {
  report(what, amount.toFixed(0), `at most ${most}`, amount <= most);
}

async function measureReader({ game, config, least }: Case): Promise<void> {
  const scores: number[] = [];
  const tokens: number[] = [];
  for (const seed of seeds) {
    const result = await runEpisode({ game, config, seed, policy: "reader", record: true });
    scores.push(result.score);
    for (const { prompt } of (result.replay as Replay).exchanges ?? []) tokens.push(tokensOf(prompt));
  }
  if (least === undefined) report("Score of reader", scoreText(scores));
  else report("Score of reader", scoreText(scores), `at least ${least}`, mean(scores) >= least);
  reportCost("Decisions a game", tokens.length / seeds.length, MOST.decisions);
  reportCost("Tokens a prompt", mean(tokens), MOST.promptTokens);
  reportCost("Tokens of the rules", tokensOf(makeText(game, config).rules), MOST.ruleTokens);
}

async function measureBaseline(
  name: string,
  { game, config }: Case,
  answer: (prompt: string) => string,
): Promise<void> {
  const env = makeText(game, config);
  const scores: number[] = [];
  let decisions = 0;
  for (const seed of seeds) {
    env.reset(seed);
    for (; !env.terminated && !env.truncated; decisions++) await env.step(answer(env.observation));
    scores.push(env.score());
  }
  report(`Score of ${name}`, scoreText(scores));
  reportCost("  its decisions a game", decisions / seeds.length, MOST.decisions);
}

for (const each of CASES.filter(({ game }) => (options.game ?? game) === game)) {
  console.log(`${each.name}, on seeds ${seeds[0]} to ${seeds.at(-1)}`);
  await measureReader(each);
  const random = new Random().seed(options.seed, Stream.Training);
  for (const [name, answer] of Object.entries(each.baselines ?? {})) {
    await measureBaseline(name, each, (prompt) => answer(prompt, random));
  }
}
