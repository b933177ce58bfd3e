import { describe, expect, it } from "vitest";
import { gap, scene } from "../testing/scene.js";

const ALIGNER = { aligner: 1, heart: 2, influence: 1 };
const SCRAMBLER = { scrambler: 1, heart: 2 };

describe("junctions", () => {
  it("aligning costs 1 heart, needs 1 influence without spending it, and counts at once", () => {
    const game = scene("@J", { holding: [ALIGNER] }).play("E");
    expect(game.owners()).toBe("c");
    expect(game.agent()).toMatchObject({ column: 0, heart: 1, influence: 11 });
    expect(game.stats().cogs).toMatchObject({ "aligned.junction": 1, "aligned.junction.held": 1 });
    expect(game.stats().agents[0]["junction.aligned_by_agent"]).toBe(1);
  });

  it("scrambling costs 1 heart, and ends the aura at once", () => {
    const game = scene("@J", { owners: "x", holding: [SCRAMBLER] }).play("E");
    expect(game.owners()).toBe("n");
    expect(game.agent()).toMatchObject({ heart: 1, energy: 18, hp: 99 });
    expect(game.stats().clips).toMatchObject({ "aligned.junction.lost": 1, "aligned.junction.held": 0 });
    expect(game.stats().agents[0]["junction.scrambled_by_agent"]).toBe(1);
  });

  it.each([
    ["n", { ...ALIGNER, influence: 0 }],
    ["n", { ...ALIGNER, heart: 0 }],
    ["n", SCRAMBLER],
    ["n", { heart: 2 }],
    ["x", ALIGNER],
    ["x", { ...SCRAMBLER, heart: 0 }],
    ["x", { heart: 2 }],
  ])("one owned by %s is not changed by %o", (owners, inventory) => {
    const game = scene("@J", { owners, holding: [{ ...inventory, energy: 10 }] }).play("E");
    expect(game.owners()).toBe(owners);
    expect(game.agent()).toMatchObject({ heart: inventory.heart, energy: 11, succeeded: false });
  });

  it("in enemy territory, an aligner must wait for a scrambler", () => {
    const game = scene("J@&@J", { owners: "nx", holding: [ALIGNER, SCRAMBLER] });
    expect(game.play(".W").owners()).toBe("nx");
    expect(game.play(".W", "E").owners()).toBe("cn");
  });

  it.each([
    [9, "xn"],
    [10, "xc"],
  ])("a junction %i from a Clips' one, bumped from its far side, gives %s", (distance, owners) => {
    const game = scene(`J${gap(distance - 1)}J@&`, { owners: "xn", holding: [ALIGNER] });
    expect(game.play(".W").owners()).toBe(owners);
  });
});

describe("deposits", () => {
  it.each([
    ["@&", ""],
    ["@J", "c"],
  ])("at %s move the cargo, but no heart, to the stock", (map, owners) => {
    const cargo = { miner: 1, oxygen: 1, carbon: 2, germanium: 3, silicon: 4, heart: 1 };
    const game = scene(map, { owners, holding: [cargo] }).play("E");
    expect(game.stock()).toEqual({ oxygen: 11, carbon: 12, germanium: 13, silicon: 14, heart: 5 });
    expect(game.agent()).toMatchObject({ oxygen: 0, carbon: 0, germanium: 0, silicon: 0, heart: 1 });
    expect(game.stats().cogs["collective.silicon.deposited"]).toBe(14);
  });

  it.each(["n", "x"])("fail at a junction owned by %s", (owners) => {
    const game = scene("@J", { owners, holding: [{ carbon: 4 }] });
    expect(game.play("E").agent()).toMatchObject({ carbon: 4, succeeded: false });
  });

  it("move at most 100 of each element at a time", () => {
    const game = scene("@&", { limits: { cargo: 215 }, holding: [{ oxygen: 105, carbon: 110 }] }).play("E");
    expect(game.agent()).toMatchObject({ oxygen: 5, carbon: 10 });
    expect(game.play("E").stock()).toMatchObject({ oxygen: 115, carbon: 120 });
  });

  it("stop when the stock holds 10,000, and the agent keeps the rest", () => {
    const game = scene("@&", { stock: { silicon: 9967 }, holding: [{ oxygen: 2, carbon: 2 }] }).play("E");
    expect(game.agent()).toMatchObject({ oxygen: 0, carbon: 1, succeeded: true });
  });
});

