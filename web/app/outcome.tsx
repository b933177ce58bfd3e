import { Fragment, type JSX } from "preact";
import { useState } from "preact/hooks";
import { sidesOf } from "../../src/core/sides.js";
import type { Session } from "../session/session.js";
import type { GameView } from "../view.js";
import { IconButton } from "./icon.js";

export interface OutcomeProps {
  readonly session: Session;
  readonly view: GameView;
  readonly onNewGame: () => void;
}

export function Outcome({ session, view, onNewGame }: OutcomeProps): JSX.Element | null {
  const { env, agent, people } = session;
  const [isDismissed, setDismissed] = useState(false);
  if (isDismissed) return null;
  const { title, facts } = view.outcome?.(session) ?? { title: "Game over", facts: env.game.summarise(env.stats()) };
  return (
    <section class="stage-outcome stack" aria-label="Outcome">
      <h2>{title}</h2>
      {env.agentCount > 0 && (
        <p>
          <strong>{env.score(agent).toFixed(3)}</strong>{" "}
          <span class="muted">
            score of {sidesOf(env.game, env.config).find(({ agents }) => agents.includes(agent))?.name}
          </span>
        </p>
      )}
      <dl class="facts">
        {facts.map(([label, text]) => (
          <Fragment key={label}>
            <dt>{label}</dt>
            <dd>{text}</dd>
          </Fragment>
        ))}
        <dt>Hash</dt>
        <dd>
          <code>{env.hash()}</code>
        </dd>
      </dl>
      {people.length > 0 && (
        <button type="button" class="button primary" onClick={onNewGame}>
          New game
        </button>
      )}
      <IconButton icon="close" label="Hide the outcome" class="quiet corner" onClick={() => setDismissed(true)} />
    </section>
  );
}
