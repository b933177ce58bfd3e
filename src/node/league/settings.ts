// The organiser's league.json. Every key may be left out, and so may the file.
import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { z } from "zod";
import { group, parseInput, whole } from "../../core/config.js";
import { layeredConfig } from "../../core/config-layers.js";
import { InputError, quote, within } from "../../core/errors.js";
import type { ConfigInput, Game } from "../../core/game.js";
import { matchName, resolveName } from "../../core/names.js";
import { listed } from "../../core/words.js";
import { tableOf } from "../../evaluate/league/tasks.js";
import { readConfigFile } from "../files/config-file.js";
import { withFile } from "../files/files.js";
import { expandHome } from "../llm/params.js";
import { DEFAULT_LIMITS, type SandboxLimits } from "../sandbox/options.js";

export const SETTINGS_FILE = "league.json";
/** As people and their editors name it too. To pass such a file over would start a season under the wrong settings. */
const SETTINGS_NAME = /^league\.(jsonc?|ya?ml)(\.txt)?$/i;
const LONGEST_TITLE = 200;
const MOST_GAMES = 10_000;
const DAY = 86_400;

function limit(key: keyof SandboxLimits, least: number, most: number): z.ZodDefault<z.ZodInt> {
  return z.int().min(least).max(most).default(DEFAULT_LIMITS[key]);
}

const SCHEMA = z.strictObject({
  title: z
    .string()
    .trim()
    .refine(({ length }) => length > 0 && length <= LONGEST_TITLE, `must have 1 to ${LONGEST_TITLE} characters.`)
    .optional(),
  preset: z.string().optional(),
  config: z.unknown().optional(),
  games: z.int().min(1).max(MOST_GAMES).optional(),
  limits: group({
    stepSeconds: z.number().min(0.01).max(DAY).default(DEFAULT_LIMITS.stepSeconds),
    episodeSeconds: z.number().min(0.1).max(DAY).default(DEFAULT_LIMITS.episodeSeconds),
    memoryMegabytes: limit("memoryMegabytes", 64, 1_000_000),
    processes: limit("processes", 16, 10_000),
    openFiles: limit("openFiles", 64, 100_000),
    scratchMegabytes: limit("scratchMegabytes", 1, 1_000_000),
    outputMegabytes: limit("outputMegabytes", 1, 1000),
  }),
  readable: z.array(z.string().trim().refine(Boolean, "must be a path.")).max(100).default([]),
  allowState: z.boolean().default(false),
  allowModels: z
    .strictObject({
      models: z.array(z.string().trim()).min(1).max(100),
      maxCalls: whole(1, 1e9, 500, "For one entrant in one episode."),
      maxTokens: whole(1, 1e12, 2_000_000, "For one entrant in one episode."),
    })
    .optional(),
});

export interface Settings extends Omit<z.output<typeof SCHEMA>, "title" | "preset" | "config"> {
  readonly title: string;
  /** With the preset's keys. */
  readonly config: ConfigInput;
  /** The file that they came from, if any. */
  readonly path?: string;
}

export function isSettingsFile(name: string): boolean {
  return SETTINGS_NAME.test(name);
}

function settingsPath(folder: string): string | undefined {
  if (!existsSync(folder)) return undefined;
  const names = withFile(folder, () => readdirSync(folder)).filter(isSettingsFile);
  if (names.length > 1) throw new InputError(`${folder}: It has ${listed(names.sort())}. Keep one.`);
  return names.length === 0 ? undefined : join(folder, names[0]);
}

function refuseGameKeys(game: Game, given: ConfigInput): void {
  const names = Object.keys(game.resolveConfig({})).filter((name) => !(name in SCHEMA.shape));
  const key = Object.keys(given).find((each) => matchName(each, names) !== undefined);
  if (key !== undefined) throw new InputError(`${quote(key)} is a key of the game. Write it inside "config".`);
}

/** Without a folder, or without the file, they are the defaults. */
export function readSettings(game: Game, folder: string | undefined): Settings {
  const path = folder === undefined ? undefined : settingsPath(folder);
  const given = path === undefined ? {} : readConfigFile(path);
  return within(path ?? SETTINGS_FILE, () => {
    refuseGameKeys(game, given);
    const keys = Object.entries(given).filter(([key, value]) => value !== false || !matchName(key, ["allowModels"]));
    const { title, preset, config, readable, ...others } = parseInput("settings", SCHEMA, Object.fromEntries(keys));
    const base = preset === undefined ? {} : game.presets[resolveName("preset", preset, Object.keys(game.presets))];
    const layered = layeredConfig(game, [{ keys: base }, { keys: config ?? {} }]);
    // This refuses a config in which nobody could sit.
    tableOf(game, layered);
    return {
      ...others,
      title: title ?? `${game.title} league`,
      config: layered,
      readable: readable.map((each) => resolve(folder ?? "", expandHome(each))),
      path,
    };
  });
}
