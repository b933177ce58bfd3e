import { InputError } from "../../core/errors.js";
import { RANDOM_WORDS, Random, Stream } from "../../core/random.js";
import { make } from "../../runtime/env.js";
import type { Experiment } from "../algorithm.js";
import { drawLineup, type Meeting, meetingsOf, type Rival } from "../opponents/lineup.js";
import type { StartPlayers } from "../opponents/players.js";
import { recent } from "../recent.js";
import { trainingSeed } from "../seeds.js";
import { drawVariant, type Variant, variedStages } from "../variants.js";
import { ActorCritic } from "./actor-critic.js";
import { estimateAdvantages, standardiseAdvantages } from "./advantages.js";
import { architectureOf } from "./architecture.js";
import { Experience, type Samples } from "./experience.js";
import { Learner, type Objective } from "./learner.js";
import { Rollout } from "./rollout.js";
import type { Settings } from "./settings.js";

const MOST_EMPTY_EPISODES = 100;
/** Beside short episodes, only this many shards play a whole one. With many cores, whole ones would fill the update. */
const WHOLE_EPISODES = 2;

/** Plays a shard's episodes. Its samples stay with the worker, so only parameters and gradients cross threads. */
export interface PlayJob {
  readonly kind: "play";
  readonly shard: number;
  readonly parameters: Float32Array;
  readonly stage: number;
  readonly samples: number;
  readonly seed: number;
  readonly valueScale: number;
  /** Present while the teacher labels. */
  readonly teacherShare?: number;
  readonly rivals?: readonly Rival[];
  /** Whether the samples go back instead, as they must from a cluster, whose cores keep nothing. */
  readonly returnsShard?: boolean;
}

/** A shard that has been played: its samples, and the state of the generator that is to shuffle them. */
export interface PlayedShard {
  readonly samples: Samples;
  readonly words: Int32Array;
}

/** Takes over a shard that was played elsewhere, as if it had been played here. */
export interface AdoptJob {
  readonly kind: "adopt";
  readonly shard: number;
  /** As in the job that played it. */
  readonly samples: number;
  readonly played: PlayedShard;
}

export interface Played {
  readonly episodes: number;
  readonly samples: number;
  /** The episodes of the present stage, and the sum of their scores. The others are short, or review earlier stages. */
  readonly scored: number;
  readonly score: number;
  /** The sum, over the episodes, of an agent's mean reward. */
  readonly reward: number;
  /** A sum over the samples. */
  readonly squaredReturn: number;
  readonly meetings: readonly Meeting[];
  readonly shard?: PlayedShard;
}

/** Differentiates the loss over one of `parts` equal parts of a shard's samples. Part 0 shuffles them first. */
export interface LearnJob {
  readonly kind: "learn";
  readonly shard: number;
  readonly parameters: Float32Array;
  readonly part: number;
  readonly parts: number;
  readonly objective: Objective;
}

export interface Learned {
  readonly gradient: Float32Array;
  readonly sums: Float64Array;
}

export type PpoJob = PlayJob | AdoptJob | LearnJob;
export type PpoResult = Played | Learned | undefined;

interface Shard {
  readonly experience: Experience;
  readonly random: Random;
  /** The state of `random`. */
  readonly words: Int32Array;
}

function shuffle({ experience: { order, count }, random }: Shard): void {
  for (let last = count - 1; last > 0; last--) {
    const other = random.below(last + 1);
    const sample = order[last];
    order[last] = order[other];
    order[other] = sample;
  }
}

