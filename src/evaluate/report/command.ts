import { shellWord } from "../../core/words.js";
import type { EpisodeRow, Evaluation } from "../results.js";

export function shellCommand(words: readonly string[]): string {
  return ["marchland", ...words].map(shellWord).join(" ");
}

/** The command that plays one policy's episode again, and draws it. */
export function watchCommand({ game, config, suite }: Evaluation, row: EpisodeRow): string {
  const { spec, seed, map } = row;
  const fixed = suite?.cases.find(({ name }) => name === row.case)?.config;
  const settings = Object.entries({ ...fixed, ...config }).flatMap(([key, value]) => [
    "--set",
    `${key}=${typeof value === "string" ? value : JSON.stringify(value)}`,
  ]);
  const maps = map === null ? [] : ["--map", map];
  return shellCommand(["run", game, "--policy", spec, "--seed", String(seed), ...maps, ...settings, "--watch"]);
}
