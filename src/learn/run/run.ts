import { InputError } from "../../core/errors.js";
import type { WorkerPool } from "../../core/jobs.js";
import { checkPolicy } from "../../networks/policy-file.js";
import type { TrainedPolicy } from "../../networks/trained-policy.js";
import type { Algorithm, Experiment, RoundReport, Trainer } from "../algorithm.js";
import { trainingFor } from "../control.js";
import type { Checkpoint, Standing } from "./checkpoint.js";
import { poolFor, type RunJob } from "./jobs.js";
import type { RunPlan } from "./plan.js";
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

/** A trainer with its exams and the best policy so far. It knows no clock, so a run may be cut anywhere. */
export class Run {
  /** It changes only when a round is whole. */
  standing: Standing;
  private readonly trainer: Trainer<unknown>;

  constructor(
    private readonly plan: RunPlan,
    private readonly algorithm: Algorithm,
    private readonly experiment: Experiment,
    private readonly pool: WorkerPool<RunJob, unknown>,
    checkpoint?: Checkpoint,
  ) {
    this.standing = checkpoint ?? START;
    this.trainer = algorithm.createTrainer(
      experiment,
      plan.settings,
      poolFor(pool, (training) => ({ training })),
      checkpoint?.state,
    );
    if (checkpoint !== undefined) checkNetworks(checkpoint, this.trainer.candidates());
  }

  get missingBaselines(): string[] {
    const names = trainingFor(this.experiment.game, this.experiment.control)?.baselines ?? DEFAULT_BASELINES;
    return names.filter((name) => !(name in this.standing.baselines));
  }

  async measureBaseline(name: string): Promise<void> {
    const [{ score }] = await this.validate([{ name }]);
    this.standing = { ...this.standing, baselines: { ...this.standing.baselines, [name]: score } };
  }

  /** Plays the next round, and validates its candidates if that is due. */
  async advance(): Promise<RoundReport & { readonly validation?: Validation }> {
    const { baselines, totalSteps, best } = this.standing;
    const round = this.standing.round + 1;
    const report = await this.trainer.train(round);
    const isDue = round === 1 || round % this.algorithm.validateEvery(this.plan.settings) === 0;
    const winner = isDue ? await this.validateCandidates(round) : undefined;
    // A tie goes to the policy that has trained longer.
    const isBetter = winner !== undefined && (best === undefined || winner.best.score >= best.score);
    this.standing = { round, totalSteps: totalSteps + report.steps, baselines, best: isBetter ? winner.best : best };
    return { ...report, ...(winner && { validation: winner.validation }) };
  }

  /** Call it between rounds, after the first. */
  checkpoint(): Checkpoint {
    const { round, totalSteps, baselines, best } = this.standing;
    if (best === undefined) throw new Error("There is nothing to save before round 1.");
    const [policy] = this.trainer.candidates();
    return { round, totalSteps, plan: this.plan, baselines, best, policy, state: this.trainer.state() };
  }

  private async validateCandidates(round: number): Promise<{ best: Best; validation: Validation }> {
    const candidates = this.trainer.candidates();
    const results = await this.validate(
      candidates.map((policy, at) => ({ name: `round ${round}, number ${at}`, policy })),
    );
    const scores = results.map(({ score }) => score);
    const top = scores.indexOf(Math.max(...scores));
    return { best: { round, score: scores[top], policy: candidates[top] }, validation: results[top] };
  }

  private validate(candidates: readonly Candidate[]): Promise<Validation[]> {
    return validate(
      this.experiment,
      this.plan.validationSeeds,
      poolFor(this.pool, (validation) => ({ validation })),
      candidates,
    );
  }
}
