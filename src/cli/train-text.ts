import { existsSync } from "node:fs";
import { isPlainObject } from "../core/config.js";
import { layeredConfig } from "../core/config-layers.js";
import { InputError } from "../core/errors.js";
import type { Game, GameConfig } from "../core/game.js";
import { counted, shellWord } from "../core/words.js";
import { asScore, asWhole } from "../evaluate/report/format.js";
import { findGame } from "../games/registry.js";
import { findAlgorithm } from "../learn/algorithms.js";
import { recordText, type Standings } from "../learn/opponents/standings.js";
import { standingsIn } from "../learn/run/checkpoint.js";
import { isChosenByRating, type RunPlan } from "../learn/run/plan.js";
import { shownExams } from "../learn/run/record.js";
import type { Ending } from "../learn/run/training-loop.js";
import { seedsPerScenario } from "../learn/run/validation.js";
import { RUN_FILES } from "../node/files/run-files.js";
import type { RunFolder } from "../node/files/run-folder.js";
import { settingLayers } from "./config-options.js";
import { printable, table } from "./output.js";
import { PROGRAM } from "./program-name.js";

/** What `train --json` prints. Rounds, steps and seconds are those of the whole run. */
export interface TrainingSummary extends Pick<RunPlan, "game" | "algorithm" | "seed" | "validationSeeds"> {
  /** Their names, if there are several. */
  readonly scenarios?: readonly string[];
  readonly folder: string;
  readonly ending: Ending;
  readonly rounds: number;
  readonly totalSteps: number;
  readonly seconds: number;
  readonly best: { readonly round: number; readonly score: number; readonly exams: Record<string, number> } | null;
  readonly baselines: Readonly<Record<string, number>>;
  /** Of a run against rivals. `history` has the rating of each validation, as it was then. */
  readonly rivals?: Standings & { readonly history: readonly { readonly round: number; readonly rating: number }[] };
  readonly files: readonly string[];
}

export function scoreText(score: number | undefined): string {
  return score !== undefined && Number.isFinite(score) ? asScore(score) : "-";
}

