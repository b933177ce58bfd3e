import fc from "fast-check";
import { expect, it } from "vitest";
import { gap, scene } from "../../../../src/games/cogsguard/testing/scene.js";
import { worldOf } from "../tiles.js";
import { Forecast } from "./forecast.js";
import { cellOf, KnownWorld } from "./known-world.js";

it("foresees the ticks, hp, energy and influence that the engine gives a walk", () => {
  const walks = fc.record({
    owners: fc.constantFrom("nn", "cx", "xc", "xx"),
    radius: fc.integer({ min: 1, max: 8 }),
    drainsInAura: fc.boolean(),
    energy: fc.nat(20),
    column: fc.integer({ min: 1, max: 22 }),
  });
  const property = fc.property(walks, ({ owners, radius, drainsInAura, energy, column }) => {
    const setup = { owners, aura: { radius }, upkeep: { drainsInAura }, limits: { hp: 300 } };
    const game = scene([`@${gap(22)}`, `&${gap(9)}J${gap(5)}J${gap(6)}`], {
      ...setup,
      holding: [{ aligner: 1, hp: 250, energy }],
    });
    const now = new Forecast(new KnownWorld(worldOf(game), worldOf(game).agents[0]));
    const end = now.after(Array.from({ length: column }, (_, back) => cellOf([column - back, 0])));
    while (game.agent().column !== column) game.play("E");
    expect(game.agent()).toMatchObject({ hp: end.hp, energy: end.energy, influence: end.influence });
    expect(game.tick).toBe(end.ticks);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});
