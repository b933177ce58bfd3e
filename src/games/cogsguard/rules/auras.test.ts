import { describe, expect, it } from "vitest";
import { gap, scene } from "../testing/scene.js";

const ALIGNER = { aligner: 1, hp: 60, energy: 5, influence: 15 };

describe("upkeep", () => {
  it("is hp -1, energy +1 and influence -1 outside auras", () => {
    const game = scene("@", { holding: [ALIGNER] });
    expect(game.rest(3).agent()).toMatchObject({ hp: 57, energy: 8, influence: 12 });
  });

  it.each([
    ["standard", { aligner: 1, influence: 15 }],
    ["classic", { aligner: 0, influence: 0 }],
  ] as const)("under %s leaves an aligner with 1 hp in a friendly aura with %o", (rules, expected) => {
    const game = scene("@&", { rules, holding: [{ aligner: 1, hp: 1, influence: 5 }] });
    expect(game.rest(1).agent()).toMatchObject({ hp: 100, ...expected });
  });
});

describe("a friendly aura", () => {
  it.each([
    ["@&", ""],
    ["@J", "c"],
  ])("of %s gives 100 hp, 100 energy and 10 influence", (map, owners) => {
    const scout = scene(map, { owners, holding: [{ scout: 1, hp: 7, energy: 0 }] });
    expect(scout.rest(1).agent()).toMatchObject({ hp: 107, energy: 101 });
    const aligner = scene(map, { owners, holding: [{ aligner: 1, influence: 3 }] });
    expect(aligner.rest(1).agent().influence).toBe(13);
  });

  it("fills an empty scout in 5 ticks and an aligner's influence in 2", () => {
    const game = scene("@&@", { holding: [{ scout: 1, hp: 1, energy: 0 }, { aligner: 1 }] });
    expect([game.rest(2).agent(0).energy, game.agent(1).influence]).toEqual([120, 20]);
    expect([game.rest(2).agent(0).hp, game.rest(1).agent(0).hp]).toEqual([401, 500]);
  });

  it("stacks with others", () => {
    const game = scene("J@&J", { owners: "cc", holding: [{ scout: 1, hp: 7 }] });
    expect(game.rest(1).agent().hp).toBe(307);
  });

  it("is a square of radius 10 that walls do not block", () => {
    const empty = Array.from({ length: 9 }, () => gap(12));
    const game = scene(["&#........@@", ...empty, "@.........@@", "@.........@."]).rest(1);
    expect([0, 1, 2, 3, 4, 5, 6].map((agent) => game.agent(agent).hp)).toEqual([100, 49, 100, 100, 49, 49, 49]);
  });

  it("does not come from a neutral junction, a chest or a station", () => {
    expect(scene("J@=AXMS").rest(1).agent().hp).toBe(49);
  });
});

describe("an enemy aura", () => {
  it("takes 1 more hp for each source, and all influence", () => {
    const game = scene("J@J", { owners: "xx", holding: [ALIGNER] });
    expect(game.rest(1).agent()).toMatchObject({ hp: 57, energy: 6, influence: 0 });
  });

  it("takes 100 influence", () => {
    const game = scene("@J", { owners: "x", limits: { influence: 200 }, holding: [{ influence: 151 }] });
    expect(game.rest(1).agent().influence).toBe(50);
  });

  it("reaches 10 cells", () => {
    const game = scene("J.........@@", { owners: "x" }).rest(1);
    expect([game.agent(0).hp, game.agent(1).hp]).toEqual([48, 49]);
  });

  it.each([
    ["standard", "ccx", 0, 99],
    ["standard", "cxc", 0, 99],
    ["standard", "xcc", 0, 99],
    ["classic", "ccx", 0, 99],
    ["classic", "cxc", 10, 100],
    ["classic", "xcc", 20, 100],
  ] as const)("under %s with sources %s leaves %i influence and %i hp", (rules, owners, influence, hp) => {
    const game = scene("@JJJ", { rules, owners, holding: [ALIGNER] });
    expect(game.rest(1).agent()).toMatchObject({ influence, hp });
  });

  it("keeps reading order past the 32nd source", () => {
    const map = `${"J".repeat(31)}${gap(10)}@JJJ`;
    const game = scene(map, { rules: "classic", owners: `${"x".repeat(31)}cxc`, holding: [ALIGNER] });
    expect(game.rest(1).agent()).toMatchObject({ influence: 10, hp: 100 });
  });
});
