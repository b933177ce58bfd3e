import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Session } from "../session/session.js";
import { exactTimeText, timeText } from "../session/time-words.js";
import type { GameView } from "../view.js";
import { Icon, IconButton } from "./icon.js";
import { Outcome, type OutcomeProps } from "./outcome.js";
import { lapseText } from "./take-over-words.js";

/** After so many ticks a person knows how pausing works, and the note would only cover tiles that they want to pick. */
const TICKS_TO_EXPLAIN_PAUSE = 5;

interface Props {
  readonly session: Session;
  readonly view: GameView;
}

function Failure({ session, view }: Props): JSX.Element {
  const { failedAt, failure, traceback } = session;
  const [isFolded, setFolded] = useState(false);
  return (
    <section class="stage-prompt failure" role="alert">
      <p>
        The game stopped at {exactTimeText(view, session, failedAt)}. {!isFolded && failure}
      </p>
      <IconButton
        icon={isFolded ? "down" : "up"}
        label={isFolded ? "Show the reason" : "Hide the reason"}
        class="quiet"
        onClick={() => setFolded(!isFolded)}
      />
      {traceback !== undefined && !isFolded && <pre>{traceback}</pre>}
    </section>
  );
}

/** Tells of policies that have had to start afresh. A branch's dialog has told of those that it began with. */
function Lapses({ session, view }: Props): JSX.Element | null {
  const [told, setTold] = useState(session.origin === undefined ? 0 : session.lapses.length);
  const lapses = session.lapses.slice(told);
  if (lapses.length === 0 || session.failure !== undefined) return <Prompt session={session} view={view} />;
  return (
    <section class="stage-prompt failure" role="alert">
      <p>{lapses.map((lapse) => lapseText(session, lapse)).join(" ")}</p>
      <IconButton icon="close" label="Dismiss" class="quiet" onClick={() => setTold(session.lapses.length)} />
    </section>
  );
}

/** It fades in, so that a quick answer never shows it. */
function Thinking({
  session: { thinking, served, timeline, tick, ended },
}: Pick<Props, "session">): JSX.Element | null {
  if (thinking === undefined || ended || tick < timeline.length) return null;
  const isBehind = thinking < timeline.length;
  return (
    <output key={timeline.length} class="stage-thinking chip">
      {isBehind ? `Catching up, ${Math.floor((100 * thinking) / timeline.length)}%` : "Thinking"}: {served.join(", ")}
    </output>
  );
}

function Prompt({ session, view }: Props): JSX.Element | null {
  const { timeline, tick, failure } = session;
  const firstTick = useMemo(() => timeline.length, [timeline]);
  if (failure !== undefined) return <Failure session={session} view={view} />;
  if (session.ended && tick === timeline.length && !session.env.terminated)
    return <p class="stage-prompt">The recording ends here. Take over to play on.</p>;
  if (session.people.length === 0 || session.ended) return null;
  if (session.playing && tick >= timeline.length - 1) return null;
  if (tick < timeline.length) {
    return (
      <button type="button" class="stage-prompt" onClick={() => session.seek(timeline.length)}>
        <Icon name="last" />
        <strong>Looking back.</strong> Return to {timeText(view, session.env, timeline.length)}
      </button>
    );
  }
  if (tick >= firstTick + TICKS_TO_EXPLAIN_PAUSE) return null;
  return (
    <button type="button" class="stage-prompt wide-only" onClick={() => session.setPlaying(true)}>
      <Icon name="pause" />
      <strong>Paused.</strong> {view.when ? "Each order moves time on." : "Each move plays one tick."}
      <span>
        <kbd>Space</kbd> runs the clock.
      </span>
    </button>
  );
}

/** What is laid over the board: why it stands still, or how the game ended. */
export function Notices({ session, view, onNewGame }: OutcomeProps): JSX.Element {
  return session.env.terminated ? (
    <Outcome session={session} view={view} onNewGame={onNewGame} />
  ) : (
    <>
      <Lapses session={session} view={view} />
      <Thinking session={session} />
    </>
  );
}
