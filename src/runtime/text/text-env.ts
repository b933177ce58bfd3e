import { z } from "zod";
import { isPlainObject, parseInput } from "../../core/config.js";
import type { ConfigLayers } from "../../core/config-layers.js";
import { InputError, quote, within } from "../../core/errors.js";
import type { Game, GameConfig, RenderOptions, Stats } from "../../core/game.js";
import { mean } from "../../core/lists.js";
import { withAllAgents } from "../../core/sides.js";
import { type Answer, type Briefing, type Command, SEATINGS, type Seating } from "../../core/text.js";
import { ActionLog } from "../action-log.js";
import { shareAgents } from "../controlled-agents.js";
import { type Env, make } from "../env.js";
import type { EnvOptions, ResetOptions } from "../env-options.js";
import { type Group, groupsOf } from "../groups.js";
import type { EpisodeResult } from "../policy-runner.js";
import { isPath, type PolicyChoice, resolveLineup, sourcesIn } from "../policy-spec.js";
import type { Replay } from "../replay.js";
import { TextEpisode, type TextPlayers } from "./text-episode.js";
import { packText, type StepResult, unpackText } from "./text-snapshot.js";
import { type Tool, toolsOf } from "./tool-calls.js";

/** One policy for all the agents in question, or one for each. */
type Lineup = PolicyChoice | readonly PolicyChoice[];

export interface TextEnvOptions extends Pick<EnvOptions, "stepLimit" | "stage" | "configs" | "rewardTerms"> {
  /** The agents that the caller plays. The default is all of the config's, or agent 0 if there are `teammates`. */
  readonly controlled?: readonly number[];
  /** With "agent", each of those is a player of its own. The default is "side": a player for each side. */
  readonly seating?: Seating;
  /** Plays the other agents of the caller's side. */
  readonly teammates?: Lineup;
  /** Plays the other sides, in place of the game's own players. */
  readonly opponents?: Lineup;
  /** What replays call the caller. */
  readonly name?: string;
}

/** One of the caller's players, as the last step left it. */
export interface TextSeat extends Briefing {
  readonly observation: string;
  /** Whether the next step reads its answer. */
  readonly isDue: boolean;
  /** False once its agents are out, or the game is over. */
  readonly isPlaying: boolean;
  /** The sum over the last step's ticks, as a mean of its agents. */
  readonly reward: number;
  /** A sentence for each command of its last answer that was refused. */
  readonly refusals: readonly string[];
}

/** A policy's failure leaves an episode stopped between two ticks, or lost if it was being started or restored. */
type Status = "ready" | "busy" | "stopped" | "lost";

const FAILED = "A policy has failed, or a call was interrupted. Call reset or restore first.";
const NOT_DUE = "You have nothing to decide now, and your commands stand.";
const NOT_ASKED = "Refused the whole answer: you were not asked.";

function checkAnswer(answer: unknown): Answer {
  if (typeof answer === "string") return { text: answer };
  if (isPlainObject(answer) && typeof answer.text === "string") {
    const { text, reasoning } = answer;
    return typeof reasoning === "string" ? { text, reasoning } : { text };
  }
  throw new InputError(`An answer is text, not ${quote(answer)}.`);
}

/** One game, from text to text. It starts as if reset with seed 0, and never resets by itself. */
export class TextEnv {
  private episode!: TextEpisode;
  private last!: StepResult;
  private status: Status = "ready";

  /** @internal */
  constructor(
    /** @internal */
    readonly env: Env,
    private readonly lineup: TextPlayers,
  ) {
    env.slots[0].log = new ActionLog(env.seed, env.agentCount);
    this.begin();
  }

  get game(): Game {
    return this.env.game;
  }

  get config(): GameConfig {
    return this.env.config;
  }

  get seed(): number {
    return this.env.seed;
  }

  get tick(): number {
    return this.env.tick;
  }

  /** The caller's players. `rules`, `commands`, `tools`, `observation`, `reward` and `refusals` are the first one's. */
  get players(): TextSeat[] {
    return this.episode.dialogues.map((_, player) => this.seat(player));
  }

  /** The game's rules under this episode's config, its commands, and how to answer. */
  get rules(): string {
    return this.episode.dialogues[0].briefing.rules;
  }

