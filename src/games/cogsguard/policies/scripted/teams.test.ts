import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { InputError } from "../../../../core/errors.js";
import { runEpisode } from "../../../../runtime/episode.js";
import { gap, scene } from "../../testing/scene.js";
import { Act, Vibe } from "../../vocabulary.js";
import { Drive, drive } from "./testing/drive.js";

const play = (policy, config, seed = 1) => runEpisode({ game: "cogsguard", config, seed, policy });
const recordedMap = readFileSync(new URL("../../fixtures/maps/map-00.txt", import.meta.url), "utf8");
/** A base that every agent sees whole, with some buildings in its top row. */
const base = (agents, buildings = "=JCOGI") => {
  const pads = "@".repeat(agents).padEnd(21, ".");
  return [buildings.padEnd(7, "."), "...&...", pads.slice(0, 7), pads.slice(7, 14), pads.slice(14)];
};
const hubless = (agents) => base(agents).map((row) => row.replace("&", "."));
const tally = (roles) => Object.fromEntries(roles.map((role) => [role, roles.filter((one) => one === role).length]));

describe("smart", () => {
  it("starts one scrambler, four miners and the rest on gear, who then show the role that they are given", () => {
    const team = drive("smart", base(8)).run(3);
    const vibesAt = (tick) => team.history.map((moments) => moments[tick].vibe);
    expect(vibesAt(1)).toEqual([Vibe.Scrambler, ...Array(4).fill(Vibe.Miner), ...Array(3).fill(Vibe.Gear)]);
    expect(vibesAt(2).slice(5)).toEqual([Vibe.Scout, Vibe.Aligner, Vibe.Aligner]);
  });

  it.each([
    ["smart?miner=3&aligner=2", 7, { scrambler: 1, miner: 3, aligner: 2, scout: 1 }],
    ["smart?aligner=7", 8, { scrambler: 1, aligner: 7 }],
    ["smart", 1, { aligner: 1 }],
    ["smart", 3, { scrambler: 1, miner: 1, aligner: 1 }],
  ])("plays %s with %i agents", (spec, agents, counts) => {
    expect(tally(drive(spec, base(agents)).run(3).roles())).toEqual(counts);
  });

  it("refuses counts that exceed the team", async () => {
    const episode = play("smart?miner=3&aligner=2", { agents: 4 });
    await expect(episode).rejects.toThrow(InputError);
    await expect(episode).rejects.toThrow("plays 4 of the agents, but its counts (miner=3, aligner=2) add up to 5");
  });

  it("does nothing on the heart and default vibes", () => {
    const team = drive("smart?heart=1&default=1", base(2)).run(20);
    expect(team.changes("action", 0)).toEqual([Act.FirstVibe + Vibe.Heart, Act.Noop]);
    expect(team.changes("action", 1)).toEqual([Act.Noop]);
  });

  it("obeys a vibe that it did not set", () => {
    const team = drive("smart?miner=1", base(1)).run(5);
    team.game.play(String(Vibe.Scout));
    expect(team.run(2).changes("role")).toEqual([undefined, "miner", "scout"]);
  });

  const ALL = { scout: 1, miner: 1, scrambler: 1, aligner: 1 };
  it.each([
    ["1: no chest is known", ALL, "J", "n", "scout"],
    ["2: there is no scout", { ...ALL, scout: 0, miner: 0 }, "=J", "n", "scout"],
    ["3: there is no miner", { ...ALL, miner: 0 }, "=", "", "miner"],
    ["4: no junction is known", { ...ALL, scrambler: 0 }, "=", "", "scout"],
    ["5: there is no scrambler", { ...ALL, scrambler: 0, aligner: 0 }, "=J", "n", "scrambler"],
    ["6: there is no aligner", { ...ALL, aligner: 0 }, "=J", "x", "aligner"],
    ["7: Clips are known, and scramblers are not ahead", ALL, "=JJ", "xn", "scrambler"],
    ["8: a neutral junction is known", { ...ALL, scrambler: 2 }, "=JJ", "xn", "aligner"],
    ["9: under ten buildings are known", ALL, "=JCOGIC", "c", "scout", "C"],
    ["10: otherwise", ALL, "=JCOGIC", "c", "miner", "CC"],
  ])("follows the coordinator's rule %s", (_, counts, buildings, owners, role, more = "") => {
    const agents = Object.values(counts).reduce((sum, count) => sum + count, 1);
    const rows = [...base(agents, buildings), more.padEnd(7, ".")];
    const team = drive(`smart?${new URLSearchParams(counts)}`, rows, { owners }).run(2);
    expect(team.roles().at(-1)).toBe(role);
  });

  it("sends everyone on gear scouting while no hub is known", () => {
    expect(tally(drive("smart", hubless(8)).run(3).roles())).toEqual({ scrambler: 1, miner: 4, scout: 3 });
  });

  it("keeps a role from the coordinator for 40 steps, then goes back through the gear vibe", () => {
    // The last agent scouts for want of a junction, and sees one after a few steps.
    const rows = [`=&@${gap(8)}J${gap(60)}`, `.@@${gap(69)}`];
    const game = scene(rows, { aura: { radius: 80 } });
    const team = new Drive(game, "smart?scout=1&miner=1&scrambler=0&aligner=0").run(60);
    const switched = team.history[2].findIndex(({ role }) => role === "scrambler");
    expect(team.changes("vibe", 2)).toEqual([Vibe.Default, Vibe.Gear, Vibe.Scout, Vibe.Gear, Vibe.Scrambler]);
    expect(switched).toBeGreaterThan(41);
    expect(switched).toBeLessThan(52);
  });
});

