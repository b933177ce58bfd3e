import type { Action } from "../../core/game.js";
import type { Decision, Policy, PolicySetup } from "../../core/policy.js";
import { sidesOf } from "../../core/sides.js";
import type { Briefing, Exchange, TextPlayer } from "../../core/text.js";
import type { EnvView } from "../env-view.js";
import { Dialogue } from "./dialogue.js";

/** Players in text, as a policy that gives plain actions. Each side has its own, so rivals share no memory. */
export function playByText(env: EnvView, { agents }: PolicySetup, start: (briefing: Briefing) => TextPlayer): Policy {
  const seats = sidesOf(env.game, env.config, env.shape.agentCount)
    .map((side) => agents.filter((agent) => side.agents.includes(agent)))
    .filter((own) => own.length > 0)
    .map((own) => {
      const dialogue = new Dialogue(env, own);
      return { dialogue, player: start(dialogue.briefing), slots: own.map((agent) => agents.indexOf(agent)) };
    });
  const exchanges: Exchange[] = [];

  function bySlot<Item>(read: (dialogue: Dialogue) => ArrayLike<Item>): Item[] {
    const items: Item[] = [];
    for (const { dialogue, slots } of seats) {
      const own = read(dialogue);
      for (const [at, slot] of slots.entries()) items[slot] = own[at];
    }
    return items;
  }

  async function converse({ dialogue, player }: (typeof seats)[number]): Promise<Exchange[]> {
    const own: Exchange[] = [];
    while (dialogue.isDue) own.push(dialogue.take(await player.answer(dialogue.prompt())));
    return own;
  }

  const carryOut = (): Action[] => bySlot((dialogue) => dialogue.act());
  return {
    act(): Decision | Promise<Decision> {
      for (const { dialogue } of seats) dialogue.observe();
      if (!seats.some(({ dialogue }) => dialogue.isDue)) return carryOut();
      return Promise.all(seats.map(converse)).then((all) => {
        exchanges.push(...all.flat());
        return carryOut();
      });
    },
    notes: () => bySlot((dialogue) => dialogue.notes()),
    exchanges: () => exchanges,
  };
}
