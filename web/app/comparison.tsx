import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { GaugeChart } from "../../src/core/gauges.js";
import type { Env } from "../../src/runtime/env.js";
import { isSameAction } from "../../src/runtime/relay.js";
import type { Session } from "../session/session.js";
import { exactTimeText, timeText } from "../session/time-words.js";
import type { Timeline } from "../session/timeline.js";
import type { GameView } from "../view.js";
import { Chart, formatGauge, NEUTRAL_COLOURS } from "./chart.js";

/** An env of its own, at a tick of a timeline, or at its last if it is shorter. */
function useEnvAt(timeline: Timeline, tick: number): Env {
  const env = useMemo(() => timeline.makeEnv(), [timeline]);
  timeline.move(env, Math.min(tick, timeline.length));
  return env;
}

function readingOf(env: Env, agent: number, { gauges }: GaugeChart): number | undefined {
  return env.simulation.gauges?.(agent)[Object.keys(gauges)[0]];
}

/** Says where the two games part, which shows at a glance whether a change has had any effect. */
function partingText(branch: Timeline, original: Timeline, from: number, when: (tick: number) => string): string {
  const last = Math.min(branch.length, original.length);
  for (let tick = from + 1; tick <= last; tick++) {
    const { actions } = original.records[tick];
    const isSame = branch.records[tick].actions.every((action, agent) => isSameAction(action, actions[agent]));
    if (!isSame) return `Their actions first differ at ${when(tick)}.`;
  }
  return `Their actions are the same up to ${when(last)}.`;
}

interface EndingProps {
  readonly label: string;
  readonly view: GameView;
  readonly session: Session;
  readonly agents: readonly number[];
  readonly chart: GaugeChart | undefined;
}

function Ending({ label, view, session, agents, chart }: EndingProps): JSX.Element {
  const env = useEnvAt(session.timeline, Number.POSITIVE_INFINITY);
  const unfinished = session.failure === undefined ? "not over" : "failed";
  return (
    <>
      <tr>
        <th scope="row">{label}</th>
        <td>{timeText(view, env, env.tick)}</td>
        {chart && <td>{formatGauge(readingOf(env, agents[0], chart), chart.unit)}</td>}
        <td>{env.terminated ? env.score(agents[0]).toFixed(3) : unfinished}</td>
      </tr>
      <tr>
        <th class="comparison-credits" colSpan={chart ? 4 : 3}>
          {session.creditsOf(agents, view)}
        </th>
      </tr>
    </>
  );
}

interface ComparisonProps {
  readonly view: GameView;
  readonly session: Session;
  readonly original: Session;
  /** The side whose figures it gives, by its place in `Session.sides` and by name. */
  readonly side: number;
  readonly name: string | undefined;
}

/** A branch's first chart and its score, beside those of the episode that it left. */
export function Comparison({ view, session, original, side, name }: ComparisonProps): JSX.Element {
  const { env, timeline, tick, origin } = session;
  const { agents } = session.sides[side];
  const chart = env.game.charts?.[0];
  const then = useEnvAt(original.timeline, tick);
  const from = origin?.tick ?? 0;
  const when = (each: number): string => exactTimeText(view, session, each);
  const parting = useMemo(
    () => partingText(timeline, original.timeline, from, when),
    [timeline.length, original.timeline.length],
  );
  const gauge = Object.keys(chart?.gauges ?? {})[0];
  return (
    <section class="stack comparison" aria-label="Comparison">
      {chart && (
        <Chart
          key={side}
          session={session}
          title={`${chart.title}, compared${session.sides.length > 1 ? `: ${name}` : ""}`}
          unit={chart.unit}
          series={[
            { label: "This branch", gauge, samples: timeline.samplesOf(side), colour: NEUTRAL_COLOURS[0] },
            { label: "Original", gauge, samples: original.timeline.samplesOf(side), colour: NEUTRAL_COLOURS[1] },
          ]}
          values={[env, then].map((each) => (each.tick === tick ? readingOf(each, agents[0], chart) : undefined))}
        />
      )}
      <table>
        <thead>
          <tr>
            <th scope="col">{name}</th>
            <th scope="col">Up to</th>
            {chart && <th scope="col">{chart.title}</th>}
            <th scope="col">Score</th>
          </tr>
        </thead>
        <tbody>
          <Ending view={view} label="This branch" session={session} agents={agents} chart={chart} />
          <Ending view={view} label="Original" session={original} agents={agents} chart={chart} />
        </tbody>
      </table>
      <p class="muted">
        The two games branch from {when(from)}. {parting}
      </p>
    </section>
  );
}
