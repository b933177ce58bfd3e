import { expect, test } from "vitest";
import { at, scene } from "../../../../src/games/empire/testing/scene.js";
import { Act } from "../../../../src/games/empire/vocabulary.js";
import { warMarksAt } from "./war-marks.js";

test("a battle, its dead and its ruin are marked where they were, and then fade", () => {
  const game = scene("0 . . aW3 . . bH:bK2", { a: { gold: 500 } });
  const read = game.game.readEvents(game.simulation);
  const events = [];
  const marks = [];
  for (let tick = 1; tick <= 150; tick++) {
    game.act(tick === 1 ? { action: Act.MoveUnitsAggressive, tile: at(6) } : Act.Idle);
    events.push(...read().map((event) => ({ ...event, tick })));
    marks.push(warMarksAt(game.world, events));
  }
  const tile = game.world.board.tileAt(...at(6));
  const fall = events.find(({ kind }) => kind === "fall").tick;
  expect(marks[fall - 2]).toMatchObject({ battles: expect.arrayContaining([tile]), losses: [], ruins: [] });
  expect(marks[fall - 1]).toMatchObject({ losses: [{ tile, seat: 1, count: 2 }], ruins: [tile] });
  expect(marks.at(-1)).toEqual({ battles: [], losses: [], ruins: [] });
});
