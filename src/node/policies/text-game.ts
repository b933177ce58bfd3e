// One player's game in text, beside policies of any kind: what `marchland mcp` and `play --text` play.
import { InputError, withinAsync } from "../../core/errors.js";
import type { ConfigInput, Game } from "../../core/game.js";
import type { PolicyDefinition } from "../../core/policy.js";
import { checkSeed } from "../../core/random.js";
import { sidesOf } from "../../core/sides.js";
import { shareAgents } from "../../runtime/controlled-agents.js";
import { makeText, type TextEnv } from "../../runtime/text/text-env.js";

export interface TextGameOptions {
  readonly seed?: number;
  /** The player's agents. The default is the first side, or agent 0 if there are `teammates`. */
  readonly controlled?: readonly number[];
  readonly teammates?: string;
  readonly opponents?: string;
}

export interface TextGame {
  readonly env: TextEnv;
  /** What the policies have to say of their specs. */
  readonly warnings: readonly string[];
}

interface Player {
  /** What the replay calls it. */
  readonly name: string;
  /** Decides which specs it may choose. */
  loadLineup(game: Game, spec: string, agentCount: number): Promise<PolicyDefinition[]>;
}

export async function openTextGame(
  game: Game,
  given: ConfigInput,
  { seed = 0, teammates, opponents, ...options }: TextGameOptions,
  { name, loadLineup }: Player,
): Promise<TextGame> {
  checkSeed(seed);
  const config = game.resolveConfig(given);
  const [first, ...rivals] = sidesOf(game, config);
  if (rivals.length > 0 && opponents === undefined) {
    throw new InputError(`The config has agents on ${rivals.length + 1} sides, and you play one. Give opponents.`);
  }
  const controlled = options.controlled ?? (teammates === undefined ? first?.agents : undefined);
  const request = { controlled: controlled ?? null, teammates: teammates ?? null, opponents: opponents ?? null };
  const shares = shareAgents(game, config, request, "you");
  if (shares.sides.filter((agents) => agents.some((agent) => shares.controlled.includes(agent))).length > 1) {
    throw new InputError("You play one side, so controlled must list agents of one side.");
  }

  async function load(option: "teammates" | "opponents", spec?: string): Promise<PolicyDefinition[] | undefined> {
    return spec === undefined ? undefined : withinAsync(option, loadLineup(game, spec, shares[option].length));
  }

  const lineups = { teammates: await load("teammates", teammates), opponents: await load("opponents", opponents) };
  const env = makeText(game, given, { name, controlled, ...lineups });
  if (seed !== env.seed) env.reset(seed);
  const warnings = Object.values(lineups).flatMap((lineup = []) => lineup.flatMap(({ warnings = [] }) => warnings));
  return { env, warnings: [...new Set(warnings)] };
}
