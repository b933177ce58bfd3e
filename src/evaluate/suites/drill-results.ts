// Attempts are judged from their replays, so that the workers need to know nothing of drills.
import { ATTEMPTS, type Drill, type DrillSuite, PASS_MARK, type Verdict } from "../../core/drills.js";
import { versionedName } from "../../core/suite.js";
import type { Replay } from "../../runtime/replay.js";
import { Playback } from "../../runtime/replay-playback.js";
import type { Plan } from "../plan.js";
import type { DrillOutcome, EpisodeRow, Evaluation } from "../results.js";
import { summarise } from "../summarise.js";
import { freeKeysOf } from "./plan.js";

/** The failed attempt that stands for a policy's failure at a drill. */
export interface Example {
  readonly spec: string;
  readonly drill: string;
  readonly happened: string;
  readonly replay: Replay;
}

interface Attempt {
  readonly row: EpisodeRow;
  readonly replay: Replay | undefined;
}

interface Judged extends Attempt, Verdict {}

interface Records {
  /** A place for each task, which is empty if it did not finish. */
  readonly rows: readonly (EpisodeRow | undefined)[];
  readonly stateReaders: ReadonlySet<string>;
  replayOf(at: number): Replay | undefined;
  /** Gives the file's path, unless it could not be written. */
  save(replay: Replay): string | undefined;
}

function judge(drill: Drill, replay: Replay): Verdict {
  const playback = new Playback(replay);
  const referee = drill.referee(playback.env.simulation);
  while (!playback.done) {
    playback.step();
    referee.afterTick?.();
  }
  return referee.verdict();
}

function verdictOf(drill: Drill, { row: { failure }, replay }: Attempt): Verdict {
  if (replay !== undefined && failure === undefined) return judge(drill, replay);
  if (failure?.kind === "skipped")
    return { passed: false, happened: "was not tried, since its first attempts all hung or crashed" };
  const how = { error: "stopped with an error", timeout: "took too long", crash: "crashed" }[failure?.kind ?? "error"];
  return { passed: false, happened: `${how} at tick ${failure?.step}` };
}

/** The verdict on one policy's finished attempts at a drill, and one that shows why it did not pass. */
function statusOf(own: readonly Judged[]): Pick<DrillOutcome, "verdict" | "brokeDown"> & { shown?: Judged } {
  const missed = own.filter(({ passed }) => !passed);
  if (own.length - missed.length >= PASS_MARK) return { verdict: "pass" };
  const isTooMany = ({ length }: readonly Judged[]): boolean => length > ATTEMPTS - PASS_MARK;
  const failed = missed.filter(({ wonOtherwise }) => !wonOtherwise);
  const playedOut = failed.filter(({ row }) => !row.failure);
  if (isTooMany(playedOut)) return { verdict: "fail", shown: playedOut[0] };
  if (isTooMany(failed)) return { verdict: "fail", brokeDown: true, shown: failed.find(({ row }) => row.failure) };
  if (own.length < ATTEMPTS) return { verdict: "unfinished" };
  return { verdict: "unclear", shown: missed.find(({ wonOtherwise }) => wonOtherwise) };
}

/** Like `summarise`. An attempt scores 1 if it passed, and otherwise 0. */
export function summariseDrills(
  plan: Plan,
  suite: DrillSuite,
  { rows, stateReaders, replayOf, save }: Records,
): { evaluation: Evaluation; examples: Example[] } {
  const attempts = rows.map((row, at): Judged | undefined => {
    const drill = suite.drills.find(({ name }) => name === row?.case);
    if (row === undefined || drill === undefined) return undefined;
    const replay = replayOf(at);
    const verdict = verdictOf(drill, { row, replay });
    return { ...verdict, row: { ...row, score: Number(verdict.passed), happened: verdict.happened }, replay };
  });
  const examples: Example[] = [];
  function outcomeOf(drill: string, spec: string, policy: number): DrillOutcome {
    const own = attempts.flatMap((each) => (each?.row.case === drill && each.row.policy === policy ? [each] : []));
    const { shown, ...status } = statusOf(own);
    const outcome = { spec, ...status, passed: own.filter(({ passed }) => passed).length, attempts: own.length };
    if (shown === undefined) return outcome;
    const { row, replay, happened } = shown;
    if (replay) examples.push({ spec, drill, happened, replay });
    return { ...outcome, happened, replay: row.failure?.replay ?? (replay && save(replay)) };
  }
  const results = suite.drills.map(({ name, ability, goal, rule, buildsOn, ticks }) => ({
    ...{ name, ability, goal, rule, buildsOn, ticks },
    policies: plan.policies.map((spec, policy) => outcomeOf(name, spec, policy)),
  }));
  const evaluation = summarise(
    plan,
    attempts.map((each) => each?.row),
    stateReaders,
  );
  return {
    examples,
    evaluation: {
      ...evaluation,
      config: freeKeysOf(evaluation.config),
      method: `Each drill is played in ${ATTEMPTS} layouts, and ${PASS_MARK} good attempts pass it.`,
      drills: { name: versionedName(suite), results },
    },
  };
}
