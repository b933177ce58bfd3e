import { describe, expect, it } from "vitest";
import { playRandomly } from "../../../runtime/testing/random-play.js";
import { scene } from "../testing/scene.js";

describe("moves", () => {
  it.each([
    ["N", 0, 1],
    ["S", 2, 1],
    ["W", 1, 0],
    ["E", 1, 2],
  ])("%s goes one cell, for 3 energy before the tick's +1", (move, row, column) => {
    const game = scene(["...", ".@.", "..."], { holding: [{ energy: 10 }] }).play(move);
    expect(game.agent()).toMatchObject({ row, column, energy: 8, succeeded: true });
  });

  it.each([
    ["a wall", "@#"],
    ["the edge", "@"],
    ["a teammate", "@@"],
  ])("fail for free against %s", (_, map) => {
    const game = scene(map, { holding: [{ energy: 10 }] }).play("E");
    expect(game.agent()).toMatchObject({ column: 0, energy: 11, succeeded: false });
  });

  it.each(["@.", "@="])("need 3 energy on %s", (map) => {
    const game = scene(map, { holding: [{ energy: 2 }] });
    expect(game.play("E").agent()).toMatchObject({ energy: 3, succeeded: false });
    expect(game.play("E").agent()).toMatchObject({ energy: 1, succeeded: true });
  });

  it("settle at one in three ticks outside auras", () => {
    const game = scene("@......", { holding: [{ energy: 3 }] }).play("EEEEEEEEE");
    expect(game.agent().column).toBe(3);
  });

  it("never swap two agents", () => {
    const game = scene("@@").play("E", "W");
    expect([game.agent(0).column, game.agent(1).column]).toEqual([0, 1]);
  });

  it("give a contested cell to exactly one agent, each about as often", () => {
    const game = scene("@.@");
    let firstWins = 0;
    for (let seed = 0; seed < 400; seed++) {
      game.reset(seed);
      game.play("E", "W");
      expect(game.agent(0).succeeded).not.toBe(game.agent(1).succeeded);
      firstWins += Number(game.agent(0).succeeded);
    }
    expect(firstWins).toBeGreaterThan(160);
    expect(firstWins).toBeLessThan(240);
  });
});

describe("other actions", () => {
  it.each([0, 1, 2, 3, 4, 5, 6])("vibe %i is free, and stays", (vibe) => {
    const game = scene("@", { holding: [{ energy: 0 }] }).play(`3${vibe}.`);
    expect(game.agent()).toMatchObject({ vibe, energy: 3, succeeded: true });
  });

  it("refuses an id past 11, unless told to let it fail", () => {
    expect(() => scene("@").step([12])).toThrow("12 is not an action id. Give a whole number from 0 to 11.");
    const game = scene("@", { unknownActions: "fail" });
    game.step([12]);
    expect(game.agent()).toMatchObject({ vibe: 0, hp: 49, succeeded: false });
  });

  it("counts each kind of action", () => {
    expect(scene("@.=").play(".EEN12N.N.").stats().agents[0]).toMatchObject({
      "action.noop.success": 3,
      "action.change_vibe.success": 2,
      "action.move.success": 2,
      "action.move.failed": 3,
    });
  });
});

describe("masks", () => {
  it("forbid walls and the edge, but not a teammate or a bump that will fail", () => {
    expect(scene(["J@@", ".#."]).maskOf(0)).toBe("100111111111");
    expect(scene(["...", "#@."]).maskOf(0)).toBe("110011111111");
  });

  it("forbid every move below 3 energy", () => {
    const game = scene(["...", ".@.", "..."], { holding: [{ energy: 2 }] });
    expect(game.maskOf(0)).toBe("100001111111");
    expect(game.rest(1).maskOf(0)).toBe("111111111111");
  });

  it.each(["standard", "classic"])("allow a lone agent exactly the actions that succeed, under %s", (rules) => {
    const game = scene(["..#.", ".@..", "#..."], { rules });
    const outcomes = new Set();
    playRandomly(game, 1, 150, () => {
      const [mask, saved] = [game.maskOf(0), game.snapshot()];
      const tried = [...mask].map((_, action) => {
        game.step([action]);
        const { succeeded } = game.agent();
        game.restore(saved);
        return Number(succeeded);
      });
      expect(tried.join("")).toBe(mask);
      outcomes.add(mask);
    });
    expect(outcomes.size).toBeGreaterThan(5);
  });
});
