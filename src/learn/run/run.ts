import { InputError } from "../../core/errors.js";
import type { WorkerPool } from "../../core/jobs.js";
import { trainingFor } from "../../core/training.js";
import { checkPolicy } from "../../networks/policy-file.js";
import type { TrainedPolicy } from "../../networks/trained-policy.js";
import type { Algorithm, Experiment, RoundReport, Trainer } from "../algorithm.js";
import type { Points } from "../opponents/lineup.js";
import {
  bounded,
  firstPool,
  type OpponentPool,
  rivalsOf,
  strongestSelf,
  withMeetings,
  withSelf,
} from "../opponents/pool.js";
import { type MatchJob, validateAgainst } from "../opponents/validation.js";
import type { Checkpoint, Standing } from "./checkpoint.js";
import { poolFor, type RunJob } from "./jobs.js";
import { isChosenByRating, opponentSettingsOf, type RunPlan } from "./plan.js";
import type { Best, Validation } from "./record.js";
import { type Candidate, validate } from "./validation.js";

const DEFAULT_BASELINES = ["noop", "random"];

const START: Standing = { round: 0, totalSteps: 0, baselines: {}, best: undefined };

/** A checkpoint holds its latest network twice, as a policy and in the trainer's state, so damage to either shows. */
function checkNetworks({ round, policy, best }: Checkpoint, candidates: readonly TrainedPolicy[]): void {
  const textOf = (each: TrainedPolicy): string => JSON.stringify([each.temperature, checkPolicy(each).network]);
  const texts = candidates.map(textOf);
  if (textOf(policy) === texts[0] && (best.round < round || texts.includes(textOf(best.policy)))) return;
  throw new InputError(
    "The checkpoint is damaged or was edited: its policies are not those of its trainer's state. Put back the file that the run wrote.",
  );
}

/** What a validation leaves. */
interface Validated extends Pick<Standing, "best" | "pool"> {
  readonly validation: Validation;
}

/** A tie goes to the policy that has trained longer. */
function better(best: Best | undefined, later: Best): Best {
  return best === undefined || later.score >= best.score ? later : best;
}

function topOf(results: readonly Validation[]): number {
  const scores = results.map(({ score }) => score);
  return scores.indexOf(Math.max(...scores));
}

function named(policies: readonly TrainedPolicy[], round: number): Candidate[] {
  return policies.map((policy, at) => ({ name: `round ${round}, number ${at}`, policy }));
}

/** A trainer with its exams and the best policy so far. It knows no clock, so a run may be cut anywhere. */
export class Run {
  /** It changes only when a round is whole. */
  standing: Standing;
  private readonly trainer: Trainer<unknown>;

  constructor(
    private readonly plan: RunPlan,
    private readonly algorithm: Algorithm,
    private readonly experiment: Experiment,
    private readonly workers: WorkerPool<RunJob, unknown>,
    checkpoint?: Checkpoint,
  ) {
    this.trainer = algorithm.createTrainer(
      experiment,
      plan.settings,
      poolFor(workers, (training) => ({ training })),
      checkpoint?.state,
    );
    if (checkpoint !== undefined) checkNetworks(checkpoint, this.trainer.candidates());
    const { opposition } = experiment;
    this.standing = checkpoint ?? {
      ...START,
      pool: opposition && firstPool(opposition, this.nameOf(0), this.trainer.candidates()[0]),
    };
  }

  /** A run against rivals has none: they are its measure, and self-play is to meet no built-in policy. */
  get missingBaselines(): string[] {
    if (this.experiment.opposition !== undefined) return [];
    const names = trainingFor(this.experiment.game, this.experiment.control)?.baselines ?? DEFAULT_BASELINES;
    return names.filter((name) => !(name in this.standing.baselines));
  }

  async measureBaseline(name: string): Promise<void> {
    const [{ score }] = await this.validate([{ name }]);
    this.standing = { ...this.standing, baselines: { ...this.standing.baselines, [name]: score } };
  }

  /** Plays the next round, and validates its candidates if that is due. */
  async advance(): Promise<RoundReport & { readonly validation?: Validation }> {
    const { standing, trainer } = this;
    const round = standing.round + 1;
    const rivals =
      standing.pool &&
      rivalsOf(standing.pool, opponentSettingsOf(this.plan), {
        name: `the self after round ${standing.round}`,
        policy: trainer.candidates()[0],
      });
    const { meetings = [], ...report } = await trainer.train(round, rivals);
    const played = standing.pool && withMeetings(standing.pool, meetings);
    const isDue = round === 1 || round % this.algorithm.validateEvery(this.plan.settings) === 0;
    const validated = isDue
      ? await (played ? this.rateCandidates(round, played) : this.validateCandidates(round))
      : undefined;
    const { best, pool } = validated ?? { best: standing.best, pool: played };
    this.standing = {
      round,
      totalSteps: standing.totalSteps + report.steps,
      baselines: standing.baselines,
      best,
      pool,
    };
    return { ...report, ...(validated && { validation: validated.validation }) };
  }

  /** Call it between rounds, after the first. */
  checkpoint(): Checkpoint {
    const { round, totalSteps, baselines, best, pool } = this.standing;
    if (best === undefined) throw new Error("There is nothing to save before round 1.");
    const [policy] = this.trainer.candidates();
    return { round, totalSteps, plan: this.plan, baselines, best, policy, state: this.trainer.state(), pool };
  }

  private nameOf(round: number): string {
    return `${this.algorithm.round} ${round}`;
  }

  private async validateCandidates(round: number): Promise<Validated> {
    const candidates = this.trainer.candidates();
    const results = await this.validate(named(candidates, round));
    const top = topOf(results);
    const best = better(this.standing.best, { round, score: results[top].score, policy: candidates[top] });
    return { best, validation: results[top] };
  }

  /** The best candidate against the pool joins it. */
  private async rateCandidates(round: number, pool: OpponentPool): Promise<Validated> {
    const { plan } = this;
    const candidates = this.trainer.candidates();
    const workers = poolFor<MatchJob, Points[]>(this.workers, (match) => ({ match }));
    const standoffs = await validateAgainst(
      this.experiment,
      pool,
      plan.validationSeeds,
      workers,
      named(candidates, round),
    );
    const top = topOf(standoffs);
    const { score, exams, results } = standoffs[top];
    const latest = { round, score, policy: candidates[top] };
    const joined = withSelf(pool, this.nameOf(round), plan.selfPlay ? latest : { round, score }, results);
    const best = isChosenByRating(plan) ? (strongestSelf(joined) as Best) : better(this.standing.best, latest);
    return {
      best,
      pool: bounded(joined, opponentSettingsOf(plan).pastSelves, best.round),
      validation: { score, exams, rating: joined.members[pool.members.length].rating },
    };
  }

  private validate(candidates: readonly Candidate[]): Promise<Validation[]> {
    return validate(
      this.experiment,
      this.plan.validationSeeds,
      poolFor(this.workers, (validation) => ({ validation })),
      candidates,
    );
  }
}