describe("generalist", () => {
  it.each([
    [10, "n", { scrambler: 1, aligner: 2, scout: 2, miner: 5 }],
    [10, "x", { scrambler: 2, aligner: 1, scout: 2, miner: 5 }],
    [7, "c", { scrambler: 1, aligner: 1, scout: 1, miner: 4 }],
    [20, "n", { scrambler: 1, aligner: 7, scout: 2, miner: 10 }],
  ])("fills its counts for %i agents and a junction %s, without vibes", (agents, owners, counts) => {
    const team = drive("generalist", base(agents), { owners }).run(3);
    expect(tally(team.roles())).toEqual(counts);
    expect(team.changes("vibe")).toEqual([Vibe.Default]);
  });

  it("fills scramblers, aligners, scouts and miners in that order", () => {
    const roles = drive("generalist", base(7, "=JJCOG"), { owners: "xn" }).run(1).roles();
    expect(roles).toEqual(["scrambler", "scrambler", "aligner", "aligner", "scout", "miner", "miner"]);
  });

  it("scouts for the first 80 steps while it knows under six buildings", () => {
    const team = drive("generalist", base(7, "=JCO")).run(80);
    expect(tally(team.roles())).toEqual({ scout: 7 });
    expect(tally(team.run(1).roles()).scout).toBe(1);
  });

  it("scouts for as long while it knows no hub, and then each agent is a team of one", () => {
    const team = drive("generalist", hubless(7)).run(80);
    expect(tally(team.roles())).toEqual({ scout: 7 });
    expect(tally(team.run(1).roles())).toEqual({ aligner: 7 });
  });

  it("lets its second scout go after the early game, once it has had the role for 120 steps", () => {
    const team = drive("generalist", base(10));
    expect(tally(team.run(120).roles()).scout).toBe(2);
    expect(tally(team.run(80).roles()).scout).toBe(1);
  });
});

describe("wombo", () => {
  it.each([
    [10, "cn", { scrambler: 2, aligner: 2, scout: 2, miner: 4 }],
    [10, "cc", { scrambler: 1, aligner: 1, scout: 2, miner: 6 }],
    [7, "xn", { scrambler: 1, aligner: 1, scout: 1, miner: 4 }],
  ])("pushes until it holds two junctions, and keeps four miners: %i agents, %s", (agents, owners, counts) => {
    expect(tally(drive("wombo", base(agents, "=JJCOG"), { owners }).run(1).roles())).toEqual(counts);
  });
});

describe.each(["smart", "generalist", "wombo"])("%s", (name) => {
  it.each(["classic", "standard"])("holds over a quarter of recorded and generated maps under %s", async (rules) => {
    expect((await play(name, { rules, map: recordedMap })).score).toBeGreaterThan(0.25);
    expect((await play(name, { rules })).score).toBeGreaterThan(0.25);
  });

  it.each([1, 3, 20])("takes junctions with %i agents", async (agents) => {
    expect((await play(name, { agents, maxSteps: 400 })).stats.cogs["aligned.junction.gained"]).toBeGreaterThan(3);
  });

  it("plays beside strangers", async () => {
    const lineup = [...Array(5).fill("noop"), ...Array(5).fill(name)];
    expect((await play(lineup, {})).score).toBeGreaterThan(0.25);
  });

  it("plays the same episode from either format of observation", async () => {
    const tokens = await play(name, { maxSteps: 300, observation: "tokens" });
    expect(tokens.hash).toBe((await play(name, { maxSteps: 300 })).hash);
  });

  it("bears a map with nothing on it", async () => {
    expect(await play(name, { map: "@#.\n##@", maxSteps: 200 })).toMatchObject({ finished: true, score: 0 });
  });
});

it.each(["scout", "miner", "scrambler", "aligner"])(
  "the role %s alone holds under a tenth of the map",
  async (role) => {
    expect((await play(role, {})).score).toBeLessThan(0.1);
  },
);

it("single roles make a team together", async () => {
  const lineup = ["scout", "scrambler", ...Array(4).fill("miner"), ...Array(4).fill("aligner")];
  expect((await play(lineup, { rules: "classic" })).score).toBeGreaterThan(0.25);
});
