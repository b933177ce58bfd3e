import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { Random, Stream } from "../../../core/random.js";
import { make } from "../../../runtime/env.js";
import { empire } from "../index.js";
import { Tally } from "../state/fields.js";
import type { Seat } from "../state/seat.js";
import { worldOf } from "../state/world.js";
import { Stage } from "../vocabulary.js";
import { SKILLS } from "./index.js";
import { Chooser, firstOf, idOf } from "./testing/chooser.js";

const SIZES = ["small", "medium", "large"];
const GROWTH = ["settle_forward", "claim_timber", "claim_ore", "claim_grain"];
const BUILDINGS = ["barracks", "granary", "marketplace", "library"].flatMap((name) => [
  `build_${name}`,
  `build_colony_${name}`,
]);
const TECHS = ["bronze_working", "archery", "iron_working", "tactics"].map((name) => `research_${name}`);

/** Grows until tick 240, and then masses archers and marches on the nearest capital. */
function rush(seat: Seat, tick: number): string[] {
  const recruits = tick >= 240 && seat.army < 30 ? [seat.wood >= 30 ? "raise_archer" : "raise_warrior"] : [];
  const land =
    seat.tiles < 6 * seat.settlementCount ? ["claim_timber", "claim_grain", "claim_ore", "claim_plains"] : [];
  const order = seat.army >= 14 ? ["attack_capital_1"] : seat.army < 8 ? ["guard_front"] : [];
  return [
    ...order,
    ...recruits,
    ...land,
    ...(seat.capital.stage === Stage.Hut ? ["upgrade_capital"] : []),
    ...GROWTH,
    "claim_plains",
    ...BUILDINGS,
    ...TECHS,
    "raise_worker",
    "collect_wood",
  ];
}

function opened(config: object, seed: number, agents = 1) {
  const env = make(empire, config);
  env.reset(seed);
  return { env, world: worldOf(env.simulation.state), chooser: new Chooser(env, agents) };
}

test("a short list of priorities beats hard, with far fewer choices than ticks", () => {
  let wins = 0;
  let choices = 0;
  let ticks = 0;
  for (let seed = 0; seed < 20; seed++) {
    const { env, world, chooser } = opened({ difficulty: "hard" }, seed);
    chooser.play((offered) => firstOf(rush(world.seats[0], world.tick), offered));
    wins += env.simulation.score(0);
    choices += chooser.choices;
    ticks += world.tick;
  }
  expect(wins).toBeGreaterThanOrEqual(16);
  expect(choices).toBeLessThan(ticks / 2);
});

describe.each(SIZES)("random choices on the %s map", (size) => {
  test("never lead to an invalid action, a needless question or a feature out of range", () => {
    for (let seed = 0; seed < 2; seed++) {
      const { world, chooser } = opened({ size, agents: 2, difficulty: "hard" }, seed, 2);
      const random = new Random().seed(seed, Stream.Policy);
      chooser.play((offered, slot) => {
        expect(offered.filter((name) => name !== "wait" && name !== "cancel")).not.toEqual([]);
        expect(chooser.row(slot).every((value) => Math.abs(value) <= 4)).toBe(true);
        return idOf(offered[random.below(offered.length)]);
      });
      expect(world.seats[0].tally(Tally.InvalidActions) + world.seats[1].tally(Tally.InvalidActions)).toBe(0);
      expect(chooser.offered()).toEqual(["wait"]);
      expect(chooser.row().every(Number.isFinite)).toBe(true);
    }
  });
});

test("a target is checked against the keys of its skill", () => {
  const check = (name: string, target: object) =>
    SKILLS.checkTarget({ action: idOf(name), ...target }, empire.resolveConfig({}));
  expect(check("gather", { Tile: [6, 6] })).toEqual({ action: idOf("gather"), tile: [6, 6] });
  expect(() => check("gather", { tile: [0, 0] })).toThrow("off the small map");
  expect(() => check("raise_archer", { kind: "warrior" })).toThrow('(raise_archer) does not take "kind"');
  expect(() => check("wait", { tile: [6, 6] })).toThrow("It takes no target.");
});

test("the ids, masks and features never change, since stored networks depend on them", () => {
  const hash = createHash("sha256").update(JSON.stringify([SKILLS.names, SKILLS.features]));
  for (const size of SIZES) {
    const { chooser } = opened({ size, agents: 2, difficulty: "medium" }, 0, 2);
    const random = new Random().seed(0, Stream.Policy);
    chooser.play((offered, slot) => {
      hash.update(offered.join()).update(chooser.row(slot));
      return idOf(offered[random.below(offered.length)]);
    });
  }
  expect(hash.digest("hex").slice(0, 16)).toBe("11122773e2ce633c");
});

test("the features describe the seat, and its rivals from the nearest", () => {
  const archers = (count: number) => ({ units: [{ kind: "archer", count }] });
  const seats = [{ wood: 400, ...archers(6) }, archers(12), archers(1), {}];
  const { world, chooser } = opened({ size: "large", start: { seats } }, 0);
  const [home, ...capitals] = world.seats.map(({ capital }) => capital.tile);
  expect(capitals.map((tile) => world.board.distance(home, tile))).toEqual([8, 12, 8]);
  const inputs = chooser.inputs();
  expect(inputs).toMatchObject({ "asked.army": 1, wood: 2, archers: 0.5, warriors: 0, "rival1.archers": 1 });
  expect([1, 2, 3].map((rival) => Math.sign(inputs[`rival${rival}.odds`]))).toEqual([-1, 1, 1]);
  expect([inputs["rival2.power"], inputs["rival3.power"] > 0]).toEqual([0, true]);
  expect(opened({}, 0).chooser.inputs()).toMatchObject({ "rival1.alive": 1, "rival2.alive": 0, "rival3.alive": 0 });
});
