import { z } from "zod";
import { InputError } from "../../core/errors.js";
import type { WorkerPool } from "../../core/jobs.js";
import { parameterCount } from "../../networks/layers.js";
import { packFloats, unpackFloats } from "../../networks/packed-floats.js";
import { describeTrained, type TrainedPolicy } from "../../networks/trained-policy.js";
import { type Experiment, type RoundReport, type Trainer, TrainingError } from "../algorithm.js";
import { type Meeting, PRESENT, type Rival } from "../opponents/lineup.js";
import { roundRandom } from "../seeds.js";
import { checkVariants, type VariedStage, variedStages } from "../variants.js";
import { lengthOf, type Optimised, stepAdam } from "./adam.js";
import { type Architecture, architectureOf, firstParameters, parametersOf } from "./architecture.js";
import { type Objective, Sum } from "./learner.js";
import { MOST_SHARDS, type Settings } from "./settings.js";
import type { Learned, Played, PlayedShard, PlayJob, PpoJob, PpoResult } from "./worker.js";

/** The range of the critic's unit. No rewards add up to its top. */
const SCALE = { least: 1e-3, most: 1e30 };

export const STATE = z.strictObject({
  shards: z.int().min(1).max(1024),
  stage: z.int().min(0),
  recentScore: z.number(),
  valueScale: z.number().min(SCALE.least).max(SCALE.most),
  steps: z.int().min(0),
  parameters: z.base64(),
  means: z.base64(),
  squares: z.base64(),
  average: z.base64().optional(),
});
export type State = z.output<typeof STATE>;

/** Adam takes a step for each whole minibatch of each epoch, and at least one an epoch. */
export function contradiction(
  { shards, epochs, minibatch }: Settings,
  state: State,
  { round, totalSteps }: { round: number; totalSteps: number },
): string | undefined {
  if (shards !== 0 && shards !== state.shards) return `it has ${state.shards} shards, and its settings say ${shards}`;
  const minibatches = totalSteps / Math.max(minibatch, state.shards);
  const parts = state.steps / epochs;
  const fits = Number.isInteger(parts) && parts >= round && Math.abs(parts - minibatches) <= round;
  if (fits) return undefined;
  return `its settings cannot give ${totalSteps} steps and ${state.steps} of the optimiser in ${round} updates`;
}

/** A learner left wholly to itself strays into states that teach it little, so the teacher keeps some of the moves. */
const LAST_TEACHER_SHARE = 0.5;
/** A taught policy has little left to find by chance, and the full entropy bonus undoes what it was taught. */
const TAUGHT_ENTROPY = 0.2;
const LEAST_PACE = 0.1;
const SCORE_MEMORY = 0.8;
/** The moving average reaches back over about one in this many of the updates so far, at most. */
const YOUNG_AVERAGE = 10;
/** The critic's unit follows the size of returns this slowly, so that what it has learned stays nearly right. */
const SCALE_MEMORY = 0.9;

export class PpoTrainer implements Trainer<State> {
  private readonly experiment: Experiment;
  private readonly settings: Settings;
  private readonly pool: WorkerPool<PpoJob, PpoResult>;
  private readonly architecture: Architecture;
  private readonly stages: readonly VariedStage[];
  private readonly shards: readonly number[];
  private readonly optimised: Optimised;
  /** With `averaging`: the moving average of the policy's parameters. */
  private readonly average: Float32Array | undefined;
  private stage: number;
  private recentScore: number;
  private valueScale: number;

