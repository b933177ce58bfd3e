import type { Action } from "../core/game.js";
import type { PolicyDefinition } from "../core/policy.js";
import type { Env } from "./env.js";
import type { Answer, LiveStart, Steps } from "./live.js";
import type { Watchdog } from "./policy-runner.js";
import { Relay } from "./relay.js";
import { NoteLog } from "./replay-notes.js";

/** Follows a game that is played elsewhere in an env of its own, and says what some of its policies do at each step. */
export class Mirror {
  private readonly history: (readonly Action[])[];
  private readonly relay: Relay;
  private answered = 0;

  /** `steps` have been played already. It resets the env. */
  constructor(
    private readonly env: Env,
    { seed, groups, handover }: LiveStart,
    steps: Steps,
    definitionOf: (name: string) => PolicyDefinition,
    watchdog?: Watchdog,
  ) {
    this.history = [...steps];
    env.reset(seed);
    const stints = groups.map(({ policy, agents, thinksAlong, assignments }) => ({
      policy,
      agents,
      assignments: assignments ?? [{ step: thinksAlong ? 0 : handover, agents }],
    }));
    this.relay = new Relay(env, stints, definitionOf, { history: this.history, handover, watchdog, takesNotes: true });
  }

  /** Takes the steps that have been played since it was last told. */
  add(steps: Steps): void {
    for (const actions of steps) this.history.push(actions);
  }

  /** The answer for the next step. There is none until the step before it has been played, or once the game is over. */
  async next(): Promise<Answer | undefined> {
    const { env, relay, history } = this;
    if (this.answered > history.length) return undefined;
    if (env.tick < this.answered) env.step(history[env.tick]);
    if (env.terminated) {
      this.end();
      return undefined;
    }
    await relay.decide();
    // A log of its own for each step, so that notes are checked and cut as a replay's are, but never run out.
    const notes = new NoteLog();
    relay.takeNotes((agent, note) => notes.add(env.tick, agent, note));
    const lapses = relay.takeLapses();
    const { exchanges } = relay;
    return {
      step: this.answered++,
      actions: [...relay.actions],
      notes: notes.changes,
      ...(lapses[0] && { lapses }),
      ...(exchanges[0] && { exchanges }),
    };
  }

  /** See `PolicyRunner.end`. */
  end(): void {
    this.relay.end();
  }
}
