import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { ViewProps } from "../../../view.js";
import { knockoutText } from "../outcome.js";
import { type ControlState, controlStateOf, KEYS } from "./control-state.js";
import { dispatcherOf } from "./dispatcher.js";
import { Dock } from "./dock.js";
import { Guide, useGuide } from "./guide.js";
import { highlightsOf } from "./highlights.js";
import { lessonsFor } from "./lessons.js";
import { ArmyPanel, RealmPanel, SettlementPanel, StandingPanel } from "./panels.js";
import { TechTree } from "./tech-tree.js";
import "./controls.css";

/** Joins the controls to the session and to the board. */
function useControlState({ session, viewState }: ViewProps): ControlState {
  const controls = controlStateOf(session, viewState);
  const { picker, dispatcher } = controls;
  useLayoutEffect(() => {
    session.actionSource = (agent) => dispatcherOf(session, agent).nextAction();
    viewState.onKey = (event) => controls.press(event);
    // Looking back through the game, a click only inspects.
    viewState.onPick = ({ tile }, isSecondary) => session.isLive && picker.pick(tile, isSecondary);
    // A laptop may have a touch screen too, so what counts is the latest input.
    const noteInput = (event: Event): void => {
      picker.isTouch = event instanceof PointerEvent && event.pointerType !== "mouse";
    };
    const listening = new AbortController();
    for (const type of ["pointerdown", "keydown"]) {
      addEventListener(type, noteInput, { capture: true, signal: listening.signal });
    }
    return () => {
      listening.abort();
      viewState.onKey = undefined;
      viewState.onPick = undefined;
      viewState.highlights = [];
    };
  }, [session, viewState, controls]);
  useLayoutEffect(() => {
    const highlights = session.isLive ? highlightsOf(controls, viewState) : [];
    if (JSON.stringify(highlights) === JSON.stringify(viewState.highlights)) return;
    viewState.highlights = highlights;
    viewState.notify();
  });
  const { notice } = dispatcher;
  useLayoutEffect(() => {
    if (notice?.tile !== undefined) viewState.reveal({ tile: notice.tile });
  }, [notice, viewState]);
  return controls;
}

export function Controls(props: ViewProps): JSX.Element {
  const { session } = props;
  const controls = useControlState(props);
  const [showsGuide, showGuide] = useGuide();
  const { dispatcher } = controls;
  const { realm, clock } = dispatcher;
  if (session.ended) return <p class="dock muted">Your game is over.</p>;
  if (!realm.seat.alive) {
    return (
      <p class="dock" role="status">
        Your game is over. {knockoutText(session)} The others fight on: press Play to see who wins.
      </p>
    );
  }
  const lessons = showsGuide ? lessonsFor(realm) : [];
  const lesson = lessons.find(({ isDone }) => !isDone);
  const panel = { controls, pointsAt: lesson?.offer };
  return (
    <div class="empire-controls" data-tick={session.tick} aria-busy={clock.isRunning}>
      <Dock controls={controls} lesson={lesson} />
      {showsGuide && <Guide realm={realm} lessons={lessons} onClose={() => showGuide(false)} />}
      <RealmPanel {...panel} />
      <SettlementPanel {...panel} />
      {realm.seat.army > 0 && <ArmyPanel {...panel} />}
      <StandingPanel {...panel} />
      <div class="strip options">
        <label title={`Also on battles and losses (${KEYS.pausing})`}>
          <input type="checkbox" checked={clock.pausesOnAlarm} onChange={() => dispatcher.togglePausing()} /> Pause on
          threats and intruders
        </label>
        <button type="button" class="button" aria-pressed={showsGuide} onClick={() => showGuide(!showsGuide)}>
          Guide
        </button>
      </div>
      {controls.showsTechs && <TechTree controls={controls} />}
    </div>
  );
}
