import { describe, expect, it } from "vitest";
import { gap, scene } from "../testing/scene.js";

/** Room for a whole output, which the base limit of 4 would hide. */
const ROOMY = { limits: { cargo: 215 } };

describe.each([
  ["C", "carbon", 2, 25, 0],
  ["O", "oxygen", 10, 5, 100],
  ["G", "germanium", 2, 5, 200],
  ["I", "silicon", 15, 10, 0],
])("extractor %s of %s", (symbol, element, output, uses, cooldown) => {
  const map = `&@${symbol}`;

  it(`gives ${output}, and a miner ten times that`, () => {
    expect(scene(map, ROOMY).play("E").agent()[element]).toBe(output);
    const miner = scene(map, { ...ROOMY, holding: [{ miner: 1 }] });
    expect(miner.play("E").agent()[element]).toBe(10 * output);
  });

  it(`has ${uses} uses, ${cooldown} ticks apart, which never come back`, () => {
    const game = scene(map, { ...ROOMY, maxSteps: 2000 });
    for (let use = 1; use <= uses; use++) {
      expect(game.play("E").agent()[element]).toBe(use * output);
      game.rest(Math.max(0, cooldown - 1));
    }
    expect(game.rest(300).play("E").agent()).toMatchObject({ [element]: uses * output, succeeded: false, column: 1 });
  });

  it("fails for a full agent, and stays ready", () => {
    const game = scene(map, { holding: [{ [element]: 4 }] });
    expect(game.play("E").agent().succeeded).toBe(false);
    expect(game.play("WE").agent()[element]).toBe(Math.min(output, 4));
  });

  it("under classic holds 100, and gives 1 a bump or a miner 10", () => {
    expect(scene(map, { rules: "classic" }).play("EEE").agent()[element]).toBe(3);
    const game = scene(map, { rules: "classic", holding: [{ miner: 1 }] });
    expect(game.play("E").agent()[element]).toBe(10);
    expect(game.play("WE".repeat(12)).stock()[element]).toBe(110);
    expect(game.agent()).toMatchObject({ [element]: 0, succeeded: true });
  });
});

describe("cooldowns", () => {
  it("germanium fails until the 200th tick after a use", () => {
    const game = scene("&@G").play(`E${gap(198)}E`);
    expect(game.agent()).toMatchObject({ germanium: 2, succeeded: false });
    expect(game.play("E").agent().germanium).toBe(4);
  });

  it.each([
    [9, 0],
    [10, 1],
    [55, 5],
    [99, 9],
    [100, 10],
    [150, 10],
  ])("%i ticks after a use, oxygen gives %i, and a miner ten times that", (ticks, output) => {
    const script = `E${gap(ticks - 1)}E`;
    expect(scene("&@O", ROOMY).play(script).agent()).toMatchObject({ oxygen: 10 + output, succeeded: output > 0 });
    const miner = scene("&@O", { ...ROOMY, holding: [{ miner: 1 }] });
    expect(miner.play(script).agent().oxygen).toBe(100 + 10 * output);
  });

  it("a partial use starts the whole cooldown again", () => {
    const game = scene("&@O", ROOMY).play(`E${gap(49)}E${gap(19)}E`);
    expect(game.agent().oxygen).toBe(10 + 5 + 2);
  });
});

describe("synergy", () => {
  it.each([
    [["@G.@", "...."], 2],
    [["@G@", "..."], 3],
    [["@G.", "@.@"], 4],
    [["@G@", "@.@"], 5],
    [["@G@", "@@@"], 5],
  ])("on %j gives the user alone %i germanium", (map, germanium) => {
    const game = scene(map, ROOMY).play("E");
    expect([game.agent(0).germanium, game.agent(1).germanium]).toEqual([germanium, 0]);
  });

  it("is germanium's alone", () => {
    expect(scene(["@C@", "@@@"], ROOMY).play("E").agent().carbon).toBe(2);
  });

  it("multiplies with the miner's bonus, and what does not fit is lost", () => {
    const holding = [{ miner: 1 }];
    expect(scene("@G@", { holding }).play("E").agent().germanium).toBe(30);
    expect(scene(["@G@", "@@@"], { holding }).play("E").agent().germanium).toBe(44);
  });
});

describe("silicon's 20 energy", () => {
  it("is paid before the move's 3", () => {
    const game = scene("@I", { holding: [{ scout: 1, energy: 50 }] });
    expect(game.play("E").agent().energy).toBe(28);
  });

  it("must all be there", () => {
    const game = scene("@I", { holding: [{ energy: 19 }] });
    expect(game.play("E").agent()).toMatchObject({ silicon: 0, energy: 20 });
    expect(game.play("E").agent()).toMatchObject({ silicon: 4, energy: 1 });
  });

  it.each([
    [
      [20, 20, 20],
      [14, 15, 11],
    ],
    [
      [2, 20, 20],
      [1, 12, 9],
    ],
  ])("is dealt round from the user: %j becomes %j", (before, after) => {
    const game = scene(["@.@", "@I."], { holding: before.map((energy) => ({ energy })) }).play(".", ".", "E");
    expect([0, 1, 2].map((agent) => game.agent(agent).energy)).toEqual(after);
  });
});
