import { describe, expect, test } from "vitest";
import { mergeConfig } from "../../../core/config.js";
import { make } from "../../../runtime/env.js";
import { empire } from "../index.js";
import { Entry } from "../observation/entries.js";
import { curriculum, exams } from "./curriculum.js";
import { TRAINING } from "./index.js";
import { SUMMARY } from "./summary.js";

/** Each agent's inputs by name. */
function inputsOf({ config, shape, agentCount, observations }) {
  const { inputs } = SUMMARY.layout(config, shape);
  const { size } = shape.observation;
  const views = Array.from({ length: agentCount }, (_, agent) =>
    observations.subarray(agent * size, (agent + 1) * size),
  );
  const rows = new Float32Array(agentCount * inputs.length).fill(Number.NaN);
  SUMMARY.create(config, shape, agentCount).encode(views, rows);
  return views.map((_, agent) =>
    Object.fromEntries(inputs.map((name, at) => [name, Number(rows[agent * inputs.length + at].toFixed(3)) || 0])),
  );
}

function opening(config) {
  const env = make(empire, config);
  env.reset(0);
  return env;
}

describe("the summary encoding", () => {
  test("never changes, since stored networks depend on it", () => {
    const env = opening({});
    // Every entry differs, so that a moved entry shows as well as a changed gain.
    env.observations.set(env.observations.map((_, entry) => (entry + 1) / 1000));
    env.observations[Entry.Clock] = 0.5;
    expect(Object.values(inputsOf(env)[0])).toEqual([
      1.5, 0.364, 0.006, 0.018, 0.024, 0.015, 0.03, 0.021, 0.12, -0.304, 0.045, 0.05, 0.055, 0.8, 0.306, -1.843, 0.324,
      0.078, 0.107, 0.108, 0.315, 0.444, 0.178, 0.436,
    ]);
  });

  test.each(["vector", "board"])("names the amounts that it reads from the %s observation", (observation) => {
    const start = { food: 100, wood: 200, stone: 300, gold: 400, production: 150 };
    const stocks = { food: 0.3, wood: 1.2, stone: 1.8, gold: 1.2, production: 0.75 };
    expect(inputsOf(opening({ observation, start }))).toMatchObject([
      { ...stocks, time: 0, settlements: 0, land: 0.031 },
    ]);
  });

  test("gives each agent its own row, and caps large amounts", () => {
    const env = opening({ size: "large", agents: 2, start: { seats: [{ wood: 100 }, { wood: 900 }] } });
    expect(inputsOf(env).map(({ wood }) => wood)).toEqual([0.6, 2]);
  });
});

test("a simulation gives every objective that is named", () => {
  expect(Object.keys(opening({}).simulation.objectives(0))).toEqual(TRAINING.objectives);
});

describe("the curriculum", () => {
  test.each([
    [{}, 0.6, ["agent medium", "agent hard"]],
    [{ difficulty: "easy" }, 0.6, ["agent easy", "agent medium", "agent hard"]],
    [{ seats: ["hard", "agent"] }, 0.6, ["hard agent"]],
    [{ seats: ["medium", "agent", "hard"] }, 0.4, ["medium agent hard", "hard agent hard"]],
    [{ size: "large", agents: 3, difficulty: "hard" }, 0.2, ["agent agent agent hard"]],
  ])("of %j rises from easy to hard with the agents in their seats", (keys, passMark, examSeats) => {
    const config = empire.resolveConfig(keys);
    const seatsWith = (over) => empire.resolveConfig(mergeConfig(config, over)).seats.join(" ");
    const stages = curriculum(config);
    expect(stages.map(({ name }) => name)).toEqual(["easy", "medium", "hard"]);
    for (const stage of stages) {
      expect(seatsWith(stage.config)).toBe(config.seats.join(" ").replace(/easy|medium|hard/g, stage.name));
      expect(stage.passMark).toBeCloseTo(passMark);
    }
    expect(exams(config).map(seatsWith)).toEqual(examSeats);
  });

  test.each([
    [{ difficulty: "expert" }, ["agent expert"]],
    [{ seats: ["hard", "agent", "expert"] }, ["hard agent expert", "expert agent expert"]],
  ])("of %j goes on to the expert", (keys, examSeats) => {
    const config = empire.resolveConfig(keys);
    const seatsWith = (over) => empire.resolveConfig(mergeConfig(config, over)).seats.join(" ");
    expect(curriculum(config).map(({ name }) => name)).toEqual(["easy", "medium", "hard", "expert"]);
    expect(exams(config).map(seatsWith)).toEqual(examSeats);
  });

  test("needs both an agent and a CPU", () => {
    expect(() => curriculum(empire.resolveConfig({ agents: 0 }))).toThrow("nobody to train");
    expect(() => exams(empire.resolveConfig({ agents: 2 }))).toThrow("Leave a seat to a CPU");
  });
});