  get commands(): readonly Command[] {
    return this.episode.dialogues[0].briefing.commands;
  }

  /** The commands with JSON schemas, for a model that calls tools. */
  get tools(): Tool[] {
    return toolsOf(this.commands);
  }

  /** The prompt to answer, or at the end how the game ended. */
  get observation(): string {
    return this.seat(0).observation;
  }

  get reward(): number {
    return this.last.rewards[0];
  }

  get refusals(): readonly string[] {
    return this.last.refusals[0];
  }

  /** The ticks that the last step played: none if a player is asked again after a refusal. */
  get ticksPassed(): number {
    return this.last.ticksPassed;
  }

  /** The rules have ended the episode, or all the caller's agents are out. */
  get terminated(): boolean {
    return this.episode.isTerminated;
  }

  get truncated(): boolean {
    return this.env.truncated && !this.terminated;
  }

  /** Starts an episode. Without a seed it takes the one after the last, from 0. */
  reset(seed?: number, options?: ResetOptions): void {
    this.checkIdle();
    this.env.reset(seed, options);
    this.env.slots[0].log = new ActionLog(this.env.seed, this.env.agentCount);
    this.begin();
  }

  /** Takes an answer, or a list with one for each player, and plays until a player has something to decide. */
  async step(answers: string | Answer | readonly (string | Answer)[]): Promise<void> {
    const { episode } = this;
    const given = this.checkStep(Array.isArray(answers) ? answers : [answers]);
    await this.exclusively("stopped", () => {
      const refusals = given.map((answer, player) => {
        if (episode.dialogues[player].isDue) return episode.answer(player, answer).refusals;
        return ["", "wait"].includes(answer.text.trim()) ? [] : [NOT_ASKED];
      });
      return this.playOn(refusals);
    });
  }

  /** The whole episode so far, which any text env with the same game, config and players can restore. */
  snapshot(): Uint8Array {
    this.checkIdle();
    if (this.status === "lost") throw new InputError(FAILED);
    const { env, episode, last, seats } = this;
    const answers = episode.exchanges.map(({ step, agents, text, reasoning }) => {
      return { step, player: seats.indexOf(agents), text, reasoning };
    });
    return packText({ seats, answers, last, state: env.snapshot(), log: env.slots[0].log as ActionLog });
  }

  /** It plays the episode's actions and answers again, which gives commands and policies their memory back. */
  async restore(snapshot: Uint8Array): Promise<void> {
    this.checkIdle();
    const { env } = this;
    const { answers, last, state, log } = unpackText(snapshot, this.seats, env.agentCount);
    env.restore(state);
    env.slots[0].log = log;
    const ticks = env.recall(0);
    let isAtEnd = ticks.next().done;
    this.begin();
    await this.exclusively("lost", async () => {
      for (let next = 0; ; ) {
        for (; answers[next]?.step === env.tick; next++) {
          const { player, text, reasoning } = answers[next];
          this.episode.answer(player, checkAnswer({ text, reasoning }));
        }
        if (isAtEnd) break;
        const pending = this.episode.tick(() => {
          isAtEnd = ticks.next().done;
        });
        if (pending !== undefined) await pending;
      }
      this.last = last;
      // The snapshot may be of a step that a failure stopped.
      if (!this.episode.isPaused) await this.playOn(last.refusals.map(() => []));
    });
  }

  /** The episode so far, with every prompt and answer. */
  replay(): Replay {
    return this.result().replay as Replay;
  }

  /** The episode so far, as `runEpisode` gives it, with its replay. */
  result(): EpisodeResult {
    return this.episode.result();
  }

  /** How well an agent has done, from 0 to 1. The default is the caller's first. */
  score(agent: number = this.lineup.controlled[0]): number {
    return this.env.score(agent);
  }

  hash(): string {
    return this.env.hash();
  }

  /** Like `render`, it tells the whole truth, so it is not for a player's eyes. */
  stats(): Stats {
    return this.env.stats();
  }

  render(options?: RenderOptions): string {
    return this.env.render(options);
  }

  /** @internal Frees the policies in other processes, of an episode that is abandoned. */
  close(): void {
    this.episode.end();
  }

  private get seats(): (readonly number[])[] {
    return this.episode.dialogues.map(({ briefing }) => briefing.agents);
  }

