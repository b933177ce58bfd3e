import { describe, expect, it } from "vitest";
import { Order, Tally } from "../../../../src/games/empire/state/fields.js";
import { Act } from "../../../../src/games/empire/vocabulary.js";
import { unitsOf } from "../world.js";
import { command } from "./command.js";
import { Lookout } from "./lookout.js";
import { STANDING_ORDERS } from "./standing.js";
import { starting, Table } from "./testing/table.js";

const CLAIMING = STANDING_ORDERS.filter(({ action }) => action === Act.ExpandTerritory)[0];

describe("the queue", () => {
  it("sends each command as soon as it is valid, and lets later ones pass one that waits", () => {
    const table = new Table({});
    for (const id of ["claim", "claim", "granary"]) table.agenda.add(table.offer(id));
    expect(table.play(12)).toEqual(["Claim at 0", "Granary at 1", "Claim at 5"]);
  });

  it("drops what can no longer be done, and says so", () => {
    const table = new Table(starting({ wood: 500 }));
    for (const id of ["granary", "granary"]) table.agenda.add(table.offer(id));
    expect(table.play(20)).toEqual(["Granary at 0"]);
    expect(table.reports).toEqual(["Granary was dropped. It is already built."]);
  });

  it("keeps soldiers' orders in sequence, for those who are left", () => {
    const table = new Table(starting({ units: [{ kind: "warrior", count: 2 }] }));
    const [{ id }] = unitsOf(table.realm.seat);
    table.agenda.add(command("Hunt", Act.MoveUnitsAggressive));
    table.agenda.add(command("Hunt", Act.MoveUnitsAggressive, { units: [id] }));
    table.agenda.add(command("Guard", Act.MoveUnitsDefensive, { units: [id, 999] }));
    expect(table.play(6)).toEqual(["Hunt at 0", "Hunt at 2", "Guard at 3"]);
    expect(unitsOf(table.realm.seat).map(({ order }) => order)).toEqual([Order.Guard, Order.Hunt]);
  });
});

describe("standing orders", () => {
  it("leave alone what the queue is saving up", () => {
    const table = new Table(starting({ production: 20, buildings: ["barracks"] }));
    table.agenda.standing.add(CLAIMING);
    table.agenda.add(table.offer("warrior"));
    expect(table.play(90).slice(0, 2).join()).toMatch(/^Warrior at \d+,Claim at \d+$/);
  });

  it.each(["small", "large"])("all act, and never invalidly, through a whole game on the %s map", (size) => {
    const table = new Table({ ...starting({ buildings: ["barracks", "marketplace", "library"] }), size });
    for (const order of STANDING_ORDERS) table.agenda.standing.add(order);
    const labels = new Set(table.play(1500).map((sent) => sent.split(" ")[0]));
    expect([...labels].sort()).toEqual(["Claim", "Research", "Trade", "Warrior"]);
    expect(table.realm.seat.tally(Tally.InvalidActions)).toBe(0);
  });
});

describe("the lookout", () => {
  it("tells of a chance once, and not of what a standing order takes care of", () => {
    const { realm, agenda } = new Table(starting({ food: 30 }));
    const lookout = new Lookout(realm, agenda);
    agenda.standing.add(CLAIMING);
    expect([lookout.news(), lookout.news()]).toEqual(["Now possible: Granary and Worker.", undefined]);
    lookout.forgetPassed();
    agenda.standing.clear();
    expect(lookout.news()).toBe("Now possible: Claim, Granary and Worker.");
  });

  it("raises an alarm once while a danger lasts", () => {
    const table = new Table({ difficulty: "easy", start: { seats: [{}, { units: [{ kind: "warrior", count: 2 }] }] } });
    const lookout = new Lookout(table.realm, table.agenda);
    const alarms = Array.from({ length: 60 }, () => {
      table.play(1);
      return lookout.alarm() ?? [];
    });
    expect(alarms.flat()).toEqual(["Orange's army is much stronger than yours."]);
  });
});
