// What holds of every checkpoint that a run leaves. Those of version 1 have no checksum, so only this finds their damage.

import { findAlgorithm } from "../algorithms.js";
import { poolContradiction } from "../opponents/pool.js";
import type { Checkpoint } from "./checkpoint.js";
import { isChosenByRating, oppositionOf } from "./plan.js";
import type { MetricsLine } from "./record.js";
import { SECONDS_BETWEEN_SAVES } from "./training-loop.js";

/** The metrics round their seconds. */
const SLACK_SECONDS = 0.01;

/** How a checkpoint contradicts itself or its settings, if it does. */
export function ownContradiction({
  round,
  totalSteps,
  plan,
  best,
  baselines,
  state,
  pool,
}: Checkpoint): string | undefined {
  const algorithm = findAlgorithm(plan.algorithm);
  if (best.round > round) return `it is of round ${round}, but its best policy is of round ${best.round}`;
  if (best.round > 1 && best.round % algorithm.validateEvery(plan.settings) !== 0) {
    return `its best policy is of round ${best.round}, which its settings do not validate`;
  }
  if (totalSteps < round) return `${totalSteps} steps are too few for ${round} rounds`;
  if ([best.score, ...Object.values(baselines)].some((score) => score < 0 || score > 1)) {
    return "it holds a score that is not from 0 to 1";
  }
  const opposition = oppositionOf(plan);
  if ((opposition === undefined) !== (pool === undefined)) return "its pool of rivals does not fit its plan";
  return (
    (pool && opposition && poolContradiction(pool, opposition, round)) ??
    algorithm.contradiction?.(plan.settings, state, { round, totalSteps })
  );
}

function savedContradiction(checkpoint: Checkpoint, saved: readonly MetricsLine[]): string | undefined {
  const { round, totalSteps, best, plan, isVerified } = checkpoint;
  const last = saved.at(-1);
  if (last === undefined) return undefined;
  if (last.round === round && last.totalSteps !== totalSteps) {
    return `it has ${totalSteps} steps at round ${round}, and the metrics have ${last.totalSteps}`;
  }
  // A power cut may cost the metrics their last lines, but only a checksum tells that from a raised round.
  if (last.round < round && !isVerified) return `it is of round ${round}, and the metrics end at round ${last.round}`;
  const rival = saved.find(({ round, validation }) => {
    const score = validation?.score ?? -Infinity;
    if (round === best.round) return score !== best.score;
    return !isChosenByRating(plan) && (round < best.round ? score > best.score : score >= best.score);
  });
  return (
    rival && `its best score, ${best.score} in round ${best.round}, does not fit the metrics of round ${rival.round}`
  );
}

/** A kill leaves the rounds that followed the last save: they start where it ends, and last until the next was due. */
function unsavedContradiction({ round, totalSteps }: Checkpoint, unsaved: readonly MetricsLine[]): string | undefined {
  const [next] = unsaved;
  if (next === undefined) return undefined;
  if (next.round !== round + 1 || next.totalSteps - next.steps !== totalSteps) {
    return `it ends at round ${round} and step ${totalSteps}, and the metrics go on from round ${next.round - 1} and step ${next.totalSteps - next.steps}`;
  }
  const seconds = (unsaved.at(-2) ?? next).seconds - next.seconds;
  if (seconds < SECONDS_BETWEEN_SAVES + SLACK_SECONDS) return undefined;
  return `it is of round ${round}, and the metrics go on to round ${unsaved.at(-1)?.round}, past later checkpoints`;
}

/** How a checkpoint contradicts its run's metrics, if it does. They may start late, since a user may delete them. */
export function metricsContradiction(checkpoint: Checkpoint, metrics: readonly MetricsLine[]): string | undefined {
  const saved = metrics.filter(({ round }) => round <= checkpoint.round);
  const unsaved = metrics.filter(({ round }) => round > checkpoint.round);
  return savedContradiction(checkpoint, saved) ?? unsavedContradiction(checkpoint, unsaved);
}
