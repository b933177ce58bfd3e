// The arguments and results of the tools, with the words from which an assistant learns to play.
import { z } from "zod";
import { GAMES } from "../../games/registry.js";

const NEW_GAME_ARGUMENTS = z.strictObject({
  game: z.string(),
  seed: z.int().min(0).max(0xffff_ffff).optional().describe("Decides the map and all chance. The default is 0."),
  config: z
    .record(z.string(), z.unknown())
    .optional()
    .describe('Config keys, such as {"maxSteps": 300} for a short game, or {"difficulty": "easy"} in empire.'),
  opponents: z.string().optional().describe("A policy for the other sides, in place of the game's own players."),
  teammates: z
    .string()
    .optional()
    .describe("A policy for the rest of your team. You then play agent 0 alone, and not the whole team."),
  controlled: z
    .array(z.int().min(0))
    .optional()
    .describe("Your agents by number, if teammates or opponents play the others."),
});

/** The same with the games' names, which are known only once users' games have loaded. */
export function newGameArguments(): z.ZodType<NewGameArguments> {
  return NEW_GAME_ARGUMENTS.extend({ game: z.enum(GAMES.map(({ name }) => name)).describe("The game to play.") });
}

export const ACT_ARGUMENTS = z.strictObject({
  commands: z
    .union([z.string(), z.array(z.string())], 'Give text with one command a line, or a list of commands, or "wait".')
    .describe('All of this turn\'s commands: text with one a line, or a list. "wait" changes nothing.'),
});

export const OBSERVE_ARGUMENTS = z.strictObject({
  rules: z.boolean().optional().describe("Whether to give the rules and the list of commands again."),
});

export const SAVE_ARGUMENTS = z.strictObject({
  path: z
    .string()
    .describe("A file in a folder that exists: .json, .json.gz, .html for a page that plays it, or .gif for a film."),
  overwrite: z.boolean().optional().describe("Whether to replace the file if it exists. The default is false."),
  game_number: z.int().min(1).optional().describe("An earlier game to save. The default is the present one."),
});

const GAME_FACTS = {
  game: z.string(),
  game_number: z.int().describe("Counts this server's games from 1."),
  seed: z.int(),
  tick: z.int(),
  done: z.boolean().describe("Whether your game has ended."),
  warnings: z.array(z.string()),
};
const SCORE = z.number().describe("Your score, from 0 to 1.");
const HASH = z.string().describe("Stands for the game's whole state. Verifying the replay gives the same.");

export const TURN = z.object({
  ...GAME_FACTS,
  rules: z.string().optional().describe("The rules and the list of commands."),
  observation: z.string().describe("What has happened, what you know and what you can do, or how the game ended."),
  refusals: z.array(z.string()).describe("Why each refused command of your last turn was refused."),
  // Before the end, these would tell of what the player cannot see.
  score: SCORE.optional(),
  hash: HASH.optional(),
});

export const SAVED = z.object({ ...GAME_FACTS, path: z.string(), score: SCORE, hash: HASH });

export type NewGameArguments = z.infer<typeof NEW_GAME_ARGUMENTS>;
export type SaveArguments = z.infer<typeof SAVE_ARGUMENTS>;
export type Turn = z.infer<typeof TURN>;
export type Saved = z.infer<typeof SAVED>;
