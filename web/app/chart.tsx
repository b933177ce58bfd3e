import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { GaugeChart } from "../../src/core/gauges.js";
import type { Session } from "../session/session.js";
import type { Sample } from "../session/timeline.js";

/** Okabe-Ito. */
const COLOURS = ["#56b4e9", "#e69f00", "#009e73", "#cc79a7", "#f0e442", "#d55e00"];
/** For a comparison and for a game with sides, where the first two of the usual colours would pass for Blue and Orange. */
export const NEUTRAL_COLOURS = ["#f2f2f2", "#2fbf8f", "#a992f5", "#8b96a5"];
/** The plot's own units, each way. */
const SIZE = 1000;
/** A finger that has moved sideways by so many pixels is dragging the cursor. */
const DRAG_PIXELS = 10;

export interface Series {
  readonly label: string;
  readonly gauge: string;
  readonly samples: readonly Sample[];
  readonly colour?: string;
}

interface ChartProps extends Pick<GaugeChart, "title" | "unit"> {
  readonly session: Session;
  readonly series: readonly Series[];
  /** The figure that the legend gives for each series. */
  readonly values: readonly (number | undefined)[];
}

export function formatGauge(value: number | undefined, unit: GaugeChart["unit"]): string {
  if (value === undefined) return "–";
  return unit === "share" ? `${(100 * value).toFixed(1)}%` : String(Math.round(10 * value) / 10);
}

function plot(
  series: readonly Series[],
  colours: readonly string[],
  ticks: number,
): { top: number; lines: JSX.Element[] } {
  const values = series.flatMap(({ samples, gauge }) => samples.map(({ gauges }) => gauges[gauge]));
  const bottom = Math.min(0, ...values);
  const top = Math.max(0, ...values) || 1;
  const lines = series.map(({ label, samples, gauge }, at) => {
    const points = samples.map(({ tick, gauges }) =>
      [tick / ticks, (top - gauges[gauge]) / (top - bottom)].map((share) => Math.round(SIZE * share)),
    );
    return <polyline key={label} points={points.join(" ")} stroke={colours[at]} />;
  });
  return { top, lines: lines.reverse() };
}

/** Lines over time, with the session's cursor. Pressing on it seeks. */
export function Chart({ session, title, unit, series, values }: ChartProps): JSX.Element {
  const ticks = Math.max(1, session.timeline.length, ...series.map(({ samples }) => samples.at(-1)?.tick ?? 0));
  const usual = session.sides.length > 1 ? NEUTRAL_COLOURS : COLOURS;
  const colours = series.map(({ colour }, at) => colour ?? usual[at % usual.length]);
  const sampleCount = series.reduce((sum, { samples }) => sum + samples.length, 0);
  // Samples are only ever added, so their count says when the lines have changed.
  const { top, lines } = useMemo(() => plot(series, colours, ticks), [sampleCount, ticks]);
  const pressedAt = useRef(0);
  const seek = ({ type, pointerType, buttons, clientX, currentTarget }: PointerEvent): void => {
    if (type === "pointerdown") pressedAt.current = clientX;
    // A finger may be about to scroll the panel, and is then cancelled without being lifted.
    const isMeant =
      pointerType === "touch"
        ? type === "pointerup" || Math.abs(clientX - pressedAt.current) > DRAG_PIXELS
        : buttons === 1;
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    if (isMeant) session.seek(((clientX - left) / width) * ticks);
  };
  return (
    <figure class="chart">
      <figcaption>
        <span class="panel-title">{title}</span>
        <span class="muted">top {formatGauge(top, unit)}</span>
      </figcaption>
      <svg
        viewBox={`0 0 ${SIZE} ${SIZE}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`${title} over time`}
        onPointerDown={seek}
        onPointerMove={seek}
        onPointerUp={seek}
      >
        <path class="chart-grid" d={`M0 0H${SIZE}M0 ${SIZE / 2}H${SIZE}M0 ${SIZE}H${SIZE}`} />
        {session.origin && <path class="branch-mark" d={`M${(SIZE * session.origin.tick) / ticks} 0V${SIZE}`} />}
        {lines}
        <path class="chart-cursor" d={`M${(SIZE * session.tick) / ticks} 0V${SIZE}`} />
      </svg>
      <ul>
        {series.map(({ label }, at) => (
          <li key={label}>
            <i style={{ background: colours[at] }} />
            <span class="muted">{label}</span> {formatGauge(values[at], unit)}
          </li>
        ))}
      </ul>
    </figure>
  );
}
