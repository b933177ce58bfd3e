import type { Action } from "../core/game.js";
import type { PolicyDefinition } from "../core/policy.js";
import type { Env } from "./env.js";
import type { Answer, LiveStart, Steps } from "./live.js";
import { PolicyRunner, type Watchdog } from "./policy-runner.js";
import { NoteLog } from "./replay-notes.js";
import { ReplayThenPlay } from "./replay-then-play.js";
import { withPlainActions } from "./skill-policy.js";

/** Follows a game that is played elsewhere in an env of its own, and says what some of its policies do at each step. */
export class Mirror {
  private readonly history: (readonly Action[])[];
  private readonly runner: PolicyRunner;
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
    const seated = groups.map(({ policy, agents, thinksAlong }) => {
      if (steps.length === 0) return { definition: definitionOf(policy), agents };
      const definition = withPlainActions(env, definitionOf(policy), { takesNotes: true });
      const create: PolicyDefinition["create"] = (setup) =>
        new ReplayThenPlay(definition, setup, this.history, thinksAlong, handover);
      return { definition: { ...definition, create }, agents };
    });
    this.runner = new PolicyRunner(env, seated, { watchdog, takesNotes: true });
  }

  /** Takes the steps that have been played since it was last told. */
  add(steps: Steps): void {
    for (const actions of steps) this.history.push(actions);
  }

  /** The answer for the next step. There is none until the step before it has been played, or once the game is over. */
  async next(): Promise<Answer | undefined> {
    const { env, runner, history } = this;
    if (this.answered > history.length) return undefined;
    if (env.tick < this.answered) env.step(history[env.tick]);
    if (env.terminated) {
      this.end();
      return undefined;
    }
    await runner.decide();
    // A log of its own for each step, so that notes are checked and cut as a replay's are, but never run out.
    const notes = new NoteLog();
    runner.takeNotes((agent, note) => notes.add(env.tick, agent, note));
    const actions = Array.from({ length: env.agentCount }, (_, agent) => runner.orders.actionAt(agent));
    return { step: this.answered++, actions, notes: notes.changes };
  }

  /** See `PolicyRunner.end`. */
  end(): void {
    this.runner.end();
  }
}
