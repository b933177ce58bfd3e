import { describe, expect, test } from "vitest";
import { NONE, Order, Tally } from "../state/fields.js";
import type { Seat } from "../state/seat.js";
import { at, Scene, type Setup } from "../testing/scene.js";
import { Building, built, isMilitary, UnitKind } from "../vocabulary.js";
import { Chooser, firstOf, idOf } from "./testing/chooser.js";

const POOR = { food: 0, production: 0, gold: 0, wood: 0, stone: 0 };

function staged(drawing: string, setup: Setup = {}): { scene: Scene; chooser: Chooser } {
  const scene = new Scene(drawing, setup);
  return { scene, chooser: new Chooser(scene) };
}

/** Each soldier's order, and the row of its goal. */
function ordersOf({ world }: Scene, seat: Seat): [Order, number][] {
  const soldiers = seat.units.slice(0, seat.unitCount).filter(({ kind }) => isMilitary(kind));
  return soldiers.map(({ order, goal }) => [order, goal === NONE ? NONE : world.board.rows[goal]]);
}

/** Answers `wait` for some ticks, and lists what was on offer besides. */
function questions(chooser: Chooser, ticks: number): string[][] {
  const asked: string[][] = [];
  chooser.play((offered) => asked.push(offered.slice(1)) && 0, ticks);
  return asked;
}

describe("questions", () => {
  test("come one group at a time, and offer only what saving up can bring about", () => {
    const { chooser } = staged(".t 0:aW .g");
    expect(questions(chooser, 6)).toEqual([
      ["guard_capital", "hunt", "attack_capital_1"],
      ["claim_mountains", "claim_grain", "claim_timber"],
      ["build_granary", "build_barracks", "build_marketplace"],
      ["raise_worker", "collect_gold", "collect_wood", "collect_stone"],
    ]);
  });

  test("stop after `wait`, until something new is possible or ten turns have passed", () => {
    const { chooser } = staged("0 .");
    questions(chooser, 3);
    expect(questions(chooser, 26)).toEqual([]);
    expect(questions(chooser, 6)).toHaveLength(3);

    const rich = staged("0 .", { a: { wood: 60, stone: 40 } }).chooser;
    questions(rich, 3);
    rich.start("build_barracks");
    expect(questions(rich, 6).flat()).toContain("raise_archer");
  });

  test("stay open after a skill that cannot begin", () => {
    const { scene, chooser } = staged("0 .");
    const before = chooser.offered();
    chooser.start("claim_plains", { tile: at(5) });
    expect(chooser.offered()).toEqual(before);
    expect(scene.a.tally(Tally.Actions)).toBe(0);
  });
});

describe("saving up", () => {
  test("holds up neither the army nor the other stocks", () => {
    const { scene, chooser } = staged("0:aW . . .", { a: { production: 0, buildings: ["barracks"] } });
    chooser.play((offered) => firstOf(["attack_capital_1", "raise_warrior", "build_granary"], offered), 6);
    expect(ordersOf(scene, scene.a)).toEqual([[Order.March, 12]]);
    expect(built(scene.a.capital.buildings, Building.Granary)).toBe(1);
    expect(chooser.skills.notes()).toEqual([{ role: "attack_capital_1", text: "raise_warrior", target: at(12) }]);
    chooser.play(undefined, 60);
    expect(scene.a.tally(Tally.Raised + UnitKind.Warrior)).toBe(1);
  });

  test("is reviewed after twenty turns, when `cancel` gives it up", () => {
    const { scene, chooser } = staged("0 .", { a: POOR });
    chooser.start("build_marketplace");
    const cancels = (offered: readonly string[]): number => firstOf(["cancel"], offered);
    chooser.play(cancels, 57);
    expect(chooser.skills.notes()[0].text).toBe("build_marketplace");
    chooser.play(cancels, 6);
    expect(chooser.skills.notes()).toEqual([{ role: "wait" }]);
    expect(scene.a.capital.buildings).toBe(0);
  });

  test("for a tile fails once a rival has it", () => {
    const { scene, chooser } = staged("0 .t 1", { a: POOR });
    chooser.play((offered) => firstOf(["claim_timber"], offered), 3);
    expect(chooser.skills.notes()[0].text).toBe("claim_timber");
    scene.step([0, { action: 1, tile: at(1) }]);
    chooser.skills.observe([]);
    expect(chooser.offered()).toEqual(["wait", "claim_mountains"]);
  });

  test("keeps a settler's food from trade", () => {
    const setup: Setup = { a: { ...POOR, food: 160, population: 6, buildings: ["granary"] } };
    const { scene, chooser } = staged("0 . . . .", setup);
    chooser.start("settle_near");
    chooser.start("collect_wood");
    chooser.play(undefined, 11);
    expect([scene.a.wood, scene.a.food]).toEqual([20, 110]);
  });
});