describe("the chest", () => {
  it("hands out the stocked hearts, then makes them from 1 of each element", () => {
    const game = scene("&@=").play("EEEEE");
    expect(game.stock()).toEqual({ oxygen: 10, carbon: 10, germanium: 10, silicon: 10, heart: 0 });
    expect(game.play("E").stock()).toEqual({ oxygen: 9, carbon: 9, germanium: 9, silicon: 9, heart: 0 });
    expect(game.agent().heart).toBe(6);
    expect(game.stats().cogs).toMatchObject({ "collective.heart.withdrawn": 5, "collective.carbon.withdrawn": 1 });
  });

  it.each(["oxygen", "carbon", "germanium", "silicon"])("fails without %s, which cargo cannot replace", (element) => {
    const game = scene("@=", { stock: { heart: 0, [element]: 0 }, holding: [{ [element]: 4 }] });
    expect(game.play("E").agent()).toMatchObject({ heart: 0, succeeded: false });
  });

  it.each([{ heart: 10 }, { heart: 0, hp: 0 }])("gives nothing to %o, but still spends elements", (full) => {
    const stocked = scene("@=", { holding: [full] }).play("E");
    expect([stocked.agent().heart, stocked.stock().heart]).toEqual([full.heart, 5]);
    const bare = scene("@=", { stock: { heart: 0 }, holding: [full] }).play("E");
    expect([bare.agent().heart, bare.stock().carbon]).toEqual([full.heart, 9]);
  });

  it("fills an agent up to 10 hearts", () => {
    expect(scene("&@=").play("EEEEEEEEEEEE").agent().heart).toBe(10);
  });
});

describe("gear stations", () => {
  describe.each([
    ["@A", "aligner", "carbon"],
    ["@X", "scrambler", "oxygen"],
    ["@M", "miner", "germanium"],
    ["@S", "scout", "silicon"],
  ])("%s sells %s gear", (map, gear, dearest) => {
    it(`once, for 3 ${dearest} and 1 of each other element`, () => {
      const game = scene(map).play("EE");
      expect(game.agent()).toMatchObject({ [gear]: 1, succeeded: true, hp: 48 });
      expect(game.stock()).toEqual({ oxygen: 9, carbon: 9, germanium: 9, silicon: 9, heart: 5, [dearest]: 7 });
    });

    it(`not for 2 ${dearest}`, () => {
      const game = scene(map, { stock: { [dearest]: 2 }, holding: [{ [dearest]: 4 }] });
      expect(game.play("E").agent()).toMatchObject({ [gear]: 0, succeeded: false });
    });
  });

  it("a change passes through no gear, and only then costs its energy", () => {
    const game = scene("@X", { holding: [{ scout: 1, hp: 500, energy: 120, heart: 2 }] }).play("E");
    expect(game.agent()).toMatchObject({ scout: 0, scrambler: 1, hp: 99, energy: 18, heart: 2 });
  });

  it("a change that the stock cannot pay for leaves the old gear", () => {
    const game = scene("@X", { stock: { carbon: 0 }, holding: [{ miner: 1, silicon: 44 }] });
    expect(game.play("E").agent()).toMatchObject({ miner: 1, silicon: 44, succeeded: false });
  });

  it("an agent at 0 hp is charged and gets nothing", () => {
    const game = scene("@M", { holding: [{ hp: 0 }] }).play("E");
    expect([game.agent().miner, game.stock().germanium]).toEqual([0, 7]);
  });
});
