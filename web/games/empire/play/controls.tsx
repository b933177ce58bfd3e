import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { ViewProps } from "../../../view.js";
import { type Desk, deskOf, KEYS } from "./desk.js";
import { Guide, useGuide } from "./guide.js";
import { Helm } from "./helm.js";
import { lessonsFor } from "./lessons.js";
import { ArmyPanel, RealmPanel, SettlementPanel, StandingPanel } from "./panels.js";
import { TechTree } from "./tech-tree.js";
import "./controls.css";

/** Joins a desk to the session and to the board. */
function useDesk({ session, viewpoint }: ViewProps): Desk {
  const desk = deskOf(session, viewpoint);
  useLayoutEffect(() => {
    session.pilot = () => deskOf(session, viewpoint).commander.nextAction();
    viewpoint.onKey = (event) => desk.press(event);
    // Looking back through the game, a click only inspects.
    viewpoint.onPick = ({ tile }, isSecondary) => session.isLive && desk.hand.pick(tile, isSecondary);
    return () => {
      viewpoint.onKey = undefined;
      viewpoint.onPick = undefined;
      viewpoint.highlights = [];
    };
  }, [session, viewpoint, desk]);
  useLayoutEffect(() => {
    const highlights = session.isLive ? desk.hand.highlights() : [];
    if (JSON.stringify(highlights) === JSON.stringify(viewpoint.highlights)) return;
    viewpoint.highlights = highlights;
    viewpoint.notify();
  });
  return desk;
}

export function Controls(props: ViewProps): JSX.Element {
  const { session } = props;
  const desk = useDesk(props);
  const [showsGuide, showGuide] = useGuide();
  const [peeked, onPeek] = useState<string | undefined>(undefined);
  const { commander } = desk;
  const { realm } = commander;
  if (session.ended || !realm.seat.alive) return <p class="muted">Your game is over.</p>;
  const lessons = showsGuide ? lessonsFor(realm) : [];
  const panel = { desk, onPeek, pointsAt: lessons.find(({ isDone }) => !isDone)?.offer };
  return (
    <div class="empire-controls" data-tick={session.tick} aria-busy={commander.run !== undefined}>
      {showsGuide && <Guide realm={realm} lessons={lessons} onClose={() => showGuide(false)} />}
      <Helm desk={desk} peeked={desk.offers().find(({ id }) => id === peeked)} />
      <RealmPanel {...panel} />
      <SettlementPanel {...panel} />
      {realm.seat.army > 0 && <ArmyPanel {...panel} />}
      <StandingPanel {...panel} />
      <div class="strip options">
        <label title={KEYS.pausing}>
          <input type="checkbox" checked={commander.pausesOnAlarm} onChange={() => commander.togglePausing()} /> Pause
          on threats and intruders
        </label>
        <button type="button" class="button" aria-pressed={showsGuide} onClick={() => showGuide(!showsGuide)}>
          Guide
        </button>
      </div>
      {desk.showsTechs && <TechTree desk={desk} />}
    </div>
  );
}
