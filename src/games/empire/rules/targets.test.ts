import { describe, expect, it } from "vitest";
import { make } from "../../../runtime/env.js";
import { Aim } from "./aim.js";
import { REASON_TEXTS, Reason } from "./reasons.js";
import { readAim, writeAction } from "./targets.js";
import { whyNot } from "./validity.js";

const refusal = (message) => expect.objectContaining({ name: "InputError", message: expect.stringMatching(message) });

function aimOf({ simulation }, action) {
  const aim = new Aim();
  readAim(simulation.world.board, simulation.checkTarget(action), aim);
  return aim;
}

describe("a target", () => {
  it.each([
    [{ action: 1, tiel: [3, 6] }, /does not take "tiel". Did you mean "tile"/],
    [{ action: 0, tile: [3, 6] }, /takes no target/],
    [{ action: 6, tile: [3, 6] }, /does not take "tile"/],
    [{ action: 1, tile: [0, 0] }, /\[0, 0\] is off the small map/],
    [{ action: 1, tile: [3.5, 6] }, /two whole numbers/],
    [{ action: 1, tile: [3, 6], Tile: [3, 6] }, /given twice/],
    [{ action: 3, kind: "archr" }, /Did you mean "archer"/],
    [{ action: 3, kind: "settler" }, /Choose from: warrior, archer\./],
    [{ action: 6, tech: "potery" }, /Did you mean "pottery"/],
    [{ action: 6, tech: 20 }, /from 0 to 19/],
    [{ action: 7, units: [] }, /list of 1 to/],
    [{ action: 7, units: ["3"] }, /unit's id/],
    [{ action: 8, settlement: 1, tile: [2, 6] }, /but not both/],
    [{ action: 9, resource: "food" }, /Choose from: gold, wood, stone/],
    [{ action: 12, building: "granary" }, /Unknown building/],
    [{ action: 5, settlement: null }, /settlement's id/],
  ])("is refused if it is malformed: %j", (action, message) => {
    expect(() => make("empire").step([action])).toThrow(refusal(message));
  });

  it.each([
    [
      { action: 6, Tech: "Bronze working" },
      { action: 6, tech: "bronzeWorking" },
    ],
    [
      { action: 6, tech: 1 },
      { action: 6, tech: "pottery" },
    ],
    [
      { action: 12, building: "TEMPLE", settlement: 1 },
      { action: 12, building: "temple", settlement: 1 },
    ],
    [
      { action: 7, units: [3, 4], tile: [6, 6] },
      { action: 7, units: [3, 4], tile: [6, 6] },
    ],
    [{ action: 9, resource: undefined }, 9],
  ])("has one standard form: %j", (action, standard) => {
    const env = make("empire");
    expect(writeAction(env.simulation.world.board, action.action, aimOf(env, action))).toEqual(standard);
  });

  it.each([
    [{ action: 1, tile: [2, 6] }, Reason.TileOwned],
    [{ action: 1, tile: [6, 6] }, Reason.NotOnBorder],
    [{ action: 2 }, Reason.NeedsPopulation],
    [{ action: 3, kind: "warrior" }, Reason.NeedsBuildings],
    [{ action: 4, tile: [6, 6] }, Reason.NotAJob],
    [{ action: 6, tech: "pottery" }, Reason.TechLocked],
    [{ action: 6, tech: "agriculture" }, Reason.CannotPay],
    [{ action: 7 }, Reason.NoArmy],
    [{ action: 10, settlement: 2 }, Reason.NoSuchSettlement],
    [{ action: 12, building: "palace" }, Reason.NeedsStage],
  ])("fails, is counted and has a reason if it is not valid now: %j", (action, reason) => {
    const env = make("empire");
    const { world } = env.simulation;
    expect(REASON_TEXTS[whyNot(world, world.seats[0], action.action, aimOf(env, action))]).toBe(REASON_TEXTS[reason]);
    env.step([action]);
    expect(env.stats().seats[0].invalidActions).toBe(1);
  });
});
