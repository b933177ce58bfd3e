import type { ConfigInput } from "../../core/game.js";
import { oneAtATime } from "../../core/jobs.js";
import type { Fault } from "../../evaluate/ledger.js";
import type { Team } from "../../evaluate/seating.js";
import {
  type Answer,
  isPaidFor,
  type LiveFailure,
  type LiveReply,
  type LiveStart,
  type Steps,
} from "../../runtime/live.js";
import { type LiveJob, type LoadedTeam, resultOf } from "./messages.js";
import type { PrintLog } from "./print-log.js";
import { Worker } from "./worker.js";

export interface LiveSetup {
  readonly game: string;
  /** The one that the teams are loaded for. A game may have another. */
  readonly config: ConfigInput;
  readonly teams: readonly Team[];
  readonly timeout?: number;
  /** Takes what the policies print, in place of standard error. */
  readonly prints?: PrintLog;
}

/** A trip from a page costs far more than a quick step, so a reply has all the answers that come within this time. */
const REPLY_MS = 200;

/** Gives the steps that have been played since the last call. Rejects with InputError if a policy refuses the game. */
export type AskPolicies = (steps: Steps) => Promise<LiveReply>;

/** Runs the policies of live games in a thread, one game after another. They stay loaded for as long as it lives. */
export class LivePlayer {
  private readonly worker: Worker;

  constructor({ config, prints, ...setup }: LiveSetup) {
    const live = { prints: prints?.memory };
    this.worker = new Worker({ ...setup, kind: "episodes", configs: [config], keeps: {}, live });
  }

  /** Refuses a team that cannot be loaded. Without this call, each is loaded by the first game that needs it. */
  load(): Promise<LoadedTeam[]> {
    return this.worker.load() as Promise<LoadedTeam[]>;
  }

  /** A game, which starts when it is first asked. `teams` has, for each group, the team that its policy is in. */
  open(start: LiveStart, teams: readonly Team[]): AskPolicies {
    let [step, played] = [0, 0];
    let opening: Partial<LiveJob> = { start, teams };
    let ownSteps: Steps = [];
    return oneAtATime(async (given) => {
      const answers: Answer[] = [];
      const replyAt = performance.now() + REPLY_MS;
      // The thread answers one step at a time, so that none is lost with it.
      for (let steps = [...ownSteps, ...given]; ; steps = [...ownSteps]) {
        played += steps.length;
        const reply = await this.worker.ask({ ...opening, steps });
        opening = {};
        if ("fault" in reply) return { answers, failure: failureOf(reply.fault, start, step) };
        const answer = resultOf(reply) as Answer | undefined;
        const isPresent = step === played;
        ownSteps = answer && isPresent && start.playsAlone ? [answer.actions] : [];
        if (answer === undefined) return { answers };
        answers.push(answer);
        step++;
        if ((isPresent && !start.playsAlone) || isPaidFor(answer) || performance.now() > replyAt) return { answers };
      }
    });
  }

  /** Frees the game's processes for the next, once the answer in hand has come. */
  async end(): Promise<void> {
    await this.worker.ask({ end: true });
  }

  /** A call in hand rejects. */
  close(): Promise<void> {
    return this.worker.close();
  }
}

function failureOf({ agent, reason, traceback }: Fault, { groups }: LiveStart, step: number): LiveFailure {
  // A thread that ends between two steps names agent 0, which may be a person's.
  const agents = groups.flatMap((group) => group.agents);
  return { agent: agents.includes(agent) ? agent : agents[0], step, reason, traceback };
}
