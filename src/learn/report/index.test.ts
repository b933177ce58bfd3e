import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { findGame } from "../../games/registry.js";
import { findEncoding } from "../../networks/encodings.js";
import { decodeMetrics } from "../run/formats.js";
import { trainingReport } from "./index.js";

function storedRun(algorithm) {
  const read = (name) =>
    readFileSync(new URL(`../../cli/fixtures/run-v1-${algorithm}/${name}`, import.meta.url), "utf8");
  const { plan, round, baselines, best } = JSON.parse(read("checkpoint.json"));
  const metrics = decodeMetrics(Buffer.from(read("metrics.jsonl")), round);
  return { ...plan, game: findGame(plan.game), exams: ["first", "second"], metrics, baselines, best };
}

const neat = storedRun("neat");
const ppo = storedRun("ppo");
const headings = (report) => report.match(/(?<=<h2>)[^<]+/g);
const textOf = (report) => report.replace(/<[^>]*>/g, "").replace(/\s+/g, " ");
const chartOf = (report, title) => report.match(new RegExp(`aria-label="${title}">.*?</svg>`, "s"))[0];
const titlesOf = (chart) => chart.match(/(?<=<title>)[^<]+/g);
const linesOf = (count, change) =>
  Array.from({ length: count }, (_, at) => ({ ...neat.metrics[0], round: at + 1, seconds: at + 1, ...change(at) }));

/** The points of the shape with this title, where the plot runs from 0 to 1 both ways. */
function pointsOf(chart, title) {
  const [, points] = chart.match(new RegExp(`points="([^"]*) "><title>${title}<`));
  return points.split(" ").map((point) => {
    const [x, y] = point.split(",");
    return [(x - 42) / 304, (168 - y) / 160];
  });
}

test.each([
  [neat, ["Learning", "Pareto front", "Species", "Figures", "The best network", "Settings"]],
  [ppo, ["Learning", "Figures", "Settings"]],
])("a report has its algorithm's sections and needs nothing else (%#)", (run, sections) => {
  const report = trainingReport(run);
  expect(headings(report)).toEqual(sections);
  expect(report).not.toMatch(/NaN|undefined|Infinity|<script|\b(src|href)="(?!data:)/);
});

test("the curve lies beside the baselines, and the verdict ranks it among them", () => {
  const metrics = linesOf(4, (at) => ({
    validation: [
      { score: 0.25, exams: [] },
      { score: 0.5, exams: [] },
    ][at],
  }));
  const baselines = { weak: 0, equal: 0.5, strong: 1 };
  const report = trainingReport({ ...neat, metrics, baselines, best: { ...neat.best, round: 2, score: 0.5 } });
  const chart = chartOf(report, "Validation score");
  expect(pointsOf(chart, "Trained").flat()).toEqual([0.25, 0.25, 0.5, 0.5]);
  expect(pointsOf(chart, "strong").flat()).toEqual([0, 1, 1, 1]);
  expect(textOf(report)).toMatch(
    /generation 2, scores 0.500.*above weak \(0.000\).*level with equal \(0.500\).*below strong \(1.000\)/,
  );
});

test("scores that read the same are level", () => {
  const report = trainingReport({ ...neat, baselines: { random: 0.0001 }, best: { ...neat.best, score: 0.0003 } });
  expect(textOf(report)).toContain("level with random (0.000)");
});

test("the verdict tells of rounds that no validation has seen", () => {
  const metrics = linesOf(5, (at) => ({ validation: at === 1 ? { score: 0.5, exams: [] } : undefined }));
  expect(textOf(trainingReport({ ...neat, metrics }))).toContain("for 3 generations after the last validation");
  expect(trainingReport({ ...neat, metrics: metrics.slice(0, 2) })).not.toContain("after the last validation");
});

test("species are stacked, each for as long as it lives", () => {
  const metrics = linesOf(4, (at) => ({ species: at === 0 ? { 1: 5, 2: 5 } : { 2: 10 } }));
  const chart = chartOf(trainingReport({ ...neat, metrics }), "Species");
  expect(pointsOf(chart, "Species 1").flat()).toEqual([0, 0.5, 0.25, 0.5, 0.5, 0, 0.5, 0, 0.25, 0, 0, 0]);
  expect(pointsOf(chart, "Species 2").map(([, y]) => y)).toEqual([1, 1, 1, 1, 1, 0, 0, 0, 0.5, 0.5]);
});

test("the last front stands out from earlier ones, and one objective has none", () => {
  const metrics = linesOf(2, (at) => ({
    front: [0, 1].map((score) => ({ score, land: at - score })).slice(0, at + 1),
  }));
  const chart = chartOf(trainingReport({ ...neat, metrics }), "Score against land");
  expect(titlesOf(chart)).toEqual(["Earlier generations", "Generation 2", "Generation 2"]);
  expect(chart).toContain('cx="346.0" cy="168.0"');
  const single = linesOf(2, () => ({ front: [{ score: 1 }] }));
  expect(headings(trainingReport({ ...neat, metrics: single }))).not.toContain("Pareto front");
});

test("the best network names both ends of every link", () => {
  const { game, config, best } = neat;
  const shape = game.shape(config);
  const { inputs } = findEncoding(game, best.policy.encoding).layout(config, shape);
  const hidden = inputs.length;
  const nodes = [{ links: [[0, 2]] }, { links: [[hidden, -1]] }, { links: [[1, 0.5]] }];
  const network = { kind: "graph", nodes, outputs: [hidden + 2, hidden + 1] };
  const report = trainingReport({ ...neat, best: { ...best, policy: { ...best.policy, network } } });
  expect(titlesOf(chartOf(report, "The best network")).slice(0, 3)).toEqual([
    `${inputs[0]} to node ${hidden}: 2`,
    `node ${hidden} to ${shape.actions[1]}: -1`,
    `${inputs[1]} to ${shape.actions[0]}: 0.5`,
  ]);
  expect(textOf(report)).toContain("1 hidden node and 3 links");
});

test("a long run gives a small page", () => {
  const metrics = linesOf(20_000, (at) => ({ score: Math.sin(at), species: { [at >> 8]: 9, [(at >> 8) + 1]: 3 } }));
  expect(trainingReport({ ...neat, metrics }).length).toBeLessThan(300_000);
});

test.each([
  ["no rounds", []],
  ["one round", linesOf(1, () => ({}))],
  ["numbers that are not finite", linesOf(3, () => ({ seconds: 0, score: Number.NaN, figures: { loss: Infinity } }))],
])("a run with %s draws nothing that is not a number", (_, metrics) => {
  const report = trainingReport({ ...neat, metrics, baselines: {} });
  expect(report).not.toMatch(/="[^"]*(NaN|Infinity)/);
  expect(report).not.toContain("Dashed lines");
});

test("a user's text stays text", () => {
  const text = '"><img src=x>';
  const metrics = linesOf(2, () => ({
    stage: text,
    figures: { [text]: 1 },
    species: { [text]: 1 },
    front: [{ score: 1, [text]: 1 }],
  }));
  const hostile = { imitate: text, exams: [text, text], baselines: { [text]: 0 }, settings: { [text]: text } };
  const report = trainingReport({ ...neat, ...hostile, metrics });
  expect(report).not.toContain("<img");
  expect(textOf(report)).toMatch(/imitating \S+img src=x/);
});
