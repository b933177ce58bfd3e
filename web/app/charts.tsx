import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Session } from "../session/session.js";
import type { Board } from "./board.js";
import { Chart } from "./chart.js";
import { Comparison } from "./comparison.js";
import "./charts.css";

interface ChartsProps {
  readonly board: Board;
  /** The session from which the board's branched. */
  readonly original?: Session;
}

/** The game's charts, and a branch's comparison, all read from one named side. */
export function Charts({ board: { session, view }, original }: ChartsProps): JSX.Element {
  const { env, timeline, sides, people } = session;
  // A person's controls stay with their own agent while they look at a rival's figures.
  const [visited, visit] = useState<number>();
  const side = visited ?? session.side;
  const agent = sides[side]?.agents[0] ?? 0;
  const nameOf = (at: number): string | undefined =>
    sides.length > 1 && sides[at].agents.length === 1 ? view.agentLabel(env, sides[at].agents[0]) : sides[at]?.name;
  const choose = (at: number): void => {
    if (people.length > 0) visit(at === session.side ? undefined : at);
    else session.agent = sides[at].agents[0];
    session.notify();
  };
  const whose = sides.length > 1 ? nameOf(side) : undefined;
  const now = env.simulation.gauges?.(agent);
  return (
    <>
      {sides.length > 1 && (
        <fieldset class="row">
          <legend class="panel-title">Seen from the side of</legend>
          {sides.map(({ agents }, at) => (
            <button
              key={agents[0]}
              type="button"
              class="button"
              aria-pressed={at === side}
              title={session.creditsOf(agents, view)}
              onClick={() => choose(at)}
            >
              {nameOf(at)}
            </button>
          ))}
        </fieldset>
      )}
      {original !== undefined && (
        <Comparison view={view} session={session} original={original} side={side} name={nameOf(side)} />
      )}
      {!env.game.charts?.length && <p class="muted">This game has no charts.</p>}
      {env.game.charts?.map(({ title, unit, gauges }) => (
        <Chart
          key={`${title} ${side}`}
          session={session}
          title={whose === undefined ? title : `${title}: ${whose}`}
          unit={unit}
          series={Object.entries(gauges).map(([gauge, label]) => ({ label, gauge, samples: timeline.samplesOf(side) }))}
          values={Object.keys(gauges).map((gauge) => now?.[gauge])}
        />
      ))}
    </>
  );
}
