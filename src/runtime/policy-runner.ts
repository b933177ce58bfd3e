import { InputError, quote } from "../core/errors.js";
import { inOrder } from "../core/jobs.js";
import type { Decision, Policy, PolicyNote, PolicySetup } from "../core/policy.js";
import type { Exchange, Message } from "../core/text.js";
import { type EnvView, type Outcome, outcomeOf } from "./env-view.js";
import { type Group, type Roster, rosterOf } from "./groups.js";
import { OrderReader } from "./orders.js";
import { copiesOf, type Inputs, setupOf, viewsOf } from "./policy-inputs.js";
import { isBuiltIn } from "./policy-spec.js";
import { failureText, type Replay, type ReplayFailure, withExchanges, withKeys } from "./replay.js";
import { lastingNote, playBySkills, type SkillPolicyOptions } from "./skill-policy.js";
import { playByText } from "./text/play-by-text.js";
import { type PolicyUsage, usageByPolicy } from "./usage.js";

export interface EpisodeResult extends Outcome, Roster {
  /** Present if the episode was recorded. */
  readonly replay?: Replay;
  /** Present if any policy played in text: the decisions, calls, tokens and refusals of each. */
  readonly usage?: readonly PolicyUsage[];
}

/** The same result with what players in text were asked and answered, which is in the order of the steps. */
export function withText(result: EpisodeResult, exchanges: readonly Exchange[]): EpisodeResult {
  if (exchanges.length === 0) return result;
  const { replay, ...rest } = result;
  const usage = usageByPolicy(exchanges, result.policies);
  return { ...rest, usage, ...(replay && { replay: withExchanges(replay, exchanges) }) };
}

/** A policy threw, or gave something that is not an action for each of its agents. */
export class PolicyError extends Error {
  override readonly name = "PolicyError";
  readonly policy: string;
  /** The episode up to the step that failed, with its replay if it was recorded. */
  readonly result: EpisodeResult;
  /** @internal The first agent of the policy that failed. */
  readonly agent: number;
  /** @internal */
  readonly reason: string;
  /** @internal As a replay stores it. */
  readonly failure: ReplayFailure;

  constructor(policy: string, result: EpisodeResult, cause: unknown, agent = 0) {
    const reason = cause instanceof Error ? cause.message : `It threw ${quote(cause)}.`;
    const failure = { policy, agent, step: result.steps, reason };
    super(failureText(failure, result.seed), { cause });
    this.policy = policy;
    this.result = result.replay ? { ...result, replay: withKeys(result.replay, { failure }) } : result;
    this.agent = agent;
    this.reason = reason;
    this.failure = failure;
  }
}

function isBystander(error: unknown): boolean {
  return error instanceof PolicyError && (error.cause as { isBystander?: boolean } | undefined)?.isBystander === true;
}

/**
 * After a first failure, waits for the proxies' calls, since a process that is still thinking would give its answer to
 * the next episode. A process that dies fails all its calls, so this gives the error of the one that brought it down.
 */
export async function culpritOf(first: unknown, calls: readonly Promise<unknown>[]): Promise<unknown> {
  const errors = (await Promise.allSettled(calls)).flatMap((call) => (call.status === "rejected" ? [call.reason] : []));
  return [first, ...errors].find((error) => !isBystander(error)) ?? first;
}

/** A group's policy has been called, and has yet to answer. */
export interface PendingAnswer extends Group {
  readonly answer: Promise<void>;
}

/** Of several that fail, the first in the list is blamed, as when none is async. */
export function awaitAnswers(pending: readonly PendingAnswer[], watchdog: Watchdog | undefined): Promise<void> {
  const answersOf = (some: readonly PendingAnswer[]): Promise<void>[] => some.map(({ answer }) => answer);
  return inOrder(answersOf(pending), (at) => watchdog?.waitFor(pending[at].agents[0])).then(
    () => watchdog?.leave(),
    async (error) => {
      throw await culpritOf(error, answersOf(pending.filter(({ definition }) => definition.isProxy)));
    },
  );
}

/** Hears whose turn it is, so that another thread can time a policy and blame the right one. */
export interface Watchdog {
  /** The calls that follow are for this step of this episode. */
  reach(seed: number, step: number): void;
  /** The policy of this agent is about to be called. */
  enter(agent: number): void;
  /** Its promise is now waited for. */
  waitFor(agent: number): void;
  /** No policy is running any more. */
  leave(): void;
}

export interface RunnerOptions extends SkillPolicyOptions {
  readonly watchdog?: Watchdog;
  /** Whether `takeNotes` will be called. A policy in another process sends its notes only then. */
  readonly takesNotes?: boolean;
  /** Whether `takeNotes` gives those of built-in policies too, as a viewer wants. */
  readonly takesAllNotes?: boolean;
  /** What players in text have said to their teammates. The runners of one episode share it. */
  readonly messages?: Message[];
  /** The replay so far, for the result of a failed episode. */
  replay?(): Replay | undefined;
}

interface Instance extends Group, Inputs {
  readonly policy: Policy;
}

const NO_EXCHANGES: readonly Exchange[] = [];

/** Creates the policies of one episode, calls them, checks what they give, and blames the one that fails. */
export class PolicyRunner {
  /** What the last `decide` gave, checked. Agents in no group do nothing. */
  readonly orders: OrderReader;
  private readonly env: EnvView;
  private readonly groups: readonly Group[];
  private readonly options: RunnerOptions;
  private readonly instances: readonly Instance[];
  private readonly messages: Message[];
  /** The policies that play in text, each with how many of its exchanges `takeExchanges` has given. */
  private readonly speakers: { readonly policy: Policy; taken: number }[] = [];
  private hasEnded = false;

