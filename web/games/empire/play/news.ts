// A person's own events, as the few sentences that fit the controls' message.
import { concerns, type GameEvent } from "../../../../src/core/events.js";
import type { Place } from "../../../../src/core/policy.js";
import { rankOf, withLossesSummed } from "../../../../src/games/empire/events/digest.js";
import { isLoss } from "../../../../src/games/empire/events/losses.js";

/** With a word before them, so many letters fill the message on a phone. */
const MOST_LETTERS = 125;
const MORE = "See Events for more.";
const FIGHTING = ["battle", "attack", "loss"];

export interface News {
  readonly text: string;
  /** Where the weightiest of it happened. A threat has happened nowhere yet. */
  readonly tile: Place | undefined;
  /** Whether a battle goes on after it. */
  readonly isFighting: boolean;
}

/** The first sentence, and as many more as fit. */
function fitted(sentences: readonly string[]): string {
  const texts = sentences.map((_, last) =>
    [...sentences.slice(0, last + 1), ...(last + 1 < sentences.length ? [MORE] : [])].join(" "),
  );
  return texts.findLast(({ length }) => length <= MOST_LETTERS) ?? texts[0];
}

/** What an agent should hear of some events, oldest first, if anything. */
export function newsFor(agent: number, events: readonly GameEvent[], wasFighting = false): News | undefined {
  const own = events.filter(
    (event) => concerns(event, agent) && (!event.minor || isLoss(event) || event.alarms?.includes(agent)),
  );
  const ranked = withLossesSummed(own).sort((a, b) => rankOf(a, agent) - rankOf(b, agent));
  if (ranked.length === 0) return undefined;
  const kinds = [...(wasFighting ? ["battle"] : []), ...own.map(({ kind }) => kind)];
  return {
    text: fitted(ranked.map(({ text }) => `${text}.`)),
    tile: ranked.find(({ kind, tile }) => tile !== undefined && kind !== "threat")?.tile,
    isFighting: kinds.slice(kinds.lastIndexOf("aftermath") + 1).some((kind) => FIGHTING.includes(kind)),
  };
}
