import type { Action } from "../core/game.js";
import type { PolicyDefinition, PolicyNote } from "../core/policy.js";
import type { Exchange } from "../core/text.js";
import type { EnvView } from "./env-view.js";
import { agentsAt, isOver, type Stint } from "./lineups.js";
import type { Lapse, Steps } from "./live.js";
import { awaitAnswers, type PendingAnswer, PolicyRunner, type RunnerOptions } from "./policy-runner.js";

export interface RelayOptions extends Pick<RunnerOptions, "watchdog" | "takesNotes" | "takesAllNotes"> {
  /** The steps that have been played already. The list may grow. */
  readonly history: Steps;
  /** The step at which a recording ended. If `history` goes further, these policies have played those steps before. */
  readonly handover: number;
}

interface Leg {
  readonly stint: Stint;
  readonly definition: PolicyDefinition;
  runner?: PolicyRunner;
}

/**
 * Runs the policies of an episode in which agents change hands, with a `PolicyRunner` for each stint.
 *
 * Through the steps that have been played already, a policy thinks along, which brings back its memory, its chance and
 * its notes. One that would have done otherwise has lapsed: it is dropped, and starts afresh when it is next needed.
 * A policy that loses some of its agents still sees them, as it cannot be told, and only its orders to them are ignored.
 */
export class Relay {
  /** By agent, what the last `decide` gave. An agent that none of the stints plays does nothing. */
  readonly actions: Action[];
  /** The prompts and answers of the last `decide`. */
  exchanges: readonly Exchange[] = [];
  private readonly legs: readonly Leg[];
  private readonly lapses: Lapse[] = [];
  private readonly runnerOptions: RunnerOptions;

  /** The env has just been reset. Whoever steps it calls `decide` before each step. */
  constructor(
    private readonly env: EnvView,
    stints: readonly Stint[],
    definitionOf: (policy: string) => PolicyDefinition,
    private readonly options: RelayOptions,
  ) {
    const { watchdog, takesNotes, takesAllNotes } = options;
    this.actions = Array(env.shape.agentCount).fill(0);
    this.legs = stints.map((stint) => ({ stint, definition: definitionOf(stint.policy) }));
    // One runner must not stop the clock while another's policy is still thinking.
    const shared = watchdog && {
      reach: watchdog.reach.bind(watchdog),
      enter: watchdog.enter.bind(watchdog),
      waitFor() {},
      leave() {},
    };
    this.runnerOptions = { watchdog: shared, takesNotes, takesAllNotes, messages: [] };
  }

  /** Ends and creates the policies that are due at the present step. `decide` does so too. */
  prepare(): void {
    const { tick } = this.env.simulation;
    const isNeeded = tick === this.options.handover || tick >= this.options.history.length;
    for (const leg of this.legs) if (isOver(leg.stint, tick)) this.drop(leg);
    for (const leg of this.legs) {
      const { stint, definition } = leg;
      const first = stint.assignments[0].step;
      if (isOver(stint, tick) || !(tick === first || (tick > first && isNeeded))) continue;
      leg.runner ??= new PolicyRunner(this.env, [{ definition, agents: stint.agents }], this.runnerOptions);
    }
    this.options.watchdog?.leave();
  }

  /** Fills `actions`. As with `PolicyRunner.decide`, every policy is called before any is waited for. */
  async decide(): Promise<void> {
    this.prepare();
    const { watchdog, history } = this.options;
    const answers = this.legs.flatMap(({ stint, definition, runner }): PendingAnswer[] => {
      const ask = async (): Promise<void> => runner?.decide();
      return runner === undefined ? [] : [{ definition, agents: stint.agents, answer: ask() }];
    });
    await awaitAnswers(answers, watchdog);
    const { tick } = this.env.simulation;
    this.actions.fill(0);
    this.exchanges = this.legs.flatMap(({ runner }) => runner?.takeExchanges() ?? []);
    for (const leg of this.legs) this.collect(leg, tick, history[tick]);
  }

  /** Gives each agent's note from the policy that played it in the last `decide`. Call it before the step. */
  takeNotes(take: (agent: number, note: PolicyNote | undefined) => void): void {
    for (const { stint, runner } of this.legs) {
      const played = agentsAt(stint, this.env.simulation.tick);
      runner?.takeNotes((agent, note) => played.includes(agent) && take(agent, note));
    }
  }

  /** Those since the last call. */
  takeLapses(): Lapse[] {
    return this.lapses.splice(0);
  }

  /** See `PolicyRunner.end`. */
  end(): void {
    for (const leg of this.legs) this.drop(leg);
  }

  private collect(leg: Leg, step: number, recorded: readonly Action[] | undefined): void {
    const { stint, runner } = leg;
    if (runner === undefined) return;
    const played = agentsAt(stint, step);
    for (const agent of played) this.actions[agent] = runner.orders.actionAt(agent);
    if (recorded === undefined || played.every((agent) => isSameAction(this.actions[agent], recorded[agent]))) return;
    this.lapses.push({ policy: stint.policy, agents: stint.agents, step });
    this.drop(leg);
  }

  private drop(leg: Leg): void {
    leg.runner?.end();
    leg.runner = undefined;
  }
}

/** Both are in the standard form that the env gives to an action. */
export function isSameAction(first: Action, second: Action): boolean {
  return first === second || JSON.stringify(first) === JSON.stringify(second);
}
