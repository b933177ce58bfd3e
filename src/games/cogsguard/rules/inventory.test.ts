import { describe, expect, it } from "vitest";
import { scene } from "../testing/scene.js";

describe("the start", () => {
  it("gives 50 hp, 100 energy and nothing else", () => {
    const held = Object.entries(scene("@").agent()).filter(([name, amount]) => name !== "succeeded" && amount !== 0);
    expect(Object.fromEntries(held)).toEqual({ hp: 50, energy: 100 });
  });

  it.each([".", "E"])("cuts that energy to 20 during the first tick of %s", (action) => {
    expect(scene("@.").play(action).agent().energy).toBe(20);
  });

  it("stocks 10 of each element and 5 hearts", () => {
    expect(scene("@").stock()).toEqual({ oxygen: 10, carbon: 10, germanium: 10, silicon: 10, heart: 5 });
  });
});

describe("limits", () => {
  it.each([
    ["standard", {}, 100, 20, 0, 4],
    ["standard", { aligner: 1 }, 100, 20, 20, 4],
    ["standard", { scrambler: 1 }, 300, 20, 0, 4],
    ["standard", { miner: 1 }, 100, 20, 0, 44],
    ["standard", { scout: 1 }, 500, 120, 0, 4],
    ["classic", {}, 100, 20, 0, 4],
    ["classic", { aligner: 1 }, 100, 20, 20, 4],
    ["classic", { scrambler: 1 }, 200, 20, 0, 4],
    ["classic", { miner: 1 }, 100, 20, 0, 40],
    ["classic", { scout: 1 }, 400, 100, 0, 4],
  ] as const)("%s with %o: %i hp, %i energy, %i influence, %i cargo", (rules, gear, hp, energy, influence, carbon) => {
    const game = scene("&@C", { rules, holding: [gear] }).play("EEEEEEEE");
    expect(game.agent()).toMatchObject({ hp, energy, influence, carbon });
  });

  it("share the cargo between the elements", () => {
    const game = scene("@O", { holding: [{ carbon: 1, silicon: 2 }] }).play("E");
    expect(game.agent()).toMatchObject({ oxygen: 1, carbon: 1, silicon: 2 });
  });
});

describe("at 0 hp", () => {
  it("an agent loses its gear, hearts and influence", () => {
    const game = scene("@", { holding: [{ hp: 2, aligner: 1, heart: 3, influence: 20 }] });
    expect(game.rest(1).agent()).toMatchObject({ hp: 1, aligner: 1, heart: 3, influence: 19 });
    expect(game.rest(1).agent()).toMatchObject({ hp: 0, aligner: 0, heart: 0, influence: 0 });
    expect(game.stats().agents[0]).toMatchObject({ "heart.gained": 3, "heart.lost": 3, "aligner.lost": 1 });
  });

  it("cargo is cut to 4: silicon first, then germanium, carbon and oxygen", () => {
    const game = scene("@", { holding: [{ hp: 1, miner: 1, oxygen: 3, carbon: 3, germanium: 3, silicon: 3 }] });
    expect(game.rest(1).agent()).toMatchObject({ oxygen: 3, carbon: 1, germanium: 0, silicon: 0 });
  });

  it("it still mines and moves, and heals in an aura", () => {
    const game = scene("C@..........&", { holding: [{ hp: 0 }] });
    expect(game.play("W").agent()).toMatchObject({ hp: 0, carbon: 2 });
    expect(game.play("E").agent()).toMatchObject({ hp: 100, column: 2 });
  });
});
