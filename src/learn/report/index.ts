import { lineChart } from "../../evaluate/report/charts.js";
import { asAmount } from "../../evaluate/report/format.js";
import { card, page } from "../../evaluate/report/page.js";
import type { RunRecord } from "../run/record.js";

/** A run as one HTML file that needs no other, and no network. */
export function trainingReport({ game, algorithm, metrics }: RunRecord): string {
  const curve = { label: "Training", colour: 0, points: metrics.map(({ round, score }) => ({ x: round, y: score })) };
  const chart = lineChart("Score", [curve], { xLabel: "Round", format: asAmount });
  return page(`${game.title} training`, algorithm, card("Score", chart));
}
