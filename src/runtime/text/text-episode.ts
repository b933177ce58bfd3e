import type { PolicyDefinition } from "../../core/policy.js";
import type { Answer, Exchange, Message, Seating } from "../../core/text.js";
import type { Env } from "../env.js";
import { type Group, rosterOf } from "../groups.js";
import { type EpisodeResult, PolicyError, PolicyRunner } from "../policy-runner.js";
import { Recorder } from "../replay-recorder.js";
import { byAgent, Dialogue, seatsOf } from "./dialogue.js";

/** Who plays in a text env. */
export interface TextPlayers {
  /** The caller's agents, rising. */
  readonly controlled: readonly number[];
  readonly seating?: Seating;
  readonly others: readonly Group[];
  /** What replays call the caller. */
  readonly name: string;
}

/** One recorded episode, in which the caller answers for its own players and policies play the other agents. */
export class TextEpisode {
  /** One for each of the caller's players. */
  readonly dialogues: readonly Dialogue[];
  /** The caller's own. */
  readonly exchanges: Exchange[] = [];
  private readonly runner: PolicyRunner;
  private readonly recorder: Recorder;
  private failure: PolicyError | undefined;

  /** The env has just been reset. */
  constructor(
    private readonly env: Env,
    { controlled, seating, others, name }: TextPlayers,
  ) {
    const [view] = env.slots;
    const messages: Message[] = [];
    const dialogues = seatsOf(view, controlled, seating).map((agents) => new Dialogue(view, agents, messages));
    const caller: PolicyDefinition = {
      name,
      about: "Carries out the caller's commands.",
      readsText: true,
      create: () => ({
        act: () => byAgent(dialogues, controlled, (dialogue) => dialogue.act()),
        notes: () => byAgent(dialogues, controlled, (dialogue) => dialogue.notes()),
        exchanges: () => this.exchanges,
      }),
    };
    const groups = [{ definition: caller, agents: controlled }, ...others].sort((a, b) => a.agents[0] - b.agents[0]);
    const options = { messages, takesNotes: true, replay: () => this.recorder.replay() };
    this.dialogues = dialogues;
    this.recorder = new Recorder(env, rosterOf(groups, env.agentCount));
    this.runner = new PolicyRunner(view, groups, options);
    for (const dialogue of dialogues) dialogue.observe();
  }

  get isTerminated(): boolean {
    return !this.dialogues.some(({ isPlaying }) => isPlaying);
  }

  get isOver(): boolean {
    return this.isTerminated || this.env.truncated;
  }

  /** Whether no tick can be played now. */
  get isPaused(): boolean {
    return this.isOver || this.dialogues.some(({ isDue }) => isDue);
  }

  answer(player: number, answer: Answer): Exchange {
    const exchange = this.dialogues[player].take(answer);
    this.exchanges.push(exchange);
    return exchange;
  }

  /** Plays one tick. `play` steps the env in place of what the policies chose. It gives a promise only if one does. */
  tick(play?: () => void): Promise<void> | undefined {
    const pending = this.runner.decide();
    return pending === undefined ? this.advance(play) : pending.then(() => this.advance(play));
  }

  /** Keeps a policy's failure for the replay, and frees the policies in other processes. */
  end(error?: unknown): void {
    if (error instanceof PolicyError) this.failure = error;
    this.runner.end();
  }

  result(): EpisodeResult {
    return this.failure?.result ?? this.runner.result();
  }

  private advance(play?: () => void): undefined {
    const { env, runner, recorder } = this;
    runner.takeNotes((agent, note) => recorder.notes.add(env.tick, agent, note));
    if (play) play();
    else env.step(Array.from(runner.orders.ids, (_, agent) => runner.orders.actionAt(agent)));
    recorder.record();
    for (const dialogue of this.dialogues) dialogue.observe();
    if (this.isOver) this.end();
  }
}