describe("the army", () => {
  test("is not offered the order that it has, and new soldiers follow it", () => {
    const { scene, chooser } = staged("0:aW . . .", { a: { production: 60, buildings: ["barracks"] } });
    chooser.start("attack_capital_1");
    chooser.start("raise_archer");
    const offers = questions(chooser, 12).flat();
    expect(ordersOf(scene, scene.a)).toEqual([
      [Order.March, 12],
      [Order.March, 12],
    ]);
    expect(offers).toEqual(expect.arrayContaining(["guard_capital", "gather"]));
    expect(offers.filter((name) => name.startsWith("attack"))).toEqual([]);
  });

  test("attacks the nearest settlement until it falls, and is then asked again", () => {
    const { scene, chooser } = staged("0 . . aA20 . . . bH", { a: { gold: 3000 } });
    chooser.start("attack_settlement_1");
    while (scene.b.settlementCount > 1) chooser.play(undefined, 1);
    expect(chooser.skills.notes()).toEqual([{ role: "wait" }]);
    expect(chooser.offered()).toContain("attack_capital_1");
  });

  test("guards whichever settlement is nearest to the rival's soldiers, unless it is told which", () => {
    const drawing = "0:aW . . . aH . . . . bW";
    const { scene, chooser } = staged(drawing);
    chooser.start("guard_front");
    expect(ordersOf(scene, scene.a)).toEqual([[Order.Guard, 4]]);
    chooser.start("guard_front", { settlement: scene.a.capital.id });
    chooser.play(undefined, 6);
    expect(ordersOf(scene, scene.a)).toEqual([[Order.Guard, 0]]);
  });

  test("sallies against an intruder until it is dead", () => {
    const { scene, chooser } = staged("0:aW3 . . . bW");
    scene.step([0, { action: 7, tile: at(4) }]);
    chooser.play((offered) => firstOf(["sally"], offered), 3);
    expect(chooser.skills.notes()).toEqual([{ role: "sally", target: at(4) }]);
    chooser.play(undefined, 30);
    expect([scene.b.army, chooser.skills.notes()[0].role]).toEqual([0, "wait"]);
  });

  test("leaves a detachment its own order, until the whole army gets the next", () => {
    const { scene, chooser } = staged("0:aW2 . . .", { a: { production: 50, buildings: ["barracks"] } });
    chooser.start("gather", { tile: at(3) });
    chooser.start("hunt", { units: [scene.a.units[0].id] });
    chooser.skills.start(0, idOf("raise_warrior"));
    chooser.play(undefined, 9);
    expect(ordersOf(scene, scene.a)).toEqual([
      [Order.Hunt, NONE],
      [Order.March, 3],
      [Order.March, 3],
    ]);
    chooser.start("guard_capital");
    expect(ordersOf(scene, scene.a).map(([order]) => order)).toEqual([Order.Guard, Order.Guard, Order.Guard]);
  });
});