/** Such as 2:05 or 1:02:05. */
export function durationText(seconds: number): string {
  const whole = Math.round(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const parts = [...(hours > 0 ? [hours] : []), minutes, whole % 60];
  return parts.map((part, at) => String(part).padStart(at === 0 ? 1 : 2, "0")).join(":");
}

export function summarise(folder: RunFolder, validationNames: readonly string[], ending: Ending): TrainingSummary {
  const { plan, checkpoint, metrics } = folder;
  const best = checkpoint?.best;
  const scores = metrics.find(({ round }) => round === best?.round)?.validation?.exams ?? [];
  const exams = Object.fromEntries(scores.map((score, at) => [validationNames[at], score]));
  const files = Object.keys(RUN_FILES).map((file) => folder.pathOf(file as keyof typeof RUN_FILES));
  const standings = checkpoint && standingsIn(checkpoint);
  const history = metrics.flatMap(({ round, validation }) =>
    validation?.rating === undefined ? [] : { round, rating: validation.rating },
  );
  return {
    game: plan.game,
    algorithm: plan.algorithm,
    seed: plan.seed,
    ...(plan.scenarios && { scenarios: plan.scenarios.map(({ name }) => name) }),
    folder: folder.path,
    ending,
    rounds: checkpoint?.round ?? 0,
    totalSteps: checkpoint?.totalSteps ?? 0,
    seconds: metrics.at(-1)?.seconds ?? 0,
    validationSeeds: plan.validationSeeds,
    best: best ? { round: best.round, score: best.score, exams } : null,
    baselines: checkpoint?.baselines ?? {},
    ...(standings && { rivals: { ...standings, history } }),
    files: [...files.filter((path) => existsSync(path)), ...(folder.events ? [folder.events.path] : [])],
  };
}

function changedKeys(value: unknown, usual: unknown, path: readonly string[] = []): string[] {
  if (isPlainObject(value) && isPlainObject(usual)) {
    return Object.keys(value).flatMap((key) => changedKeys(value[key], usual[key], [...path, key]));
  }
  const text = JSON.stringify(value);
  return text === JSON.stringify(usual) ? [] : [`${path.join(".")}=${typeof value === "string" ? value : text}`];
}

/** The config that `--set` makes of these settings, as JSON, or undefined if the game refuses them. */
function resolvedText(game: Game, settings: readonly string[]): string | undefined {
  try {
    return JSON.stringify(game.resolveConfig(layeredConfig(game, settingLayers("--set", settings))));
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The fewest flags that give a run's config. A key that follows from the others, as from a preset, is left out. */
function configFlags(gameName: string, config: GameConfig): string {
  const game = findGame(gameName);
  const rules = { ...config, map: null };
  const presets = Object.values(game.presets).map((preset) => [
    ...changedKeys(preset, game.resolveConfig({})),
    ...changedKeys(rules, game.resolveConfig(preset)),
  ]);
  const [shortest] = presets.sort((a, b) => a.length - b.length);
  const needed = shortest.reduceRight((kept, _, at) => {
    const others = kept.toSpliced(at, 1);
    return resolvedText(game, others) === JSON.stringify(rules) ? others : kept;
  }, shortest);
  return [...needed.map((key) => ` --set ${shellWord(key)}`), config.map === null ? "" : " --map FILE"].join("");
}

function scoresText(scores: Readonly<Record<string, number>>): string {
  return Object.entries(scores)
    .map(([name, score]) => `${name} ${scoreText(score)}`)
    .join(", ");
}

function seedsText(plan: RunPlan, hasRivals: boolean): string {
  const { validationSeeds, scenarios } = plan;
  const seeds = (count: number): string => counted(count, "validation seed");
  if (scenarios === undefined) return seeds(validationSeeds);
  const { length } = scenarios;
  if (hasRivals) return `${seeds(Math.max(validationSeeds, length))} that go through ${length} scenarios`;
  return `${seeds(seedsPerScenario(validationSeeds, plan))} in each of ${length} scenarios`;
}

function examsRow(exams: Readonly<Record<string, number>>, { rivals }: TrainingSummary): string[] {
  if (rivals) return ["Against", scoresText(exams)];
  const all = Object.entries(exams);
  const shown = shownExams(Object.values(exams)).map((at) => all[at]);
  return [shown.length < all.length ? "Hardest exams" : "Exams", scoresText(Object.fromEntries(shown))];
}

/** Without this, a short run's best would seem to be all that it has learned. */
function unvalidatedRows(folder: RunFolder, roundName: string): string[][] {
  const last = folder.metrics.at(-1);
  if (last === undefined || last.validation !== undefined) return [];
  return [
    ["Latest", `${roundName} ${last.round}, not validated yet: --policy ${shellWord(folder.pathOf("checkpoint"))}`],
  ];
}

function rivalRows(rivals: NonNullable<TrainingSummary["rivals"]>, bestRound: number, roundName: string): string[][] {
  const { members, history } = rivals;
  const ends = [...new Set([...history.slice(0, 1), ...history.slice(-1)])];
  const selves = ends.map(({ round, rating }) => `${asWhole(rating)} after ${roundName} ${round}`);
  const opponents = members
    .filter(({ round }) => round === null)
    .map(({ name, rating }) => `${name} ${asWhole(rating)}`);
  return [
    ["Rivals", `the best ${recordText(rivals, bestRound)}`],
    ["Rating", [...selves, ...opponents].join(", ") || "-"],
  ];
}

export function summaryLines(summary: TrainingSummary, folder: RunFolder): string[] {
  const { game, algorithm, seed, rounds, best, ending, rivals, scenarios } = summary;
  const { round } = findAlgorithm(algorithm);
  const place = shellWord(folder.path);
  const length = `${counted(rounds, round)} in ${durationText(summary.seconds)}`;
  const heading = `${findGame(game).title}, ${algorithm}, seed ${seed}: ${ending === "interrupted" ? "stopped after " : ""}${length}`;
  const resume = ["Train on", `${PROGRAM} train --resume ${place}`];
  if (best === null) return [heading, `No ${round} was finished, so there is no policy yet.`, ...table([resume])];
  // The policy of round 1 has hardly begun to learn, so a later one that is yet to be validated is the better bet.
  const favoursLatest = best.round === 1 && folder.metrics.at(-1)?.validation === undefined;
  const policy = favoursLatest ? shellWord(folder.pathOf("checkpoint")) : place;
  const play = `${game} --policy ${policy}${configFlags(game, folder.plan.config)}`;
  const bestText = isChosenByRating(folder.plan)
    ? `${round} ${best.round}, by its rating against past selves${scenarios ? ` in ${scenarios.length} scenarios` : ""}`
    : `${scoreText(best.score)} after ${round} ${best.round}, on ${seedsText(folder.plan, rivals !== undefined)}`;
  return [
    printable(heading),
    ...table([
      ["Best", bestText],
      ...(Object.keys(best.exams).length > 1 ? [examsRow(best.exams, summary)] : []),
      ...unvalidatedRows(folder, round),
      ...(rivals
        ? rivalRows(rivals, best.round, round)
        : [["Baselines", scoresText(summary.baselines) || "none yet: a resume measures them"]]),
      ["Steps", summary.totalSteps.toLocaleString("en")],
      ["Report", folder.pathOf("report")],
    ]),
    "",
    "Next",
    ...table([
      ["Score it on unseen seeds", `${PROGRAM} eval ${play}`],
      ["Watch it", `${PROGRAM} run ${play} --watch`],
      resume,
    ]),
  ];
}