  constructor(experiment: Experiment, settings: Settings, pool: WorkerPool<PpoJob, PpoResult>, state?: State) {
    this.experiment = experiment;
    this.settings = settings;
    this.pool = pool;
    this.architecture = architectureOf(experiment, settings);
    this.stages = variedStages(experiment, "ppo", settings.variants);
    this.shards = Array.from(
      { length: state?.shards ?? (settings.shards || Math.min(pool.size, MOST_SHARDS)) },
      (_, shard) => shard,
    );
    // A teacher shows the way through the whole game, so it needs no ladder.
    this.stage = state?.stage ?? (experiment.imitates ? this.stages.length - 1 : 0);
    this.recentScore = state?.recentScore ?? 0;
    this.valueScale = state?.valueScale ?? 1;
    if (this.stage >= this.stages.length) throw new InputError("The checkpoint is damaged: its stage does not exist.");
    // The workers would find a fault in the variants only after the run's folder was made.
    if (state === undefined) checkVariants(experiment, this.architecture.encoding, this.stages.slice(this.stage));
    const { sizes, criticSizes = [] } = this.architecture;
    const count = parametersOf(this.architecture);
    const random = roundRandom(experiment.seed, 0);
    const unpack = (packed?: string): Float32Array =>
      packed === undefined ? new Float32Array(count) : unpackFloats(packed, count);
    this.optimised = {
      parameters: state
        ? unpack(state.parameters)
        : Float32Array.from([...firstParameters(sizes, random), ...firstParameters(criticSizes, random)]),
      means: unpack(state?.means),
      squares: unpack(state?.squares),
      steps: state?.steps ?? 0,
    };
    if (settings.averaging > 0) {
      const own = parameterCount(sizes);
      this.average = state ? unpackFloats(state.average ?? "", own) : this.optimised.parameters.slice(0, own);
    }
    if (this.optimised.squares.some((square) => square < 0)) {
      throw new InputError("The checkpoint is damaged: its optimiser holds a negative square.");
    }
  }

  async train(round: number, rivals?: readonly Rival[]): Promise<RoundReport & { meetings?: readonly Meeting[] }> {
    const { settings } = this;
    const imitates = this.experiment.imitates === true && round <= settings.imitation;
    const teacherShare = 1 - ((1 - LAST_TEACHER_SHARE) * (round - 1)) / settings.imitation;
    const played = await this.play(round, imitates ? teacherShare : undefined, rivals);
    const pace = Math.max(LEAST_PACE, 1 / (1 + round / settings.halfLife));
    const { clip, valueWeight } = settings;
    const entropy = settings.entropy * pace * (this.experiment.imitates ? TAUGHT_ENTROPY : 1);
    const objective = { imitates, clip, valueWeight, entropy, valueScale: this.valueScale };
    const fineTuning = this.experiment.imitates && !imitates ? settings.fineTuning : 1;
    const sums = await this.learn(round, played.samples, objective, settings.learningRate * pace * fineTuning);
    this.updateAverage(round);

    const { name } = this.stages[this.stage];
    const score = played.score / played.scored;
    this.climb(score, round);
    const square = SCALE_MEMORY * this.valueScale ** 2 + ((1 - SCALE_MEMORY) * played.squaredReturn) / played.samples;
    this.valueScale = Math.max(SCALE.least, Math.sqrt(square));
    const mean = (sum: Sum): number => sums[sum] / sums[Sum.Samples];
    const figures = {
      reward: played.reward / played.episodes,
      entropy: mean(Sum.Entropy),
      valueLoss: mean(Sum.ValueLoss),
      ...(imitates
        ? { imitationLoss: mean(Sum.PolicyLoss) }
        : { divergence: mean(Sum.ApproximateKl), clipped: mean(Sum.Clipped) }),
    };
    const { episodes, samples: steps, meetings } = played;
    return { stage: imitates ? "imitation" : name, episodes, steps, score, figures, ...(rivals && { meetings }) };
  }

  candidates(): TrainedPolicy[] {
    const { encoding, shape, sizes } = this.architecture;
    const { game, config } = this.experiment;
    const parameters = packFloats(this.average ?? this.optimised.parameters.subarray(0, parameterCount(sizes)));
    const network = { kind: "layers" as const, sizes, parameters };
    return [{ ...describeTrained(game, encoding, config, shape), temperature: this.settings.temperature, network }];
  }

  state(): State {
    const { parameters, means, squares, steps } = this.optimised;
    return {
      shards: this.shards.length,
      stage: this.stage,
      recentScore: this.recentScore,
      valueScale: this.valueScale,
      steps,
      parameters: packFloats(parameters),
      means: packFloats(means),
      squares: packFloats(squares),
      ...(this.average && { average: packFloats(this.average) }),
    };
  }

  /** A young average forgets faster, so that it does not hold on to the random start. */
  private updateAverage(round: number): void {
    const { average } = this;
    if (average === undefined) return;
    const { parameters } = this.optimised;
    const kept = Math.min(this.settings.averaging, round / (round + YOUNG_AVERAGE));
    for (let at = 0; at < average.length; at++) average[at] = kept * average[at] + (1 - kept) * parameters[at];
  }

