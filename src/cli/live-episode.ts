import type { PolicyNote } from "../core/policy.js";
import type { Exchange } from "../core/text.js";
import type { Team } from "../evaluate/seating.js";
import { ProcessError } from "../node/policies/processes/process-error.js";
import { type AskPolicies, LivePlayer, type LiveSetup } from "../node/workers/live-player.js";
import type { Env } from "../runtime/env.js";
import { outcomeOf } from "../runtime/env-view.js";
import { partition, type Roster } from "../runtime/groups.js";
import type { Answer, LiveReply } from "../runtime/live.js";
import { type EpisodeResult, PolicyError, withText } from "../runtime/policy-runner.js";
import { unpackNote } from "../runtime/replay-notes.js";
import { Recorder } from "../runtime/replay-recorder.js";
import { stopped } from "./stopping.js";
import { warnOfPolicies } from "./workers.js";

interface LiveEpisodeOptions extends Pick<LiveSetup, "timeout" | "prints"> {
  readonly record: boolean;
}

/** An episode whose policies run in a thread, and are asked for each step only when it is due. */
export class LiveEpisode {
  private readonly team: Team;
  private readonly player: LivePlayer;
  private readonly records: boolean;
  private readonly exchanges: Exchange[] = [];
  private roster: Roster;
  private recorder: Recorder | undefined;
  private askPolicies: AskPolicies | undefined;
  private last: Answer | undefined;
  private error: unknown;

  /** The env has just been reset. */
  constructor(
    readonly env: Env,
    spec: string,
    { record, ...setup }: LiveEpisodeOptions,
  ) {
    this.team = { spec, size: env.agentCount };
    this.player = new LivePlayer({ ...setup, game: env.game.name, config: { ...env.config }, teams: [this.team] });
    this.records = record;
    const policies = Array<string>(env.agentCount).fill(spec);
    this.roster = { policies, groups: partition(policies), readsState: false };
    stopped.addEventListener("abort", () => void this.close());
  }

  /** A failure ends it too, so that its last picture is shown. `result` then throws. */
  get done(): boolean {
    return this.env.terminated || this.error !== undefined;
  }

  /** Call it first. It refuses a policy that cannot be loaded. */
  async load(): Promise<void> {
    try {
      const [loaded] = await this.player.load();
      warnOfPolicies([loaded]);
      const policies = loaded.members.map(({ name }) => name);
      this.roster = { policies, groups: partition(policies), readsState: loaded.readsState };
    } catch (error) {
      if (!stopped.aborted) throw error;
    }
    if (this.records) this.recorder = new Recorder(this.env, this.roster);
  }

  async step(): Promise<void> {
    try {
      this.take(await this.ask());
      // The policies hear how the episode came out.
      if (this.env.terminated) await this.ask();
    } catch (error) {
      if (!stopped.aborted) this.error = error;
    }
  }

  notes(): (PolicyNote | undefined)[] {
    const notes: (PolicyNote | undefined)[] = [];
    for (const { agent, note } of this.last?.notes ?? []) notes[agent] = unpackNote(note);
    return notes;
  }

  /** The episode so far. Throws PolicyError if a policy has failed. */
  result(): EpisodeResult {
    if (this.error !== undefined) throw this.error;
    const replay = this.recorder?.replay();
    return withText({ ...outcomeOf(this.env), ...this.roster, ...(replay && { replay }) }, this.exchanges);
  }

  close(): Promise<void> {
    return this.player.close();
  }

  private ask(): Promise<LiveReply> {
    this.askPolicies ??= this.open();
    return this.askPolicies(this.last === undefined ? [] : [this.last.actions]);
  }

  private open(): AskPolicies {
    const { env, roster, team } = this;
    const groups = roster.groups.map((agents) => ({ policy: roster.policies[agents[0]], agents, thinksAlong: false }));
    const start = { config: { ...env.config }, seed: env.seed, groups, handover: 0 };
    return this.player.open(start, Array(groups.length).fill(team));
  }

  private take(reply: LiveReply): void {
    const { env, recorder } = this;
    if (reply.failure !== undefined) {
      const { agent, reason, traceback } = reply.failure;
      const cause = new ProcessError(reason, "error", traceback);
      throw new PolicyError(this.roster.policies[agent], this.result(), cause, agent);
    }
    [this.last] = reply.answers;
    this.exchanges.push(...(this.last.exchanges ?? []));
    const notes = this.notes();
    for (let agent = 0; agent < env.agentCount; agent++) recorder?.notes.add(env.tick, agent, notes[agent]);
    env.advance(this.last.actions);
    recorder?.record();
  }
}
