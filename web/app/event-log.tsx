import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { concerns, toneFor } from "../../src/core/events.js";
import { sidesOf } from "../../src/core/sides.js";
import { counted } from "../../src/core/words.js";
import type { LoggedEvent } from "../session/events.js";
import type { Session } from "../session/session.js";
import type { GameView } from "../view.js";
import type { Board } from "./board.js";
import { type EventWindow, followCursor } from "./event-window.js";
import { useRefresh } from "./use-updates.js";
import "./event-log.css";

const LINES_AT_A_TIME = 40;

interface LineProps {
  readonly session: Session;
  readonly view: GameView;
  readonly event: LoggedEvent;
  readonly onVisit?: () => void;
}

/** A line that leads to its event's tick. */
export function EventLine({ session, view, event, onVisit }: LineProps): JSX.Element {
  const { tick, text, minor } = event;
  const visit = (): void => {
    session.setPlaying(false);
    session.seek(tick);
    onVisit?.();
  };
  return (
    <li>
      <button
        type="button"
        title="Go to this moment"
        data-tone={toneFor(event, session.agent)}
        data-later={tick > session.tick}
        onClick={visit}
      >
        <span class="muted">{view.when?.(session.env, tick) ?? tick}</span>
        <i />
        <span class={minor && !event.alarms?.includes(session.agent) ? "muted" : undefined}>{text}</span>
      </button>
    </li>
  );
}

interface ListProps {
  readonly board: Board;
  readonly title: string;
  readonly events: readonly LoggedEvent[];
}

/** Newest first. */
function EventList({ board, title, events }: ListProps): JSX.Element | null {
  const { session, view } = board;
  const shown = useRef<EventWindow>({ first: 0, end: 0 });
  const refresh = useRefresh();
  const reached = events.findLastIndex(({ tick }) => tick <= session.tick) + 1;
  shown.current = followCursor(shown.current, reached, LINES_AT_A_TIME);
  const { first, end } = shown.current;
  const more = (left: number, which: string, widened: EventWindow): JSX.Element | false =>
    left > 0 && (
      <button
        type="button"
        class="button quiet event-more"
        onClick={() => {
          shown.current = widened;
          refresh();
        }}
      >
        Show more of the {counted(left, `${which} event`)}
      </button>
    );
  if (events.length === 0) return null;
  const lines = events.slice(first, end).map((event, at) => {
    const { tile } = event;
    const onVisit = tile && ((): void => board.show({ tile }));
    return <EventLine key={first + at} session={session} view={view} event={event} onVisit={onVisit} />;
  });
  return (
    <section class="event-section" aria-label={title}>
      <h3 class="panel-title">{title}</h3>
      {more(events.length - end, "later", { first, end: Math.min(events.length, end + LINES_AT_A_TIME) })}
      <ol class="event-log">{lines.reverse()}</ol>
      {more(first, "earlier", { first: Math.max(0, first - LINES_AT_A_TIME), end })}
    </section>
  );
}

/** The news of the side that is followed, and then the rest. */
export function EventLog({ board }: { readonly board: Board }): JSX.Element {
  const { env, timeline, agent, people } = board.session;
  const { events } = timeline;
  const [own, rest] = useMemo(
    () => [true, false].map((isOwn) => events.filter((event) => concerns(event, agent) === isOwn)),
    [events, events.length, agent],
  );
  const side = sidesOf(env.game, env.config).find(({ agents }) => agents.includes(agent));
  if (events.length === 0) return <p class="muted">Nothing has happened yet.</p>;
  const ownTitle = people.includes(agent) ? "Your news" : `News of ${side?.name}`;
  return (
    <>
      <EventList key={`own ${agent}`} board={board} title={ownTitle} events={own} />
      <EventList key={`rest ${agent}`} board={board} title={own.length > 0 ? "Other news" : "News"} events={rest} />
    </>
  );
}
