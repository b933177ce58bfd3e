import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Session } from "../../session/session.js";
import type { ViewProps } from "../../view.js";

/** The keys of the first actions. `0` is the app's, which fits the board. */
const KEYS = [..."123456789"];
/** In a game with more actions than this, only those that are allowed get a button. */
const FEW_ACTIONS = 40;

function isAllowed({ env, agent, isLive }: Session, action: number): boolean {
  return isLive && env.masks[agent * env.actionCount + action] !== 0;
}

/** A button for each action of the steered agent. */
export function Controls({ session, viewState }: ViewProps): JSX.Element {
  const { actions } = session.env.shape;
  const choose = (action: number): void => {
    if (isAllowed(session, action)) session.act(action);
  };
  useLayoutEffect(() => {
    viewState.onKey = ({ key, repeat }) => {
      const action = KEYS.indexOf(key);
      if (actions[action] === undefined) return false;
      // A held key repeats faster than the clock runs, and its actions would pile up.
      if (!repeat || session.queued.length === 0) choose(action);
      return true;
    };
    return () => {
      viewState.onKey = undefined;
    };
  }, [session, viewState]);
  if (session.ended) return <p class="muted">Your game is over.</p>;
  if (!session.env.isPlaying(session.agent)) return <p class="muted">You are out. Run the clock to see the rest.</p>;
  const shown = [...actions.keys()].filter((action) => actions.length <= FEW_ACTIONS || isAllowed(session, action));
  return (
    <fieldset class="row dock general-actions">
      <legend class="panel-title">Your action</legend>
      {shown.map((action) => (
        <button
          key={action}
          type="button"
          class="button"
          aria-disabled={!isAllowed(session, action)}
          aria-keyshortcuts={KEYS[action]}
          onClick={() => choose(action)}
        >
          {actions[action]}
          {action < KEYS.length && (
            <span class="wide-only" aria-hidden="true">
              <kbd>{KEYS[action]}</kbd>
            </span>
          )}
        </button>
      ))}
    </fieldset>
  );
}
