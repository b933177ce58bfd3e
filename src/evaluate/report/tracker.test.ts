import { expect, test } from "vitest";
import { make } from "../../runtime/env.js";
import { runEpisode } from "../../runtime/episode.js";
import { TALLY } from "../../runtime/testing/tally-game.js";
import { playTracked } from "./testing/tracked.js";
import { spreadOverTime, stepsOf } from "./track-means.js";

const sum = (values) => values.reduce((total, value) => total + value, 0);

test.each(["cogsguard", "empire"])("%s: a track has every charted gauge, and changes nothing", async (game) => {
  const env = make(game, { maxSteps: 250 });
  const { track, hash } = playTracked(env, "random", 3);
  expect(track.steps.slice(0, 3)).toEqual([0, 3, 6]);
  expect(track.steps.slice(-2)).toEqual([249, 250]);
  expect(Object.keys(track.gauges)).toEqual(env.game.charts.flatMap((chart) => Object.keys(chart.gauges)));
  for (const readings of Object.values(track.gauges)) expect(readings).toHaveLength(track.steps.length);
  expect(JSON.parse(JSON.stringify(track))).toEqual(track);
  expect(hash).toBe((await runEpisode({ game, config: { maxSteps: 250 }, policy: "random", seed: 3 })).hash);
});

test("a game without gauges gives steps alone", () => {
  expect(playTracked(make(TALLY), "steady", 0).track).toEqual({
    steps: [0, 1, 2, 3, 4, 5],
    gauges: {},
    breakdowns: {},
  });
});

test("CogsGuard's gauges and breakdowns agree with its stats", () => {
  const env = make("cogsguard", { maxSteps: 300 });
  const { track, stats, score } = playTracked(env, "marshal", 1);
  const last = (gauge) => track.gauges[gauge].at(-1);
  const team = (name) => sum(stats.agents.map((agent) => agent[name]));
  expect(last("score")).toBeCloseTo(score, 3);
  expect(last("cogs")).toBeCloseTo(stats.cogs["aligned.junction"] / stats.junctions, 3);
  expect(last("clips")).toBeCloseTo(stats.clips["aligned.junction"] / stats.junctions, 3);
  expect(last("carbon")).toBe(stats.cogs["collective.carbon.deposited"] - stats.cogs["collective.carbon.withdrawn"]);
  expect(last("miner")).toBe(team("miner.gained") - team("miner.lost"));
  expect([track.gauges.ungeared[0], track.gauges.covered[0]]).toEqual([env.agentCount, env.agentCount]);
  const hearts = track.breakdowns["Where hearts went"];
  expect(hearts.Aligning).toBeGreaterThan(0);
  expect(hearts.Aligning).toBe(team("junction.aligned_by_agent"));
  expect(hearts.Aligning + hearts.Scrambling + hearts.Lost).toBe(team("heart.lost"));
  expect(sum(Object.values(track.breakdowns["Where time went"]))).toBe(300 * env.agentCount);
});

test.each([0, 1])("Empire's gauges and breakdowns take the side of agent %i", (agent) => {
  const { track, stats, steps } = playTracked(make("empire", { agents: 2 }), "hard+random", 1, agent);
  const [own, rival] = [stats.seats[agent], stats.seats[1 - agent]];
  const last = (gauge) => track.gauges[gauge].at(-1);
  expect(last("tiles")).toBeCloseTo(own.tiles / stats.mapTiles, 3);
  expect(last("rival.tiles")).toBeCloseTo(rival.tiles / stats.mapTiles, 3);
  expect([last("army"), last("techs"), last("population")]).toEqual([own.army, own.techs.length, own.population]);
  const { Endings: endings, "Actions by kind": kinds, "Where time went": time } = track.breakdowns;
  expect(sum(Object.values(endings))).toBe(1);
  expect(endings[`Won by ${stats.ending}`]).toBe(Number(own.result === "won"));
  expect(sum(Object.values(kinds))).toBe(own.actions);
  expect(time.Idle).toBe(steps - own.actions);
});

test("in a mean over time, an episode that has ended keeps its last reading", () => {
  const tracks = [
    { steps: [0, 7], gauges: { land: [0, 4] } },
    { steps: [0, 10, 20], gauges: { land: [0, 2, 8] } },
  ];
  expect(spreadOverTime(tracks, "land", stepsOf(tracks))).toEqual([
    { x: 0, y: 0, low: 0, high: 0 },
    { x: 10, y: 3, low: 2, high: 4 },
    { x: 20, y: 6, low: 4, high: 8 },
  ]);
});