  /** Moves to the next stage once recent scores pass. One update's few episodes would pass by luck. */
  private climb(score: number, round: number): void {
    this.recentScore = SCORE_MEMORY * this.recentScore + (1 - SCORE_MEMORY) * score;
    const hasPassed = this.recentScore >= this.stages[this.stage].passMark;
    const isOverdue = round >= (this.stage + 1) * this.settings.patience;
    if (!(hasPassed || isOverdue) || this.stage === this.stages.length - 1) return;
    this.stage++;
    this.recentScore = 0;
  }

  /** A shard always goes to the same thread, whatever the pool's size. Beside a cluster, that is one of this machine's. */
  private askKeeper(job: PpoJob): Promise<PpoResult> {
    const keepers = this.pool.local ?? this.pool;
    return keepers.run(job.shard % keepers.size, job);
  }

  /** Learning takes many quick turns over the samples, so a cluster only plays, and sends them back. */
  private async playShard(job: PlayJob): Promise<Played> {
    const { pool } = this;
    if (pool.local === undefined) return (await this.askKeeper(job)) as Played;
    const { shard, ...played } = (await pool.run(job.shard % pool.size, { ...job, returnsShard: true })) as Played;
    await this.askKeeper({ kind: "adopt", shard: job.shard, samples: job.samples, played: shard as PlayedShard });
    return played;
  }

  private async play(round: number, teacherShare: number | undefined, rivals?: readonly Rival[]): Promise<Played> {
    const random = roundRandom(this.experiment.seed, round);
    const { stage, valueScale, optimised } = this;
    const samples = Math.ceil(this.settings.samples / this.shards.length);
    const shared = {
      kind: "play" as const,
      parameters: optimised.parameters,
      stage,
      samples,
      valueScale,
      teacherShare,
      // The learner plays its present self's sides too, and learns from them.
      rivals: rivals?.map((rival) => (rival.index === PRESENT ? { ...rival, policy: undefined } : rival)),
    };
    const results = await Promise.all(
      this.shards.map((shard) => this.playShard({ ...shared, shard, seed: random.bits() })),
    );
    const total = (key: Exclude<keyof Played, "meetings" | "shard">): number =>
      results.reduce((sum, result) => sum + result[key], 0);
    return {
      episodes: total("episodes"),
      samples: total("samples"),
      scored: total("scored"),
      score: total("score"),
      reward: total("reward"),
      squaredReturn: total("squaredReturn"),
      meetings: results.flatMap(({ meetings }) => meetings),
    };
  }

  private async learn(
    round: number,
    samples: number,
    objective: Objective,
    learningRate: number,
  ): Promise<Float64Array> {
    const { settings, optimised } = this;
    const { parameters } = optimised;
    // No part may be empty in every shard.
    const parts = Math.max(1, Math.floor(samples / Math.max(settings.minibatch, this.shards.length)));
    const totals = new Float64Array(Sum.Count);
    for (let step = 0; step < settings.epochs * parts; step++) {
      const job = { kind: "learn" as const, parameters, part: step % parts, parts, objective };
      const learned = await Promise.all(this.shards.map((shard) => this.askKeeper({ ...job, shard })));
      const [{ gradient, sums }, ...others] = learned as Learned[];
      for (const other of others) {
        addTo(gradient, other.gradient);
        addTo(sums, other.sums);
      }
      addTo(totals, sums);
      const length = lengthOf(gradient);
      if (!Number.isFinite(length + sums[Sum.Loss])) throw notFinite(round);
      stepAdam(
        optimised,
        gradient,
        Math.min(1 / sums[Sum.Samples], settings.gradientNorm / (length || 1)),
        learningRate,
      );
    }
    if (!parameters.every(Number.isFinite)) throw notFinite(round);
    return totals;
  }
}

function addTo(total: Float32Array | Float64Array, more: Float32Array | Float64Array): void {
  for (let at = 0; at < total.length; at++) total[at] += more[at];
}

function notFinite(round: number): TrainingError {
  return new TrainingError(
    `The loss is not finite in update ${round}. Lower "learningRate" with --tune, and check that the rewards are finite.`,
  );
}
