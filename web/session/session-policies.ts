import { InputError } from "../../src/core/errors.js";
import type { Action } from "../../src/core/game.js";
import type { PolicyDefinition, PolicyNote } from "../../src/core/policy.js";
import type { Exchange } from "../../src/core/text.js";
import type { Env } from "../../src/runtime/env.js";
import { agentsAt, isOver, type Stint } from "../../src/runtime/lineups.js";
import type { Lapse } from "../../src/runtime/live.js";
import { Relay } from "../../src/runtime/relay.js";
import { unpackNote } from "../../src/runtime/replay-notes.js";
import { nameOnServer } from "../served.js";
import { findPolicy, tryPolicy } from "./page-policies.js";
import { PERSON, type Setup, type Sources } from "./protocol.js";
import { ServerPolicies } from "./server-policies.js";

export interface Casting {
  readonly setup: Setup;
  readonly sources: Sources;
  /** The steps of a recording, through which the policies think along. */
  readonly recorded: readonly (readonly Action[])[];
  /** The stints that must be run. */
  readonly needed: readonly Stint[];
  /** Those that are run only for their notes, if they are built in. */
  readonly past: readonly Stint[];
  /** Whether the policies are to be asked for no step but the recorded ones. */
  readonly onlyThinksAlong: boolean;
  /** See `ServerPolicies`. */
  onThinking(step: number | undefined): void;
}

/** What the policies have made of one step. Actions and notes are by agent, and have gaps where none of them plays. */
export interface Thought {
  readonly actions: readonly (Action | undefined)[];
  readonly notes: readonly (PolicyNote | undefined)[];
  readonly exchanges?: readonly Exchange[];
}

/** All the policies of one episode, whether they run in the page or in its server. */
export class SessionPolicies {
  readonly server: ServerPolicies | undefined;
  private readonly relay: Relay;
  private readonly inPage: readonly Stint[];
  /** By the server's names for them. */
  private readonly inServer = new Map<Stint, string>();

  /** The env has just been reset. Throws InputError if a policy that is needed cannot be had. */
  constructor(
    private readonly env: Env,
    private readonly casting: Casting,
  ) {
    const { setup, sources, recorded, needed, past, onlyThinksAlong, onThinking } = casting;
    const definitions = new Map<string, PolicyDefinition>();
    for (const stint of needed) {
      const { policy } = stint;
      const name = nameOnServer(setup.game, policy, sources.server?.served);
      if (name !== undefined) this.inServer.set(stint, name);
      else if (policy !== PERSON) definitions.set(policy, findPolicy(env.game, policy, sources.trained));
    }
    const isBuiltIn = ({ policy }: Stint): boolean => {
      const found = tryPolicy(env.game, policy);
      if (!(found instanceof InputError)) definitions.set(policy, found);
      return !(found instanceof InputError);
    };
    this.inPage = [...past.filter(isBuiltIn), ...needed.filter(({ policy }) => definitions.has(policy))];
    const handover = recorded.length;
    const definitionOf = (policy: string): PolicyDefinition => definitions.get(policy) as PolicyDefinition;
    this.relay = new Relay(env, this.inPage, definitionOf, { history: recorded, handover, takesAllNotes: true });

    if (sources.server === undefined || this.inServer.size === 0) return;
    const groups = [...this.inServer].map(([{ agents, assignments }, policy]) => {
      return { policy, agents, thinksAlong: assignments[0].step < handover, assignments };
    });
    const playsAlone = !onlyThinksAlong && groups.length === needed.length;
    const start = { config: setup.config, seed: setup.seed, groups, handover, playsAlone };
    this.server = new ServerPolicies(sources.server, start, [...recorded], onThinking);
  }

  /** Creates the page's policies that start at the present step, which may refuse their params or the config. */
  prepare(): void {
    this.relay.prepare();
  }

  /** Call it once before each step. */
  async think(): Promise<Thought> {
    const { tick } = this.env;
    const answer = await this.server?.answerAt(tick);
    await this.relay.decide();
    const actions: Action[] = [];
    const notes: (PolicyNote | undefined)[] = [];
    for (const stint of this.inPage)
      for (const agent of agentsAt(stint, tick)) actions[agent] = this.relay.actions[agent];
    this.relay.takeNotes((agent, note) => {
      notes[agent] = note;
    });
    if (answer === undefined) return { actions, notes };
    for (const stint of this.inServer.keys())
      for (const agent of agentsAt(stint, tick)) actions[agent] = answer.actions[agent];
    for (const { agent, note } of answer.notes) notes[agent] = unpackNote(note);
    return { actions, notes, exchanges: answer.exchanges };
  }

  /** Those since the last call, of the policies that are needed, as the lineups spell them. */
  takeLapses(): Lapse[] {
    return [...this.relay.takeLapses(), ...(this.server?.takeLapses() ?? [])].flatMap(({ policy, agents, step }) => {
      const lapsed = this.casting.needed.find(
        (stint) =>
          (this.inServer.get(stint) ?? stint.policy) === policy &&
          stint.agents.join() === agents.join() &&
          agentsAt(stint, step).length > 0,
      );
      return lapsed === undefined ? [] : [{ policy: lapsed.policy, agents, step }];
    });
  }

  /** The policy in the server that a failure means, which names the first of its agents. */
  servedPolicyOf(agent: number, step: number): string {
    const stints = [...this.inServer.keys()].filter((stint) => !isOver(stint, step));
    const begun = stints.filter(({ assignments }) => assignments[0].step <= step);
    const blamed = begun.findLast(({ agents }) => agents[0] === agent) ?? begun[0] ?? stints[0];
    return blamed.policy;
  }
}
