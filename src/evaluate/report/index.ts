import { counted } from "../../core/words.js";
import { findGame } from "../../games/registry.js";
import type { Evaluation } from "../results.js";
import { baselinesSection, casesSection, suiteVerdicts } from "../suites/report.js";
import { suiteLabel } from "../suites/words.js";
import { economySection } from "./economy-section.js";
import { failuresSection, worstSeedsSection } from "./episode-sections.js";
import { configDetails, page } from "./page.js";
import { type LabelledReplay, replaysSection } from "./replays.js";
import { replacementSection, roundRobinSection, scoresSection, verdicts } from "./score-sections.js";
import { gaugesSection, territorySection, trackedPolicies } from "./time-sections.js";
import { usageSection } from "./usage-section.js";

function setting({ episodes, seeds, maps, rulesVersion, roundRobin, suite }: Evaluation): string {
  if (suite)
    return `${counted(episodes.length, "episode")} of ${counted(suite.cases.length, "case")}, under version ${rulesVersion} of the rules.`;
  const where = maps.length === 0 ? "generated maps" : counted(maps.length, "map");
  const seat = roundRobin ? " Charts of play follow each policy in the matches where it has the first seat." : "";
  return `${counted(episodes.length, "episode")} on ${counted(seeds.length, "seed")} and ${where}, under version ${rulesVersion} of the rules.${seat}`;
}

/** An evaluation as one HTML file that needs no other, and no network. It has replays if given an `appPage` to show them. */
export function reportHtml(evaluation: Evaluation, replays: readonly LabelledReplay[], appPage?: string): string {
  const { title, charts = [] } = findGame(evaluation.game);
  const { suite } = evaluation;
  // A mean over time would say nothing of cases that differ in length, size and rivals.
  const tracked = suite && suite.cases.length > 1 ? [] : trackedPolicies(evaluation);
  return page(suite ? `${title} suite ${suiteLabel(suite)}` : `${title} evaluation`, setting(evaluation), [
    configDetails(evaluation.config),
    suite
      ? [suiteVerdicts(title, evaluation, suite), baselinesSection(evaluation, suite), casesSection(suite)]
      : [verdicts(evaluation), scoresSection(evaluation)],
    replacementSection(evaluation.team, evaluation.policies),
    roundRobinSection(evaluation.roundRobin),
    usageSection(evaluation),
    failuresSection(evaluation),
    territorySection(charts, tracked),
    economySection(charts, tracked),
    gaugesSection(charts, tracked),
    worstSeedsSection(evaluation),
    appPage !== undefined && replaysSection(replays, appPage),
  ]);
}
