import { shellWord } from "../../core/words.js";
import type { EpisodeRow, Evaluation } from "../results.js";

export function shellCommand(words: readonly string[]): string {
  return ["marchland", ...words].map(shellWord).join(" ");
}

/** The command that plays one policy's episode again, and draws it. */
export function watchCommand({ game, config }: Evaluation, { spec, seed, map }: EpisodeRow): string {
  const settings = Object.entries(config).flatMap(([key, value]) => [
    "--set",
    `${key}=${typeof value === "string" ? value : JSON.stringify(value)}`,
  ]);
  const maps = map === null ? [] : ["--map", map];
  return shellCommand(["run", game, "--policy", spec, "--seed", String(seed), ...maps, ...settings, "--watch"]);
}
