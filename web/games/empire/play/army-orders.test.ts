import { describe, expect, it } from "vitest";
import { Act, UnitKind } from "../../../../src/games/empire/vocabulary.js";
import { armyOrderText, orderTo, soldiersOf } from "./army-orders.js";
import { PickedSoldiers } from "./picked-soldiers.js";
import { MAP, starting, TestGame } from "./testing/test-game.js";

describe("sending soldiers to a tile", () => {
  const blue = {
    tiles: [
      [3, 6],
      [5, 6],
    ],
    units: [{ kind: "warrior", tile: [4, 6], count: 2 }],
  };
  const orange = { units: [{ kind: "warrior", tile: [5, 6] }] };
  const { realm } = new TestGame({ map: MAP, start: { seats: [blue, orange] } }, 0);

  it.each([
    [[3, 6], Act.MoveUnitsDefensive, "2 soldiers to retreat to [3, 6]."],
    [[2, 6], Act.MoveUnitsDefensive, "2 soldiers to retreat to Colddale."],
    [[5, 6], Act.MoveUnitsAggressive, "2 soldiers to attack [5, 6]."],
    [
      [10, 6],
      Act.MoveUnitsAggressive,
      "2 soldiers to attack Larkdale. A fight holds 2: to retreat, pick a tile of your own.",
    ],
  ])("%j is the right order, in true words", ([column, row], action, text) => {
    const order = orderTo(realm, undefined, realm.world.board.tileAt(column, row));
    expect([order.action, armyOrderText(realm, order)]).toEqual([action, text]);
  });
});

describe("splitting a stack", () => {
  const units = [
    { kind: "warrior", health: 10 },
    { kind: "warrior", count: 3 },
    { kind: "archer", count: 2 },
  ];
  const { realm } = new TestGame(starting({ units }));
  const picked = new PickedSoldiers(realm);
  const counts = () => [UnitKind.Warrior, UnitKind.Archer].map((kind) => picked.countOf(kind).chosen);

  it("leaves the wounded behind first", () => {
    picked.hold(soldiersOf(realm));
    expect(picked.units).toBeUndefined();
    picked.change(UnitKind.Warrior, -1);
    expect(picked.chosen.map(({ health }) => health)).toEqual([100, 100, 100, 75, 75]);
  });

  it("halves each kind, and never lets go of the last soldier or takes more than there are", () => {
    picked.hold(soldiersOf(realm));
    picked.halve();
    expect(counts()).toEqual([2, 1]);
    picked.chooseOne();
    picked.change(UnitKind.Warrior, -1);
    for (let times = 0; times < 3; times++) picked.change(UnitKind.Archer, 1);
    expect(counts()).toEqual([1, 2]);
  });
});
