import type { Readings } from "../../core/gauges.js";
import type { Curve } from "./charts.js";
import type { Track } from "./tracker.js";

/** The band around a mean holds the middle 80% of the episodes. */
const BAND_TAIL = 0.1;

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The steps of the longest track, which all others share until they end. */
export function stepsOf(tracks: readonly Track[]): readonly number[] {
  const end = (steps: readonly number[]): number => steps[steps.length - 1];
  return tracks.reduce<readonly number[]>((longest, { steps }) => (end(steps) > end(longest) ? steps : longest), [0]);
}

/** A gauge's mean and spread at each step. An episode that has ended keeps its last reading. */
export function spreadOverTime(tracks: readonly Track[], gauge: string, steps: readonly number[]): Curve["points"] {
  const tail = Math.floor(BAND_TAIL * tracks.length);
  return steps.map((x, sample) => {
    const values = tracks.map(({ gauges }) => gauges[gauge][Math.min(sample, gauges[gauge].length - 1)]);
    values.sort((a, b) => a - b);
    return { x, y: mean(values), low: values[tail], high: values[values.length - 1 - tail] };
  });
}

/** The mean of each part of a breakdown. */
export function meanBreakdown(tracks: readonly Track[], title: string): Readings {
  const labels = Object.keys(tracks[0].breakdowns[title]);
  return Object.fromEntries(
    labels.map((label) => [label, mean(tracks.map((track) => track.breakdowns[title][label]))]),
  );
}

/** A gauge's mean over time and over the tracks. */
export function meanReading(tracks: readonly Track[], gauge: string): number {
  return mean(tracks.map(({ gauges }) => mean(gauges[gauge])));
}
