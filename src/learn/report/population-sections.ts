import { counted } from "../../core/words.js";
import { areaChart, type Curve, legend, scatterChart } from "../../evaluate/report/charts.js";
import { asAmount } from "../../evaluate/report/format.js";
import { type Content, html } from "../../evaluate/report/html.js";
import { card, section } from "../../evaluate/report/page.js";
import type { MetricsLine, RunRecord } from "../run/record.js";
import { groupsOf, roundAxes, titleOf } from "./rounds.js";

/** Enough to show the way that the front has come, and few enough to tell apart. */
const MOST_EARLIER_FRONTS = 12;
const COLOURS = { earlier: 6, last: 5 };

/** The first objective against each of the others. With one objective there is no trade to show. */
function frontSection(metrics: readonly MetricsLine[]): Content {
  const { front = [], round } = metrics[metrics.length - 1];
  const [first, ...others] = Object.keys(front[0] ?? {});
  if (others.length === 0) return false;
  const earlier = groupsOf(metrics.slice(0, -1), MOST_EARLIER_FRONTS).flatMap(([line]) => line.front ?? []);
  const groups = [
    { label: "Earlier generations", colour: COLOURS.earlier, genomes: earlier },
    { label: `Generation ${round}`, colour: COLOURS.last, genomes: front },
  ].filter(({ genomes }) => genomes.length > 0);
  const cards = others.map((other) => {
    const title = `${titleOf(first)} against ${other}`;
    const curves = groups.map(({ genomes, ...group }) => ({
      ...group,
      points: genomes.map((objectives) => ({ x: objectives[other], y: objectives[first] })),
    }));
    return card(title, scatterChart(title, curves, { xLabel: titleOf(other), format: asAmount }));
  });
  const note = `A dot is a genome that no other finalist of its generation beats on every objective, at the stage of that time. The last front has ${counted(front.length, "genome")}.`;
  return section("Pareto front", note, html`${legend(groups)}<div class="cards many">${cards}</div>`);
}

/** A band for each species, stacked with the oldest at the bottom, for as long as it lives. */
function speciesBands(metrics: readonly MetricsLine[]): Curve[] {
  const lines = groupsOf(metrics).map((group) => group[group.length - 1]);
  const ids = [...new Set(lines.flatMap(({ species = {} }) => Object.keys(species)))];
  // The first generation's band starts at the axis, so that a single one has some width.
  const columns = [{ ...metrics[0], round: 0 }, ...lines].map(({ round, species = {} }) => ({
    round,
    species,
    top: 0,
  }));
  return ids.map((id, colour) => {
    const points = columns.map((column) => {
      const low = column.top;
      column.top += column.species[id] ?? 0;
      return { x: column.round, y: column.top, low };
    });
    const isAlive = (at: number): boolean => columns[at]?.species[id] !== undefined;
    return { label: `Species ${id}`, colour, points: points.filter((_, at) => [at - 1, at, at + 1].some(isAlive)) };
  });
}

function speciesSection(run: RunRecord, { species }: MetricsLine): Content {
  if (species === undefined) return false;
  const note = `Each band is a species, as thick as it has members. The last generation has ${Object.keys(species).length}.`;
  return section("Species", note, card("Members", areaChart("Species", speciesBands(run.metrics), roundAxes(run))));
}

export function populationSections(run: RunRecord): Content {
  const last = run.metrics[run.metrics.length - 1];
  return [frontSection(run.metrics), speciesSection(run, last)];
}
