import { describe, expect, it } from "vitest";
import { Tally } from "../state/fields.js";
import { Act } from "../vocabulary.js";
import { soldiersOf } from "./targets.js";
import { TextGame } from "./testing/text-game.js";
import { placeText } from "./words.js";

const ARMY = {
  gold: 3000,
  units: [
    { kind: "warrior", count: 8 },
    { kind: "archer", count: 4 },
  ],
};
const placesOf = ({ world, blue }: TextGame) => soldiersOf(blue).map(({ tile }) => placeText(world, tile));

describe("orders to the army", () => {
  it("take a rival's capital", () => {
    const game = new TextGame(ARMY);
    expect(game.say("attack Orange's capital")).toEqual([]);
    expect(game.prompt).toContain("Order: attack Larkdale.");
    expect(game.turns(60).dialogue.lastText()).toContain("Blue wins by conquest.");
    expect(game.blue.tally(Tally.InvalidActions)).toBe(0);
  });

  it("are reported when they end", () => {
    const game = new TextGame(ARMY, { units: [{ kind: "warrior", tile: [3, 6] }] });
    game.say("attack intruders");
    expect(game.turns(6).prompt).toContain("(attack intruders) has ended: no intruder is left.");
    expect(game.prompt).toContain("Order: none.");
  });

  it("split soldiers off until the next order, and are followed by new ones", () => {
    const game = new TextGame({ ...ARMY, buildings: ["barracks"], tiles: [[3, 6]] });
    expect(game.say("guard 3,6", "split 3 archers to Colddale", "train warrior")).toEqual([]);
    expect(placesOf(game.turns(6)).sort()).toEqual([...Array(10).fill("3,6"), ...Array(3).fill("Colddale")]);
    expect(game.say("split 2 archers capital")[0]).toContain("has 1 archer to split off");
    game.say("guard 3,6");
    expect(new Set(placesOf(game.turns(6)))).toEqual(new Set(["3,6"]));
  });

  it("retreat from a fight", () => {
    const game = new TextGame(
      { units: [{ kind: "warrior", tile: [3, 6] }] },
      { units: [{ kind: "warrior", tile: [4, 6] }] },
    );
    game.say("hunt");
    game.tick(Act.MoveUnitsAggressive);
    expect(game.turns(2).prompt).toMatch(/at 3,6: 1 warrior, \d+% health, fighting/);
    game.say("retreat");
    expect(placesOf(game.turns(3))).toEqual(["Colddale"]);
  });

  it.each([
    ["attack", "Name a target: a rival (Orange)"],
    ["attack Larkdal", 'Did you mean "Larkdale"?'],
    ["attack Colddale", "Use guard"],
    ["attack Larkdale with 5", "Use split"],
    ["attack intruders", "No rival soldier"],
    ["guard 6,6", "not yours"],
    ["split capital", "Give a count and a place"],
    ["split 13 Larkdale", "has 12 soldiers"],
    ["hunt Orange", "more than this command takes"],
  ])("refuse %s", (line, reason) => {
    const game = new TextGame(ARMY);
    expect(game.say(line)).toEqual([expect.stringContaining(reason)]);
    expect(game.prompt).toContain("Order: none.");
  });

  it("need an army", () => {
    const refusals = new TextGame().say("attack Orange", "hunt", "guard", "retreat", "gather");
    expect(refusals).toEqual(Array(5).fill(expect.stringContaining("You have no warriors or archers.")));
  });
});
