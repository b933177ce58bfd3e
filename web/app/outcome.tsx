import { Fragment, type JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { SummaryLine } from "../../src/core/game.js";
import { sidesOf } from "../../src/core/sides.js";
import type { Session } from "../session/session.js";
import type { Course, Ending, GameView } from "../view.js";
import { Chart } from "./chart.js";
import { EventLine } from "./event-log.js";
import { IconButton } from "./icon.js";
import "./outcome.css";

const COURSE_SAMPLES = 150;

export interface OutcomeProps {
  readonly session: Session;
  readonly view: GameView;
  readonly onNewGame: () => void;
}

/** From the contract alone. */
function plainEnding({ env, agent }: Session): Ending {
  const chart = env.game.charts?.[0];
  return {
    title: "Game over",
    facts: env.game.summarise(env.stats()),
    course: chart && {
      ...chart,
      lines: Object.entries(chart.gauges).map(([gauge, label]) => ({ gauge, label })),
      read: ({ simulation }) => simulation.gauges?.(agent) ?? {},
    },
  };
}

function CourseChart({ session, course }: { readonly session: Session; readonly course: Course }): JSX.Element {
  const { timeline } = session;
  const samples = useMemo(() => {
    const env = timeline.makeEnv();
    return Array.from({ length: COURSE_SAMPLES + 1 }, (_, at) => {
      timeline.move(env, Math.round((at * timeline.length) / COURSE_SAMPLES));
      return { tick: env.tick, gauges: course.read(env) };
    });
  }, [timeline, course]);
  return (
    <Chart
      session={session}
      title={course.title}
      unit={course.unit}
      series={course.lines.map((line) => ({ ...line, samples }))}
      values={course.lines.map(({ gauge }) => samples[COURSE_SAMPLES].gauges[gauge])}
    />
  );
}

function Facts({ facts }: { readonly facts: readonly SummaryLine[] }): JSX.Element {
  return (
    <dl class="facts">
      {facts.map(([label, text]) => (
        <Fragment key={label}>
          <dt>{label}</dt>
          <dd>{text}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

function Score({ session: { env, agent } }: { readonly session: Session }): JSX.Element | null {
  const side = sidesOf(env.game, env.config).find(({ agents }) => agents.includes(agent));
  if (side === undefined) return null;
  return (
    <p class="outcome-score">
      <strong>{env.score(agent).toFixed(3)}</strong> <span class="muted">score of {side.name}</span>
    </p>
  );
}

export function Outcome({ session, view, onNewGame }: OutcomeProps): JSX.Element | null {
  const { env, agent, people } = session;
  const [isDismissed, setDismissed] = useState(false);
  const { verdict, title, story, course, moments, facts } = useMemo(
    () => view.outcome?.(session) ?? plainEnding(session),
    [session, view, agent],
  );
  if (isDismissed) return null;
  return (
    <section class="stage-outcome stack" aria-label="Outcome">
      <header>
        {verdict && (
          <p class="outcome-verdict" data-tone={verdict.tone}>
            {verdict.text}
          </p>
        )}
        <h2>{title}</h2>
      </header>
      {story && <p>{story}</p>}
      {!verdict && <Score session={session} />}
      {course && <CourseChart key={agent} session={session} course={course} />}
      {moments && (
        <ol class="event-log" aria-label="Turning points">
          {moments.map((event, at) => (
            <EventLine key={at} session={session} view={view} event={event} />
          ))}
        </ol>
      )}
      <Facts facts={verdict ? facts : [...facts, ["Hash", env.hash()]]} />
      {verdict && (
        <details>
          <summary>Score and hash</summary>
          <Score session={session} />
          <p>
            <span class="muted">Hash</span> {env.hash()}
          </p>
        </details>
      )}
      {people.length > 0 && (
        <button type="button" class="button primary" onClick={onNewGame}>
          New game
        </button>
      )}
      <IconButton icon="close" label="Hide the outcome" class="quiet corner" onClick={() => setDismissed(true)} />
    </section>
  );
}
