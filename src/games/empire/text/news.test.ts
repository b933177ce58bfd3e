import { expect, it } from "vitest";
import { Act } from "../vocabulary.js";
import { TextGame } from "./testing/text-game.js";

it("tells a seat's own news first, and says how much it leaves out", () => {
  const rich = { production: 3000, gold: 3000, wood: 3000, stone: 3000 };
  const colony = { tile: [5, 2] };
  const orange = { ...rich, buildings: ["granary"] };
  const game = new TextGame({ ...rich, settlements: [colony] }, orange, { stages: { village: { tiles: 1 } } });
  const buildings = ["granary", "barracks", "marketplace", "temple", "library"].map((name) => `build ${name}`);
  expect(game.say(...buildings, ...buildings)).toEqual([]);
  game.tick(Act.UpgradeSettlement);
  const newsOf = (turns: number) => game.turns(turns).prompt.match(/^- (Turn|\d).*/gm);
  expect(newsOf(7)?.slice(-2)).toEqual([
    expect.stringContaining("Blue builds"),
    "- Turn 5: Orange's Larkdale becomes a Village.",
  ]);
  expect(newsOf(20)).toEqual([...Array(8).fill(expect.stringContaining("Blue builds")), "- 3 lesser events left out."]);
  game.say("wait");
  expect(newsOf(0)).toBeNull();
});
