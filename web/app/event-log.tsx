import type { JSX } from "preact";
import { toneFor } from "../../src/core/events.js";
import type { Board } from "./board.js";

/** Earlier ones come into view when the cursor goes back. */
const MOST_LINES = 150;

export function EventLog({ board }: { readonly board: Board }): JSX.Element {
  const { session } = board;
  const { events } = session.timeline;
  const count = events.findLastIndex(({ tick }) => tick <= session.tick) + 1;
  const first = Math.max(0, count - MOST_LINES);
  if (count === 0) return <p class="muted">Nothing has happened up to this tick.</p>;
  const lines = events.slice(first, count).map((event, at) => {
    const { tick, text, minor, tile } = event;
    const visit = (): void => {
      session.setPlaying(false);
      session.seek(tick);
      if (tile !== undefined) board.show({ tile });
    };
    return (
      <li key={first + at}>
        <button type="button" data-tone={toneFor(event, session.agent)} onClick={visit}>
          <span class="muted">{tick}</span>
          <i />
          <span class={minor ? "muted" : undefined}>{text}</span>
        </button>
      </li>
    );
  });
  return (
    <>
      <ol class="event-log">{lines.reverse()}</ol>
      {first > 0 && <p class="muted">Seek back for the {first} earlier events.</p>}
    </>
  );
}
