// A league's site of made-up results and awkward names, whose replays are all one real episode.
import { HOSTILE_NAMES, madeUpSeason } from "../../src/evaluate/league/site/testing/seasons.js";
import { findGame } from "../../src/games/registry.js";
import { writeSite } from "../../src/node/league/site-files.js";
import { runEpisode } from "../../src/runtime/episode.js";

export { HOSTILE_NAMES };

/** Returns that episode's length and hash. */
export async function madeUpSite(folder: string, name: string): Promise<{ steps: number; hash: string }> {
  const game = findGame(name);
  const { replay, steps, hash } = await runEpisode({ game, config: { maxSteps: 60 }, seed: 1, record: true });
  const kind = name === "empire" ? "matches" : "teams";
  const seasons = [
    madeUpSeason({ names: ["ada", "broken"], kind, isEnded: true }),
    madeUpSeason({ names: HOSTILE_NAMES, kind, number: 2, days: 3 }),
  ];
  writeSite(folder, { title: HOSTILE_NAMES[1], game, seasons, replayOf: () => replay });
  return { steps, hash };
}