export function createWorker(
  experiment: Experiment,
  settings: Settings,
  startPlayers: StartPlayers,
): (job: PpoJob) => PpoResult | Promise<PpoResult> {
  const architecture = architectureOf(experiment, settings);
  const { layout, centralState } = architecture;
  const networks = new ActorCritic(architecture);
  const learner = new Learner(layout, networks);
  const stages = variedStages(experiment, "ppo", settings.variants);
  const { shortEpisodes, horizon } = settings;
  const rollouts = recent<Rollout>();
  const shards: Shard[] = [];
  const mostSamples = ({ config, agentCount }: Variant): number =>
    (Math.min(config.maxSteps, horizon) + 1) * agentCount;
  // A taught run plays only the last stage, so the others need not suit its variants.
  const longestEpisode = stages
    .slice(experiment.imitates ? -1 : 0)
    .flatMap((stage) => stage.variants().map(mostSamples))
    .reduce((most, samples) => Math.max(most, samples));

  function shardOf(shard: number, samples: number): Shard {
    const words = new Int32Array(RANDOM_WORDS);
    shards[shard] ??= {
      experience: new Experience(layout, samples + longestEpisode, centralState?.inputs.length),
      random: new Random(words),
      words,
    };
    return shards[shard];
  }

  async function play(job: PlayJob): Promise<Played> {
    const { stage, samples, seed, valueScale, teacherShare, rivals, returnsShard } = job;
    const { experience, random, words } = shardOf(returnsShard ? 0 : job.shard, samples);
    const recording = { experience, random, valueScale, discount: settings.discount, teacherShare, startPlayers };
    const played = {
      episodes: 0,
      samples: 0,
      scored: 0,
      score: 0,
      reward: 0,
      squaredReturn: 0,
      meetings: [] as Meeting[],
    };
    random.seed(seed, Stream.Training);
    let end = 0;
    for (; end < samples; played.episodes++) {
      const start = end;
      const reviews = !experiment.imitates && stage > 0 && played.episodes > 0 && random.fraction() < settings.review;
      const drawnStage = reviews ? random.below(stage) : stage;
      const variants = stages[drawnStage].variants();
      const drawn = drawVariant(variants, random);
      const variant = variants[drawn];
      const wholeLength = Math.min(variant.stepLimit ?? horizon, horizon);
      const isShort = shortEpisodes.length > 0 && (played.episodes > 0 || job.shard >= WHOLE_EPISODES);
      const stepLimit = Math.min(
        isShort ? shortEpisodes[random.below(shortEpisodes.length)] : wholeLength,
        wholeLength,
      );
      const rollout = rollouts(`${drawnStage} ${drawn} ${stepLimit}`, () => {
        const env = make(experiment.game, variant.config, { stepLimit });
        return new Rollout(env, architecture, networks, experience.rowSize);
      });
      const { sides } = variant;
      const lineup = rivals && drawLineup(rivals, sides.length, seed + played.episodes, random);
      end = await rollout.play(recording, start, trainingSeed(random), lineup && { sides, lineup });
      if (lineup !== undefined) played.meetings.push(...meetingsOf(rollout.env.simulation, sides, lineup));
      if (end === 0 && played.episodes >= MOST_EMPTY_EPISODES) {
        throw new InputError("No agent ever has a choice in this config, so there is nothing to learn.");
      }
      estimateAdvantages(experience, start, end, rollout.agents.length, settings);
      played.reward += rollout.reward / rollout.agents.length;
      if (reviews || stepLimit < wholeLength) continue;
      played.scored++;
      played.score += rollout.score;
    }
    for (let sample = 0; sample < end; sample++) {
      if (experience.isPlaying[sample] === 0) continue;
      experience.order[played.samples++] = sample;
      played.squaredReturn += experience.returns[sample] ** 2;
    }
    experience.count = played.samples;
    standardiseAdvantages(experience);
    return returnsShard ? { ...played, shard: { samples: experience.export(end), words: words.slice() } } : played;
  }

  function adopt({ shard, samples, played }: AdoptJob): undefined {
    const { experience, words } = shardOf(shard, samples);
    experience.import(played.samples);
    words.set(played.words);
  }

  function learn({ shard, part, parts, objective }: LearnJob): Learned {
    const { experience } = shards[shard];
    if (part === 0) shuffle(shards[shard]);
    const boundary = (index: number): number => Math.floor((index * experience.count) / parts);
    const gradient = learner.differentiate(experience, boundary(part), boundary(part + 1), objective);
    return { gradient, sums: learner.sums.slice() };
  }

  return (job) => {
    if (job.kind === "adopt") return adopt(job);
    networks.load(job.parameters);
    return job.kind === "play" ? play(job) : learn(job);
  };
}
