import { describe, expect, it } from "vitest";
import { make } from "../../../../runtime/env.js";
import { action } from "../../observation/view.js";
import { Scene, worldOf } from "../../testing/scene.js";
import { KIND_NAMES } from "../../vocabulary.js";
import { Team } from "./team.js";

/** A team in a real game. `play` steps it with a plan for each agent, and gives the names of agent 0's actions. */
function playing(env) {
  const team = new Team(env);
  const agents = team.observe(env.observations, env.masks);
  function play(ticks, plan) {
    return Array.from({ length: ticks }, () => {
      const names = agents.map(plan);
      env.step(names.map((name) => action(name ?? "noop")));
      team.observe(env.observations, env.masks);
      return names[0];
    });
  }
  return { env, team, agents, agent: agents[0], play };
}

const drawn = (rows, setup = {}) => playing(new Scene(rows, setup));

describe("goTo", () => {
  it("takes the target that is nearest on foot, walks round walls and bumps it", () => {
    const { agent, play, team } = drawn(["C#@..", ".#.#.", ".#.#C", "...#&"]);
    const extractors = agent.known("carbon extractor");
    expect(agent.nearest(extractors).cell).toEqual([2, 2]);
    expect(play(4, () => agent.goTo(extractors))).toEqual(["east", "east", "south", "south"]);
    expect([agent.view.elements.carbon, agent.target.left]).toEqual([2, 24]);
    expect(agent.target).toBe(extractors[1]);
    agent.goTo(extractors);
    expect(team.notes()).toEqual([{ text: "go to carbon extractor", target: [0, 1], path: [[0, 1]] }]);
  });

  it("walks to a cell and stays, and gives nothing for one that it cannot reach", () => {
    const { agent, play } = drawn(["@..#.", "&..#."]);
    expect(play(4, () => agent.goTo([2, 0]))).toEqual(["east", "east", "noop", "noop"]);
    expect([agent.goTo([4, 0]), agent.goTo([3, 0]), agent.goTo([1040, -1]), agent.goTo([])]).toEqual(
      Array(4).fill(undefined),
    );
  });

  it("leaves a building that refused a bump alone for a while", () => {
    const { agent, play } = drawn(["@M", "&."], { stock: { germanium: 0 } });
    const names = play(22, () => agent.goTo(agent.known("miner station")));
    expect(names).toEqual(["east", ...Array(20).fill(undefined), "east"]);
  });

  it("forgets a target that it did not pursue at the last tick", () => {
    const { agent, play } = drawn(["@...=", "&...."]);
    play(1, () => agent.goTo(agent.known("chest")));
    expect(agent.target).toMatchObject({ kind: "chest", owner: "cogs" });
    play(1, () => "noop");
    expect(agent.target).toBeUndefined();
  });

  it("passes over a target that it would reach without the influence asked for", () => {
    const { agent } = drawn(["&@...J"], {
      aura: { radius: 1 },
      holding: [{ aligner: 1, influence: 12 }],
      upkeep: { influence: -5 },
    });
    const junctions = agent.known("junction");
    expect(agent.nearest(junctions, { influence: 1 })).toBeUndefined();
    expect(agent.goTo(agent.nearest(junctions, { influence: 1 }))).toBeUndefined();
    expect(agent.nearest(junctions)).toBe(junctions[0]);
  });

  it("gets two agents past each other", () => {
    const { agents, play } = drawn(["...&...", "@.....@"]);
    const goals = agents.map(({ cell }) => cell).reverse();
    play(60, (agent) => agent.goTo(goals[agent.index]));
    expect(agents.map(({ cell }) => cell)).toEqual(goals);
  });
});

it("explores a real map without running out of hp, and remembers it truly", () => {
  const { env, agents, play } = playing(make("cogsguard", { agents: 4, clips: "off" }));
  let leastHp = 100;
  play(400, (agent) => {
    leastHp = Math.min(leastHp, agent.view.hp);
    return agent.isInDanger ? agent.retreat() : (agent.explore() ?? agent.retreat());
  });
  expect(leastHp).toBeGreaterThan(0);
  const world = worldOf(env);
  const kindAt = ([east, south]) => {
    const { startRow, startColumn } = world.agents[0];
    return KIND_NAMES[world.grid[(startRow + south + 5) * world.stride + startColumn + east + 5]];
  };
  const known = agents[3].known();
  expect(known.length).toBeGreaterThan(30);
  expect(known.map(({ cell }) => kindAt(cell))).toEqual(known.map(({ kind }) => kind));
  expect(agents.map(({ cell }) => kindAt(cell))).toEqual(Array(4).fill("agent"));
});

it("is in danger from when it must turn back until it is under an aura", () => {
  const { agent, play } = drawn([`&@${".".repeat(60)}`]);
  expect([agent.retreat(), agent.auraAt([9, 0]), agent.auraAt([10, 0])]).toEqual([undefined, "cogs", "neutral"]);
  expect([agent.groundAt([-1, 0]), agent.groundAt([0, 1]), agent.groundAt([6, 0])]).toEqual([
    "building",
    "wall",
    "unknown",
  ]);
  while (!agent.isInDanger) play(1, () => "east");
  let leastHp = agent.view.hp;
  for (; agent.isInDanger; leastHp = Math.min(leastHp, agent.view.hp)) play(1, () => agent.retreat());
  expect(agent.cell).toEqual([9, 0]);
  expect(leastHp).toBeGreaterThan(0);
});

it("says what is wrong with its arguments", () => {
  const { env, team, agent, play } = drawn(["@&@"]);
  expect(() => agent.known("junctions")).toThrow('Did you mean "junction"?');
  expect(() => agent.goTo(agent.view.buildings)).toThrow("a building from known()");
  expect(() => agent.goTo([1, 0], { influense: 1 })).toThrow('Did you mean "influence"?');
  expect(() => team.observe(env.observations.subarray(env.shape.observation.size))).toThrow("has 2 agents, but got 1");
  play(10, () => "noop");
  env.reset(0);
  expect(() => team.observe(env.observations)).toThrow("a new Team for each episode");
  expect(() => new Team(make("cogsguard", {}, { control: "skills" }))).toThrow("must see every tick");
});
