import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { toneFor } from "../../src/core/events.js";
import { type Session, SPEEDS } from "../session/session.js";
import type { Timeline } from "../session/timeline.js";
import type { GameView } from "../view.js";
import { IconButton } from "./icon.js";

/** Marks are placed on a grid of this many steps, so that a long game has no more of them. */
const MARK_PLACES = 500;

/** Good news stands above the track and bad news below it, so that colour is not the only sign. */
const MARK_SPANS = { good: "0v7", neutral: "7v10", bad: "17v7" } as const;

function marksOf({ events, length }: Timeline, agent: number): JSX.Element[] {
  return Object.entries(MARK_SPANS).map(([tone, span]) => {
    const marked = events.filter((event) => toneFor(event, agent) === tone && !event.minor);
    const places = new Set(marked.map(({ tick }) => Math.round((tick / length) * MARK_PLACES)));
    return <path key={tone} data-tone={tone} d={[...places].map((place) => `M${place} ${span}`).join("")} />;
  });
}

function Scrubber({ session }: { readonly session: Session }): JSX.Element {
  const { timeline, tick, origin, agent } = session;
  const { length } = timeline;
  const marks = useMemo(() => marksOf(timeline, agent), [timeline, length, agent]);
  return (
    <div class="scrubber" style={{ "--played": `${(100 * tick) / Math.max(1, length)}%` }}>
      <svg viewBox={`0 0 ${MARK_PLACES} 24`} preserveAspectRatio="none" aria-hidden="true">
        {marks}
        {origin && <path class="branch-mark" d={`M${(MARK_PLACES * origin.tick) / Math.max(1, length)} 0v24`} />}
      </svg>
      <input
        type="range"
        aria-label="Timeline"
        min={0}
        max={length}
        value={tick}
        onInput={(event) => session.seek(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

interface Props {
  readonly session: Session;
  readonly view: GameView;
}

/** A player counts time as the game does. A watcher also gets the tick, by which programs and replays count. */
function Counter({ session: { env, tick, timeline, people }, view }: Props): JSX.Element {
  const when = view.when?.(env, tick);
  return (
    <span class="playback-bar-tick">
      {when ?? tick} {when === undefined && <span class="muted">/ {timeline.length}</span>}
      {when !== undefined && people.length === 0 && (
        <small class="muted">
          tick {tick} / {timeline.length}
        </small>
      )}
    </span>
  );
}

export function PlaybackBar({ session, view }: Props): JSX.Element {
  const { playing, timeline } = session;
  return (
    <section class="playback-bar" aria-label="Playback">
      <div class="playback-bar-buttons">
        <IconButton icon="first" label="First tick" shortcut="Home" class="quiet" onClick={() => session.seek(0)} />
        <IconButton icon="back" label="Step back" shortcut="," class="quiet" onClick={() => session.stepBy(-1)} />
        <IconButton
          icon={playing ? "pause" : "play"}
          label={playing ? "Pause" : "Play"}
          shortcut="Space"
          class="primary"
          onClick={() => session.setPlaying(!session.playing)}
        />
        <IconButton icon="forward" label="Step forward" shortcut="." class="quiet" onClick={() => session.stepBy(1)} />
        <IconButton
          icon="last"
          label="Last tick"
          shortcut="End"
          class="quiet"
          onClick={() => session.seek(timeline.length)}
        />
      </div>
      <Scrubber session={session} />
      <Counter session={session} view={view} />
      <select
        aria-label="Speed"
        title="Speed ([ and ])"
        value={session.speed}
        onChange={(event) => session.setSpeed(Number(event.currentTarget.value))}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
    </section>
  );
}
