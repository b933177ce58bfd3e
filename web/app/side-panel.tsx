import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Session } from "../session/session.js";
import type { Board } from "./board.js";
import { Charts } from "./charts.js";
import { EventLog } from "./event-log.js";
import { Prompts } from "./prompts.js";
import { uncoverFocus } from "./uncover-focus.js";

interface Props {
  readonly board: Board;
  /** The session from which the board's branched. */
  readonly original?: Session;
}

function Inspect({ board: { session, view, viewState } }: Props): JSX.Element {
  return <view.Inspector session={session} viewState={viewState} />;
}

function View({ board: { view, viewState } }: Props): JSX.Element {
  const { overlays, Legend } = view;
  const toggle = (id: string): void => {
    if (!viewState.overlays.delete(id)) viewState.overlays.add(id);
    viewState.notify();
  };
  return (
    <>
      {overlays.length > 0 && (
        <fieldset class="row">
          <legend class="panel-title">Overlays</legend>
          {overlays.map(({ id, label }) => (
            <button
              key={id}
              type="button"
              class="button"
              aria-pressed={viewState.overlays.has(id)}
              onClick={() => toggle(id)}
            >
              {label}
            </button>
          ))}
        </fieldset>
      )}
      <Legend />
    </>
  );
}

function Controls({ board: { session, view, viewState } }: Props): JSX.Element {
  const { people, env } = session;
  const steer = (agent: number): void => {
    session.agent = agent;
    session.notify();
  };
  return (
    <section class="side-controls stack" aria-label="Your controls">
      {people.length > 1 && (
        <fieldset class="row">
          <legend class="panel-title">You steer</legend>
          {people.map((agent) => (
            <button
              key={agent}
              type="button"
              class="button"
              aria-pressed={agent === session.agent}
              onClick={() => steer(agent)}
            >
              {view.agentLabel(env, agent)}
            </button>
          ))}
        </fieldset>
      )}
      <view.Controls session={session} viewState={viewState} />
    </section>
  );
}

const TABS = { Prompts, Inspect, Charts, Events: EventLog, View };
type Tab = keyof typeof TABS;

interface SidePanelProps extends Props {
  /** Whether the controls were chosen last, rather than a tab. A phone has room for only one of them. */
  readonly showsControls: boolean;
  readonly onChoose: (showsControls: boolean) => void;
}

/** A person's controls, and the tabs. */
export function SidePanel({ board, original, showsControls, onChoose }: SidePanelProps): JSX.Element {
  // A new object at each click, so that the open tab's own button scrolls to it too.
  const [choice, choose] = useState<{ readonly tab: Tab }>();
  const scroller = useRef<HTMLDivElement>(null);
  const isPlayed = board.session.people.length > 0;
  const tabs = (Object.keys(TABS) as Tab[]).filter((name) => name !== "Prompts" || board.session.timeline.exchanges[0]);
  const usual = original !== undefined ? "Charts" : isPlayed ? "Inspect" : tabs[0];
  const tab = tabs.find((name) => name === choice?.tab) ?? usual;
  const Content = TABS[tab];
  const showControls = (): void => {
    onChoose(true);
    scroller.current?.scrollTo({ top: 0 });
  };
  const showTab = (name: Tab): void => {
    onChoose(false);
    choose({ tab: name });
  };
  // Long controls push the tab's content out of sight.
  useLayoutEffect(() => {
    const controls = scroller.current?.querySelector(".side-controls");
    if (choice !== undefined) scroller.current?.scrollTo({ top: controls?.clientHeight ?? 0 });
  }, [choice]);
  return (
    <aside class="side">
      <div ref={scroller} class="side-scroll" onFocusIn={uncoverFocus}>
        {isPlayed && <Controls board={board} />}
        <div class="side-tabs">
          {isPlayed && (
            <button type="button" aria-current={showsControls} onClick={showControls}>
              Controls
            </button>
          )}
          <div role="tablist">
            {tabs.map((name) => (
              <button key={name} type="button" role="tab" aria-selected={name === tab} onClick={() => showTab(name)}>
                {name}
              </button>
            ))}
          </div>
        </div>
        <div class="side-content stack" role="tabpanel" aria-label={tab}>
          <Content board={board} original={original} />
        </div>
      </div>
    </aside>
  );
}
