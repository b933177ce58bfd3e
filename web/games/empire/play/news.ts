// A person's own events, as the few sentences that fit the controls' message.
import { concerns, type GameEvent, toneFor } from "../../../../src/core/events.js";
import { groupBy } from "../../../../src/core/lists.js";
import type { Place } from "../../../../src/core/policy.js";
import { counted } from "../../../../src/core/words.js";
import { isFall, isLoss } from "../../../../src/games/empire/events/losses.js";
import { nameOf } from "../world.js";

const MOST_SENTENCES = 3;
const FIGHTING = ["battle", "attack", "loss"];

export interface News {
  readonly text: string;
  /** Where the weightiest of it happened. A threat has happened nowhere yet. */
  readonly tile: Place | undefined;
  /** Whether a battle goes on after it. */
  readonly isFighting: boolean;
}

/** A seat's losses in combat become one event, which stands where the last of them stood. */
function withLossesSummed(events: readonly GameEvent[]): GameEvent[] {
  const losses = events.filter(isLoss).filter(({ kind }) => kind === "loss");
  const bySeat = groupBy(losses, ({ seat }) => seat);
  return events.flatMap((event) => {
    const alike = event.kind === "loss" && isLoss(event) ? (bySeat.get(event.seat) ?? []) : [];
    if (alike.length < 2) return event;
    const count = alike.reduce((sum, loss) => sum + loss.count, 0);
    const text = `${nameOf({ index: alike[0].seat })} loses ${counted(count, "unit")}`;
    return event === alike.at(-1) ? { ...event, text } : [];
  });
}

/** Lower comes first: a lost settlement, other bad news, a settlement taken, other alarms, and good news. */
function rankOf(event: GameEvent, agent: number): number {
  if (toneFor(event, agent) === "bad") return isFall(event) ? 0 : isLoss(event) ? 1 : 2;
  if (isFall(event)) return 3;
  return event.alarms?.includes(agent) ? 4 : 5;
}

/** What an agent should hear of some events, oldest first, if anything. */
export function newsFor(agent: number, events: readonly GameEvent[], wasFighting = false): News | undefined {
  const own = events.filter(
    (event) => concerns(event, agent) && (!event.minor || isLoss(event) || event.alarms?.includes(agent)),
  );
  const ranked = withLossesSummed(own).sort((a, b) => rankOf(a, agent) - rankOf(b, agent));
  if (ranked.length === 0) return undefined;
  const sentences = ranked.slice(0, MOST_SENTENCES).map(({ text }) => `${text}.`);
  if (ranked.length > MOST_SENTENCES) sentences.push("See Events for more.");
  const kinds = [...(wasFighting ? ["battle"] : []), ...own.map(({ kind }) => kind)];
  return {
    text: sentences.join(" "),
    tile: ranked.find(({ kind, tile }) => tile !== undefined && kind !== "threat")?.tile,
    isFighting: kinds.slice(kinds.lastIndexOf("aftermath") + 1).some((kind) => FIGHTING.includes(kind)),
  };
}
