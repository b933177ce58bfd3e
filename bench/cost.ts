// What a game takes from a model under the defaults of `llm`: `npm run bench:cost`.
// A stand-in server gives `reader`'s answers, and counts the tokens of all that each call holds.
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { mean, sum } from "../src/core/lists.js";
import { GAMES } from "../src/games/registry.js";
import { type Seen, says, startStandIn } from "../src/node/llm/testing/stand-in.js";
import { runEpisode } from "../src/node/policies/policy-loader.js";

const SEEDS = [0, 1, 2, 3, 4];

function tokensOf({ body }: Seen): number {
  const texts = [JSON.stringify(body.tools), ...body.messages.map(({ content }) => content ?? "")];
  return sum(texts.map((text) => countTokens(text)));
}

/** The tokens of each call of one game. */
async function callsOf(game: string, seed: number): Promise<number[]> {
  const { replay } = await runEpisode({ game, seed, policy: "reader", record: true });
  const server = await startStandIn((_, index) => says(replay?.exchanges?.[index].text || "wait"));
  process.env.OPENAI_BASE_URL = server.url;
  await runEpisode({ game, seed, policy: "llm?model=reader&cache=off" }).finally(server.close);
  return server.requests.map(tokensOf);
}

delete process.env.OPENAI_API_KEY;
for (const { name } of GAMES) {
  const games: number[][] = [];
  for (const seed of SEEDS) games.push(await callsOf(name, seed));
  const [calls, tokens] = [mean(games.map(({ length }) => length)), mean(games.map(sum))].map(Math.round);
  console.log(
    `${name}: ${calls} calls and ${tokens} tokens in a game, and at most ${Math.max(...games.flat())} a call`,
  );
}
