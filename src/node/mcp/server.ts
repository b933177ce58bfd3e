// The four tools, on the official SDK.
import { type CallToolResult, McpServer } from "@modelcontextprotocol/server";
import { oneAtATime } from "../../core/jobs.js";
import { GAMES } from "../../games/registry.js";
import type { Games } from "./games.js";
import {
  ACT_ARGUMENTS,
  newGameArguments,
  OBSERVE_ARGUMENTS,
  SAVE_ARGUMENTS,
  SAVED,
  type Saved,
  TURN,
  type Turn,
} from "./schemas.js";

const HOW_TO_PLAY =
  "Call new_game and read its rules. Then call act with each turn's commands until done is true, and last save_replay.";

function aboutNewGame(policies: readonly string[]): string {
  return [
    "Starts a game, and gives its rules, its commands and your first observation. It ends any game in play.",
    HOW_TO_PLAY,
    ...GAMES.map(
      (game) => `${game.name}: ${game.summary} Policies: ${game.policies.map(({ name }) => name).join(", ")}.`,
    ),
    ...(policies.length > 0 ? [`The user's own policies: ${policies.join(", ")}`] : []),
  ].join("\n");
}

function resultOf(facts: Turn | Saved, paragraphs: readonly (string | undefined)[]): CallToolResult {
  const text = [...facts.warnings.map((warning) => `Warning: ${warning}`), ...paragraphs].filter(Boolean).join("\n\n");
  return { content: [{ type: "text", text }], structuredContent: facts };
}

function turnResult(turn: Turn): CallToolResult {
  const end = turn.done ? `The final hash is ${turn.hash}. Call save_replay to keep this game.` : undefined;
  return resultOf(turn, [turn.rules, turn.observation, end]);
}

function savedResult(saved: Saved): CallToolResult {
  const { game, seed, tick, done, path, score, hash } = saved;
  const what = `${done ? "the" : "the unfinished"} game of ${game} (seed ${seed}, ${tick} ticks)`;
  return resultOf(saved, [`Saved ${what} as ${path}. Its score is ${score.toFixed(3)}, and its hash ${hash}.`]);
}

/** `policies` are the user's own specs. The SDK turns what a tool throws into a tool error. */
export function createServer(version: string, games: Games, policies: readonly string[]): McpServer {
  const server = new McpServer({ name: "marchland", version }, { instructions: HOW_TO_PLAY });
  // A client may send several calls at once, and they all work on one game.
  const inTurn = oneAtATime((call: () => CallToolResult | Promise<CallToolResult>) => call());

  server.registerTool(
    "new_game",
    {
      description: aboutNewGame(policies),
      inputSchema: newGameArguments(),
      outputSchema: TURN,
      annotations: { destructiveHint: false, openWorldHint: false },
    },
    (given) => inTurn(async () => turnResult(await games.start(given))),
  );
  server.registerTool(
    "observe",
    {
      description: "Gives your present observation again, and plays nothing. new_game and act already give it.",
      inputSchema: OBSERVE_ARGUMENTS,
      outputSchema: TURN,
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    ({ rules }) => inTurn(() => turnResult(games.observe(rules))),
  );
  server.registerTool(
    "act",
    {
      description:
        "Gives this turn's commands, as the rules list them, plays on until you have something to decide, and gives " +
        "your next observation. A command stands until it is done, fails or is replaced. A wrong one is refused with " +
        "a reason while the others are taken, and you get one more call before time goes on. " +
        "When done is true the game has ended, and the result has your score.",
      inputSchema: ACT_ARGUMENTS,
      outputSchema: TURN,
      annotations: { destructiveHint: false, openWorldHint: false },
    },
    ({ commands }) => inTurn(async () => turnResult(await games.act(commands))),
  );
  server.registerTool(
    "save_replay",
    {
      description:
        "Saves the game, finished or not, with every observation and command. The user can watch it with " +
        "`marchland replay FILE`. A game that is not saved is lost when this server stops.",
      inputSchema: SAVE_ARGUMENTS,
      outputSchema: SAVED,
      annotations: { destructiveHint: true, openWorldHint: false },
    },
    (given) => inTurn(async () => savedResult(await games.save(given))),
  );
  return server;
}
