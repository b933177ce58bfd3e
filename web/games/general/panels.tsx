import { Fragment, type JSX } from "preact";
import { sidesOf } from "../../../src/core/sides.js";
import { wordsOf } from "../../note-words.js";
import type { Session } from "../../session/session.js";
import type { ViewProps } from "../../view.js";
import { actionText, boardText, numberText, statRows } from "./words.js";

export function Status({ session: { env } }: ViewProps): JSX.Element {
  return (
    <div class="general-scores">
      <span class="panel-title">Score</span>
      {sidesOf(env.game, env.config).map(({ name, agents }) => (
        <span key={agents[0]} class="chip">
          {name} <strong>{env.score(agents[0]).toFixed(3)}</strong>
        </span>
      ))}
    </div>
  );
}

/** What each agent did in the step that led to this tick, and what its policy had in mind for that step. */
function Agents({ session }: { readonly session: Session }): JSX.Element {
  const { env, setup, timeline, tick } = session;
  const { actions } = timeline.records[tick];
  const notes = timeline.notesAt(tick - 1) ?? [];
  return (
    <table class="general-agents" aria-label="Agents">
      <thead>
        <tr class="panel-title">
          <th scope="col">Agent</th>
          <th scope="col">Last action</th>
          <th scope="col">Reward</th>
        </tr>
      </thead>
      <tbody>
        {setup.lineup.map((_, agent) => (
          <tr key={agent}>
            <th scope="row">
              {agent} <span class="muted">{session.creditsOf([agent])}</span>{" "}
              {!env.isPlaying(agent) && <span class="chip">out</span>}
            </th>
            <td>
              {tick === 0 ? <span class="muted">None yet</span> : actionText(env.shape, actions[agent])}
              <p class="muted policy-note">{wordsOf(notes[agent])}</p>
            </td>
            <td>{numberText(env.rewards[agent])}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Inspector({ session }: ViewProps): JSX.Element {
  return (
    <>
      <Agents session={session} />
      <section class="stack" aria-label="Stats">
        <h2 class="panel-title">Stats</h2>
        <dl class="facts general-stats">
          {statRows(session.env.stats()).map(([name, text]) => (
            <Fragment key={name}>
              <dt>{name}</dt>
              <dd>{text}</dd>
            </Fragment>
          ))}
        </dl>
      </section>
      <details class="general-text">
        <summary class="panel-title">The board as text</summary>
        <pre>{boardText(session.env)}</pre>
      </details>
    </>
  );
}
