import { expect, test } from "vitest";
import { Result, Tally } from "../../../src/games/empire/state/fields.js";
import { EmpireEventLogger } from "./event-logger.js";
import { Heat, readPlace } from "./places.js";
import { GAMES, started, ticksOf } from "./testing/games.js";
import { nameOf, unitsOf, worldOf } from "./world.js";

function logOf(env) {
  const logger = new EmpireEventLogger(env);
  return Array.from(ticksOf(env), () => logger.events()).flat();
}

test.each(GAMES)("the events of a %s game agree with the engine's tallies", (_, config, seed) => {
  const env = started(config, seed);
  const events = logOf(env);
  const { seats } = worldOf(env);
  const count = (words) => events.filter(({ text }) => text.includes(words)).length;
  for (const seat of seats) {
    const name = nameOf(seat);
    const buildings = [0, 1, 2, 3, 4, 5].reduce((sum, building) => sum + seat.tally(Tally.Built + building), 0);
    expect(count(`${name} founds`)).toBe(seat.tally(Tally.Founded));
    expect(count(`${name} builds`)).toBe(buildings);
    expect(count(`${name} learns`)).toBe(seat.techCount);
    expect(count(`${name} is out`)).toBe(Number(!seat.alive));
    expect(count(`${name} wins`)).toBe(Number(seat.result === Result.Won));
  }
  const wars = seats.flatMap((seat) => seats.filter(({ index }) => index > seat.index && seat.clashTurn(index) > 0));
  expect(count("War breaks out")).toBe(wars.length);
  expect(count(" falls")).toBe(seats.reduce((sum, seat) => sum + seat.tally(Tally.Razed), 0));
  expect(events.filter(({ minor }) => minor).length).toBeGreaterThan(events.length / 2);
});

test("an idle agent is warned of a threat once, and its loss is bad news", () => {
  const bad = logOf(started({ difficulty: "hard" }, 1)).filter(({ badFor }) => badFor?.includes(0));
  expect(bad.filter(({ text }) => text.startsWith("Orange threatens Blue"))).toHaveLength(1);
  expect(bad.at(-1)?.text).toMatch(/^Orange wins/);
});

test.each([
  [3, 1],
  [4, 0],
])("a rival soldier %i tiles from the capital brings %i warnings", (distance, warnings) => {
  const map = started({ generator: { hills: 0, mountains: 0 } }, 1).mapText();
  const seats = [{}, { units: [{ kind: "warrior", tile: [2 + distance, 6] }] }];
  const events = logOf(started({ agents: 2, map, maxSteps: 30, start: { seats } }, 1));
  expect(events.filter(({ text }) => text.startsWith("Rival soldiers"))).toHaveLength(warnings);
});

test("places give back every unit, and the heat map follows the cursor both ways", () => {
  const env = started({ agents: 0, size: "large", maxSteps: 300 }, 1);
  const logger = new EmpireEventLogger(env);
  const frames = [{ places: logger.places() }, ...Array.from(ticksOf(env), () => ({ places: logger.places() }))];
  const units = worldOf(env).seats.flatMap((seat) =>
    unitsOf(seat).map(({ id, tile }) => ({ id, seat: seat.index, tile })),
  );
  expect(units.length).toBeGreaterThan(10);
  expect(frames[300].places.map(readPlace)).toEqual(units);

  const heat = new Heat();
  for (const tick of [300, 120, 0, 200]) {
    const counts = new Int32Array(256);
    for (const place of frames.slice(0, tick + 1).flatMap(({ places }) => places)) counts[readPlace(place).tile]++;
    expect(heat.upTo(frames, tick)).toEqual(counts);
  }
});
