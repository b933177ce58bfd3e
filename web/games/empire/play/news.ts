// A person's own events, as the few sentences that fit the controls' message.
import { concerns, type GameEvent, toneFor } from "../../../../src/core/events.js";
import { sum } from "../../../../src/core/lists.js";
import type { Place } from "../../../../src/core/policy.js";
import { counted } from "../../../../src/core/words.js";
import { DESERTION, isFall, isLoss } from "../../../../src/games/empire/events/losses.js";
import { nameOf } from "../world.js";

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

/** A seat's losses of one kind become one event, which stands where the last of them stood. */
function withLossesSummed(events: readonly GameEvent[]): GameEvent[] {
  const losses = events.filter(isLoss);
  return events.flatMap((event) => {
    const alike = isLoss(event) ? losses.filter(({ kind, seat }) => kind === event.kind && seat === event.seat) : [];
    if (alike.length < 2) return event;
    const count = sum(alike.map((loss) => loss.count));
    const cause = event.kind === "desertion" ? ` ${DESERTION}` : "";
    const text = `${nameOf({ index: alike[0].seat })} loses ${counted(count, "unit")}${cause}`;
    return event === alike.at(-1) ? { ...event, text } : [];
  });
}

/** Lower comes first: a lost settlement, other bad news, a settlement taken, other alarms, and good news. */
function rankOf(event: GameEvent, agent: number): number {
  if (toneFor(event, agent) === "bad") return isFall(event) ? 0 : isLoss(event) ? 1 : 2;
  if (isFall(event)) return 3;
  return event.alarms?.includes(agent) ? 4 : 5;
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
