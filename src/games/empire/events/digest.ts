// Many events, for someone with room for a few.
import { type GameEvent, toneFor } from "../../../core/events.js";
import { sum } from "../../../core/lists.js";
import { counted } from "../../../core/words.js";
import { DESERTION, isFall, isLoss, type LossEvent } from "./losses.js";
import { nameOf } from "./words.js";

/** A seat's losses of one kind become one event, which stands where the last of them stood. */
export function withLossesSummed<Event extends GameEvent>(events: readonly Event[]): Event[] {
  const losses = events.filter((event): event is Event & LossEvent => isLoss(event));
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
export function rankOf(event: GameEvent, agent: number): number {
  if (toneFor(event, agent) === "bad") return isFall(event) ? 0 : isLoss(event) ? 1 : 2;
  if (isFall(event)) return 3;
  return event.alarms?.includes(agent) ? 4 : 5;
}
