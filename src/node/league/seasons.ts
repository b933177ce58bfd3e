// What the site and `--json` are told of a league's seasons. A season's secret leaves its folder here alone.
import { InputError } from "../../core/errors.js";
import type { Game, SummaryLine } from "../../core/game.js";
import { counted, listed } from "../../core/words.js";
import type { LeagueResult } from "../../evaluate/league/records.js";
import type { SiteSeason } from "../../evaluate/league/site/site.js";
import { summaryOf } from "../../evaluate/league/summary.js";
import type { Replay } from "../../runtime/replay.js";
import { seasonOf } from "./league.js";
import { type LeagueFolder, partOf } from "./league-folder.js";
import type { SeasonFolder } from "./season-folder.js";
import { digestOf, seedOf } from "./secret.js";
import { writeSite } from "./site-files.js";

/** So that no failure leaves the standings unseen. */
function secondTries({ results, rosters }: SeasonFolder): SummaryLine[] {
  const count = (all: readonly LeagueResult[]): number => all.filter(({ task }) => task.kind !== "check").length;
  const struck = count(results) - count(rosters.flatMap(({ rounds }) => rounds.flat()));
  return struck === 0 ? [] : [["Second tries", `The organiser has struck out ${counted(struck, "failed episode")}`]];
}

function rulesOf(season: SeasonFolder): SummaryLine[] {
  const { roster, wasTrusted } = season;
  if (roster === undefined) return [];
  const { limits, allowState, allowModels } = roster.terms;
  const models =
    allowModels &&
    `${listed(allowModels.models)}, with ${allowModels.maxCalls} calls and ${allowModels.maxTokens} tokens an episode`;
  return [
    [
      "Sandbox",
      wasTrusted ? "Entrants have played without one, on the organiser's trust" : "A new one for each episode",
    ],
    ["Time", `${limits.stepSeconds} s a step, and ${limits.episodeSeconds} s an episode`],
    ["Memory", `${limits.memoryMegabytes} MB`],
    ["Processes", `${limits.processes}, and ${limits.openFiles} open files`],
    ["Scratch space", `${limits.scratchMegabytes} MB`],
    ["Output", `${limits.outputMegabytes} MB`],
    ["Reading the state", allowState ? "Allowed" : "Not allowed"],
    ["Language models", models ?? "Not allowed"],
    ...secondTries(season),
  ];
}

export function summarise(game: Game, season: SeasonFolder): SiteSeason {
  const { number, ended: date, secret, terms } = season;
  const played = seasonOf(game, season);
  const open = {
    ...summaryOf(played),
    number,
    secretDigest: digestOf(secret),
    config: played.config,
    rules: rulesOf(season),
    settings: terms && {
      config: terms.config,
      limits: terms.limits,
      allowState: terms.allowState,
      allowModels: terms.allowModels ?? false,
    },
  };
  if (date === undefined) return open;
  const draws = season.results.flatMap(({ task }) => task.draw ?? []);
  return {
    ...open,
    ended: { date, secret, seeds: Object.fromEntries(draws.map((draw) => [draw, seedOf(secret, draw)])) },
  };
}

/** Returns any warnings. A replay that cannot be read is left off the site, and costs no result. */
export function publish(folder: LeagueFolder, game: Game, title: string, seasons: readonly SiteSeason[]): string[] {
  const warnings: string[] = [];
  function replayOf(number: number, taskId: string): Replay | undefined {
    const season = folder.seasons.find((each) => each.number === number);
    const result = seasons.find((each) => each.number === number)?.results.find(({ task }) => task.id === taskId);
    if (season === undefined || result === undefined) return undefined;
    if (season.ended === undefined && result.task.kind !== "check") return undefined;
    try {
      return season.replayOf(result);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      warnings.push(`${error.message} The site goes without this replay.`);
      return undefined;
    }
  }
  return [...writeSite(partOf(folder.path, "site"), { title, game, seasons, replayOf }), ...warnings];
}
