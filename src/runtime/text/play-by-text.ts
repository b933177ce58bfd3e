import type { Action } from "../../core/game.js";
import type { Decision, Policy, PolicySetup } from "../../core/policy.js";
import type { Answer, Briefing, Exchange, Message, Seating, TextPlayer } from "../../core/text.js";
import type { EnvView } from "../env-view.js";
import { byAgent, Dialogue, seatsOf } from "./dialogue.js";

interface Options {
  readonly seating?: Seating;
  /** Shared with the episode's other policies. */
  readonly messages?: Message[];
}

/** Players in text, as a policy that gives plain actions. It gives a promise only when a player does. */
export function playByText(
  env: EnvView,
  { agents }: PolicySetup,
  start: (briefing: Briefing) => TextPlayer,
  { seating, messages = [] }: Options = {},
): Policy {
  const dialogues = seatsOf(env, agents, seating).map((own) => new Dialogue(env, own, messages));
  const players = dialogues.map(({ briefing }) => start(briefing));
  const exchanges: Exchange[] = [];

  function converse(seat: number, own: Exchange[]): Promise<void> | undefined {
    const dialogue = dialogues[seat];
    if (!dialogue.isDue) return undefined;
    const take = (answer: Answer): Promise<void> | undefined => {
      own.push(dialogue.take(answer));
      return converse(seat, own);
    };
    const answer = players[seat].answer(dialogue.prompt());
    return answer instanceof Promise ? answer.then(take) : take(answer);
  }

  const carryOut = (): Action[] => byAgent(dialogues, agents, (dialogue) => dialogue.act());

  /** All players are heard out, even if one fails, and are listed in the order of their seats whatever the timing. */
  function askAll(): Decision | Promise<Decision> {
    const own = dialogues.map((): Exchange[] => []);
    const calls = dialogues.map((_, seat) => {
      try {
        return converse(seat, own[seat]);
      } catch (error) {
        return Promise.reject(error);
      }
    });
    function conclude(results: readonly PromiseSettledResult<void>[]): Decision {
      exchanges.push(...own.flat());
      for (const result of results) if (result.status === "rejected") throw result.reason;
      return carryOut();
    }
    return calls.some((call) => call !== undefined) ? Promise.allSettled(calls).then(conclude) : conclude([]);
  }

  return {
    act(): Decision | Promise<Decision> {
      for (const dialogue of dialogues) dialogue.observe();
      return dialogues.some(({ isDue }) => isDue) ? askAll() : carryOut();
    },
    notes: () => byAgent(dialogues, agents, (dialogue) => dialogue.notes()),
    exchanges: () => exchanges,
  };
}
