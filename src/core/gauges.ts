/** Numbers by name. */
export type Readings = Readonly<Record<string, number>>;

/** Gauges that belong on one chart over time. */
export interface GaugeChart {
  readonly title: string;
  /** A share runs from 0 to 1. */
  readonly unit: "share" | "count";
  /** The label of each gauge, the agent's own first. */
  readonly gauges: Readonly<Record<string, string>>;
  /** Present if the gauges are parts of one whole: the title of their sums over time, such as "Time by role". */
  readonly overTime?: string;
}

/** By title, how a whole divides into labelled parts. A game always gives the same titles and labels. */
export type Breakdowns = Readonly<Record<string, Readings>>;
