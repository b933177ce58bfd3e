import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Session } from "../session/session.js";
import type { Sample } from "../session/timeline.js";
import { Chart, formatGauge } from "./chart.js";
import { sideOf } from "./side.js";

/** A session's samples from the side of any agent. */
function samplesFor({ timeline, setup }: Session, agent: number): readonly Sample[] {
  if (agent === sideOf(setup.lineup)) return timeline.samples;
  const env = timeline.makeEnv();
  return timeline.samples.map(({ tick }) => {
    timeline.move(env, tick);
    return { tick, gauges: env.simulation.gauges?.(agent) ?? {} };
  });
}

interface EndingProps {
  readonly label: string;
  readonly session: Session;
  readonly agent: number;
  readonly format: (gauges: Sample["gauges"] | undefined) => string;
}

function Ending({ label, session: { timeline }, agent, format }: EndingProps): JSX.Element {
  const env = useMemo(() => timeline.makeEnv(), [timeline]);
  timeline.move(env, timeline.length);
  return (
    <tr>
      <th scope="row">{label}</th>
      <td>{env.tick}</td>
      <td>{format(env.simulation.gauges?.(agent))}</td>
      <td>{env.terminated ? env.score(agent).toFixed(3) : "not over"}</td>
    </tr>
  );
}

interface ComparisonProps {
  readonly session: Session;
  readonly original: Session;
}

/** A branch's territory beside that of the episode which it left. */
export function Comparison({ session, original }: ComparisonProps): JSX.Element | null {
  const agent = sideOf(session.setup.lineup);
  const before = useMemo(() => samplesFor(original, agent), [original, agent, original.timeline.samples.length]);
  const chart = session.env.game.charts?.[0];
  if (chart === undefined) return null;
  const [gauge] = Object.keys(chart.gauges);
  const format = (gauges: Sample["gauges"] | undefined): string => formatGauge(gauges?.[gauge], chart.unit);
  const series = [
    { label: "This branch", gauge, samples: session.timeline.samples },
    { label: "Original", gauge, samples: before },
  ];
  const values = series.map(({ samples }) => samples.findLast(({ tick }) => tick <= session.tick)?.gauges[gauge]);
  return (
    <section class="stack comparison" aria-label="Comparison">
      <Chart session={session} title={`${chart.title}, compared`} unit={chart.unit} series={series} values={values} />
      <table>
        <thead>
          <tr>
            <td />
            <th scope="col">Last tick</th>
            <th scope="col">{chart.title}</th>
            <th scope="col">Score</th>
          </tr>
        </thead>
        <tbody>
          <Ending label="This branch" session={session} agent={agent} format={format} />
          <Ending label="Original" session={original} agent={agent} format={format} />
        </tbody>
      </table>
    </section>
  );
}