  private seat(player: number): TextSeat {
    const dialogue = this.episode.dialogues[player];
    const isDone = this.episode.isOver || !dialogue.isPlaying;
    const isDue = dialogue.isDue && !isDone;
    return {
      ...dialogue.briefing,
      observation: isDone ? dialogue.lastText() : isDue ? dialogue.prompt() : NOT_DUE,
      isDue,
      isPlaying: dialogue.isPlaying,
      reward: this.last.rewards[player],
      refusals: this.last.refusals[player],
    };
  }

  private begin(): void {
    this.episode?.end();
    this.status = "lost";
    this.episode = new TextEpisode(this.env, this.lineup);
    this.last = { ticksPassed: 0, rewards: this.seats.map(() => 0), refusals: this.seats.map(() => []) };
    this.status = "ready";
  }

  private async playOn(refusals: StepResult["refusals"]): Promise<void> {
    const { env, episode, seats } = this;
    const before = env.tick;
    const sums = new Float64Array(env.agentCount);
    while (!episode.isPaused) {
      const pending = episode.tick();
      if (pending !== undefined) await pending;
      for (let agent = 0; agent < sums.length; agent++) sums[agent] += env.rewards[agent];
    }
    const rewards = seats.map((agents) => mean(agents.map((agent) => sums[agent])));
    this.last = { ticksPassed: env.tick - before, rewards, refusals };
  }

  private async exclusively(onFailure: Status, work: () => Promise<void>): Promise<void> {
    this.status = "busy";
    try {
      await work();
      this.status = "ready";
    } catch (error) {
      this.status = onFailure;
      this.episode.end(error);
      throw error;
    }
  }

  private checkIdle(): void {
    if (this.status === "busy") throw new InputError("The last step or restore has not finished. Await it first.");
  }

  private checkStep(answers: readonly unknown[]): Answer[] {
    this.checkIdle();
    if (this.status !== "ready") throw new InputError(FAILED);
    if (this.episode.isOver) {
      throw new InputError(`The episode ended at tick ${this.tick}. Call reset or restore before the next step.`);
    }
    const { length } = this.episode.dialogues;
    if (answers.length === length) return answers.map(checkAnswer);
    throw new InputError(`A step takes one answer for each player (${length}), not ${answers.length}.`);
  }
}

const OPTIONS = z.strictObject({
  controlled: z.array(z.number()).optional(),
  seating: z.enum(SEATINGS).optional(),
  teammates: z.custom<Lineup>().optional(),
  opponents: z.custom<Lineup>().optional(),
  name: z.string().min(1).default("the caller"),
  // The env checks these.
  stepLimit: z.custom<EnvOptions["stepLimit"]>().optional(),
  stage: z.custom<EnvOptions["stage"]>().optional(),
  configs: z.custom<EnvOptions["configs"]>().optional(),
  rewardTerms: z.custom<EnvOptions["rewardTerms"]>().optional(),
});

/** Makes a text env of a game, such as `makeText("empire", { difficulty: "easy" })`. */
export function makeText(game: string | Game, config: ConfigLayers = {}, options: TextEnvOptions = {}): TextEnv {
  const {
    controlled = null,
    teammates = null,
    opponents = null,
    seating,
    name,
    ...rest
  } = parseInput("options", OPTIONS, options);
  const asked = make(game, config);
  const shares = shareAgents(asked.game, asked.config, { controlled, teammates, opponents }, "the caller");
  const env = make(asked.game, opponents === null ? config : { ...withAllAgents(asked.game, asked.config) }, rest);

  function groupsFor(option: "teammates" | "opponents", choice: Lineup | null): Group[] {
    const agents = shares[option];
    if (choice === null) return [];
    if ([choice].flat().some((each) => typeof each === "string" && sourcesIn(each).some(isPath))) {
      throw new InputError(`${option}: makeText loads no file. Import the policy, and give its definition.`);
    }
    if (agents.length === 0) throw new InputError(`No agent is left for ${option}. Leave it out, or control fewer.`);
    return groupsOf(
      within(option, () => resolveLineup(env.game, agents.length, choice)),
      agents,
      shares.sides,
    );
  }

  const others = [...groupsFor("teammates", teammates), ...groupsFor("opponents", opponents)];
  return new TextEnv(env, { controlled: shares.controlled, seating, others, name });
}
