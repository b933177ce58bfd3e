import { counted } from "../../core/words.js";
import { ink, legend } from "../../evaluate/report/charts.js";
import { asAmount } from "../../evaluate/report/format.js";
import { type Content, html, type Markup } from "../../evaluate/report/html.js";
import { section } from "../../evaluate/report/page.js";
import { findEncoding } from "../../networks/encodings.js";
import type { GraphData } from "../../networks/graph-network.js";
import type { RunRecord } from "../run/record.js";

/** More would be a blur. */
const MOST_DRAWN_LINKS = 120;
const STROKE = { thinnest: 0.5, thickest: 4 };
const POSITIVE = { label: "Positive weight", colour: 0 };
const NEGATIVE = { label: "Negative weight", colour: 5 };

interface Link {
  readonly from: number;
  readonly to: number;
  readonly weight: number;
}

/** In percent of the drawing, which is as wide as the names beside it allow. */
interface Spot {
  readonly x: number;
  readonly y: number;
}

/** The drawn nodes by column: the inputs, the hidden nodes by their distance from those, and the outputs. */
function columnsOf(links: readonly Link[], inputs: number, outputs: readonly number[]): number[][] {
  const drawn = [...new Set(links.flatMap(({ from, to }) => [from, to]))].sort((a, b) => a - b);
  const columns = [drawn.filter((node) => node < inputs)];
  const depths = new Map<number, number>();
  for (const node of drawn.filter((node) => node >= inputs && !outputs.includes(node))) {
    const depth = 1 + Math.max(0, ...links.filter(({ to }) => to === node).map(({ from }) => depths.get(from) ?? 0));
    depths.set(node, depth);
    columns[depth] = [...(columns[depth] ?? []), node];
  }
  return [...columns, [...outputs]];
}

const percentOf = (share: number): number => Number((100 * share).toFixed(2));

/** A name that must wrap does so between its words. */
const breakable = (name: string): Markup[] => name.split(/(?<=[._])/).map((word) => html`${word}<wbr>`);

function drawing(links: readonly Link[], columns: readonly number[][], nameOf: (node: number) => string): Markup {
  const spots: Spot[] = [];
  const nodes = columns.map((column, depth) =>
    column.map((node, row) => {
      const x = percentOf(depth / (columns.length - 1));
      const y = percentOf((row + 0.5) / column.length);
      spots[node] = { x, y };
      return html`<circle class="dot" cx="${x}%" cy="${y}%" r="6"><title>${nameOf(node)}</title></circle>`;
    }),
  );
  const strongest = Math.max(...links.map(({ weight }) => Math.abs(weight))) || 1;
  const paths = links.map(({ from, to, weight }) => {
    const [start, end] = [spots[from], spots[to]];
    const middle = (start.x + end.x) / 2;
    const width = Math.max(STROKE.thinnest, (STROKE.thickest * Math.abs(weight)) / strongest).toFixed(1);
    return html`<path class="${ink((weight < 0 ? NEGATIVE : POSITIVE).colour)}" stroke-width="${width}" d="M${start.x},${start.y} C${middle},${start.y} ${middle},${end.y} ${end.x},${end.y}"><title>${nameOf(from)} to ${nameOf(to)}: ${asAmount(weight)}</title></path>`;
  });
  const names = (column: readonly number[]): Markup =>
    html`<div>${column.map((node) => html`<span>${breakable(nameOf(node))}</span>`)}</div>`;
  return html`<div class="network">${names(columns[0])}<svg role="img" aria-label="The best network">
<svg viewBox="0 0 100 100" preserveAspectRatio="none">${paths}</svg>${nodes}</svg>${names(columns[columns.length - 1])}</div>`;
}

function linksOf({ nodes }: GraphData, inputs: number): Link[] {
  return nodes.flatMap(({ links }, place) => links.map(([from, weight]) => ({ from, to: inputs + place, weight })));
}

/** Only an evolved network is drawn, since a layered one joins everything to everything. */
export function networkSection({ game, config, best }: RunRecord): Content {
  if (best?.policy.network.kind !== "graph") return false;
  const { network, encoding } = best.policy;
  const shape = game.shape(config);
  const { inputs, actions, cues } = findEncoding(game, encoding).layout(config, shape);
  const outputNames = [...shape.actions.slice(0, actions), ...cues.map((cue) => `cue: ${cue}`)];
  const nameOf = (node: number): string => inputs[node] ?? outputNames[network.outputs.indexOf(node)] ?? `node ${node}`;
  const all = linksOf(network, inputs.length).sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight));
  const links = all.slice(0, MOST_DRAWN_LINKS);
  const hidden = counted(network.nodes.length - network.outputs.length, "hidden node");
  const left = links.length < all.length ? ` Only the ${links.length} strongest are drawn.` : "";
  return section(
    "The best network",
    `Inputs are on the left and outputs on the right. It has ${hidden} and ${counted(all.length, "link")}, drawn as thick as they are strong.${left}`,
    html`<div class="card">${legend([POSITIVE, NEGATIVE])}${drawing(links, columnsOf(links, inputs.length, network.outputs), nameOf)}</div>`,
  );
}