  /** The policies start at the env's present step. */
  constructor(env: EnvView, groups: readonly Group[], options: RunnerOptions = {}) {
    this.env = env;
    this.groups = groups;
    this.options = options;
    this.messages = options.messages ?? [];
    this.orders = new OrderReader(env.shape, [env.simulation]);
    options.watchdog?.reach(env.seed, env.simulation.tick);
    this.instances = groups.map((group) => this.create(group));
    options.watchdog?.leave();
  }

  /** Asks every policy for its actions in the present state. It returns a promise only if one of them does. */
  decide(): Promise<void> | undefined {
    this.options.watchdog?.reach(this.env.seed, this.env.simulation.tick);
    for (let at = 0; at < this.instances.length; at++) {
      const answer = this.call(this.instances[at]);
      if (answer !== undefined) return this.decideTogether(at, answer);
    }
    this.options.watchdog?.leave();
    return undefined;
  }

  /** Gives the notes of users' policies, skills and players in text. A viewer can run a built-in policy for its other notes. */
  takeNotes(take: (agent: number, note: PolicyNote | undefined) => void): void {
    for (const instance of this.instances) {
      const { definition } = instance;
      const isRerun = isBuiltIn(definition) && definition.control !== "skills" && !definition.readsText;
      const isLeftOut = isRerun && !this.options.takesAllNotes;
      if (instance.policy.notes === undefined || isLeftOut) continue;
      try {
        this.options.watchdog?.enter(instance.agents[0]);
        const notes = instance.policy.notes();
        // A player in text commands skills, so its notes are stored as theirs are.
        const skills = definition.readsText ? this.env.game.skills : undefined;
        for (const [at, agent] of instance.agents.entries()) {
          const note = notes?.[at];
          take(agent, skills && note ? lastingNote(skills, note) : note);
        }
      } catch (error) {
        throw this.blame(instance, error);
      }
    }
  }

  /** Every prompt and answer so far, in the order of the steps. */
  exchanges(): Exchange[] {
    return this.speakers.flatMap(({ policy }) => policy.exchanges?.() ?? []).sort((a, b) => a.step - b.step);
  }

  /** The prompts and answers since the last call. */
  takeExchanges(): readonly Exchange[] {
    if (this.speakers.length === 0) return NO_EXCHANGES;
    return this.speakers.flatMap((speaker) => {
      const fresh = speaker.policy.exchanges?.().slice(speaker.taken) ?? [];
      speaker.taken += fresh.length;
      return fresh;
    });
  }

  /** Frees the policies in other processes for another episode. Call it when this one is over, fails or is abandoned. */
  end(): void {
    if (this.hasEnded) return;
    this.hasEnded = true;
    for (const { definition, policy, agents } of this.instances) {
      if (definition.isProxy) policy.end?.(agents.map((agent) => this.env.simulation.score(agent)));
    }
  }

  /** The episode so far. */
  result(): EpisodeResult {
    const replay = this.options.replay?.();
    const roster = rosterOf(this.groups, this.env.shape.agentCount);
    return withText({ ...outcomeOf(this.env), ...roster, ...(replay && { replay }) }, this.exchanges());
  }

  private create(group: Group): Instance {
    const { definition, agents } = group;
    try {
      this.options.watchdog?.enter(agents[0]);
      const setup = setupOf(this.env, group, this.options.takesNotes);
      const bySkills = definition.control === "skills";
      const text: Partial<PolicySetup> = {
        playByText: (start, seating) => playByText(this.env, setup, start, { seating, messages: this.messages }),
      };
      const policy = bySkills
        ? playBySkills(this.env, definition, setup, this.options)
        : definition.create(definition.readsText ? { ...setup, ...text } : setup);
      if (definition.readsText) this.speakers.push({ policy, taken: 0 });
      const isOurs = bySkills || isBuiltIn(definition) || definition.isProxy;
      return { ...group, policy, ...(isOurs ? viewsOf : copiesOf)(this.env, agents) };
    } catch (error) {
      // A policy refuses params or a config that it cannot play with an InputError, which is the caller's to mend.
      throw error instanceof InputError ? error : this.blame(group, error);
    }
  }

  private call(instance: Instance): Promise<void> | undefined {
    try {
      instance.refresh?.();
      this.options.watchdog?.enter(instance.agents[0]);
      const decision = instance.policy.act(instance.observations, instance.masks);
      if (decision instanceof Promise) return this.takeLater(instance, decision);
      this.orders.take(instance.agents, decision);
      return undefined;
    } catch (error) {
      throw this.blame(instance, error);
    }
  }

  /** The rest are called without waiting. */
  private decideTogether(first: number, answer: Promise<void>): Promise<void> {
    const { watchdog } = this.options;
    if (first === this.instances.length - 1) {
      watchdog?.waitFor(this.instances[first].agents[0]);
      return watchdog ? answer.then(() => watchdog.leave()) : answer;
    }
    const ask = async (instance: Instance): Promise<void> => this.call(instance);
    const pending = this.instances.slice(first).map((instance, at) => {
      const { definition, agents } = instance;
      return { definition, agents, answer: at === 0 ? answer : ask(instance) };
    });
    return awaitAnswers(pending, watchdog);
  }

  private takeLater(instance: Instance, decision: Promise<Decision>): Promise<void> {
    return decision.then(
      (decided) => {
        try {
          this.orders.take(instance.agents, decided);
        } catch (error) {
          throw this.blame(instance, error);
        }
      },
      (error) => {
        // A proxy's policy is created with its first step, and may refuse the config then.
        throw instance.definition.isProxy && error instanceof InputError ? error : this.blame(instance, error);
      },
    );
  }

  private blame({ definition, agents }: Group, cause: unknown): PolicyError {
    return new PolicyError(definition.name, this.result(), cause, agents[0]);
  }
}
