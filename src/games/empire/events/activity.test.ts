import { expect, test } from "vitest";
import { at, scene } from "../testing/scene.js";
import { Act } from "../vocabulary.js";
import { activityOf } from "./activity.js";

const march = (row) => ({ action: Act.MoveUnitsAggressive, tile: at(row) });
const retreat = (row) => ({ action: Act.MoveUnitsDefensive, tile: at(row) });

test.each([
  ["0:aW", Act.Idle, 0, "Guarding Glenton"],
  ["0:aW", march(4), 1, "Marching to [6, 4]"],
  ["0:aW", march(1), 1, "Holding [6, 1]"],
  ["0 +a . aW bH", march(1), 1, "Fighting at [6, 3]"],
  ["0 +a . aW bH", retreat(1), 0, "Retreating to [6, 1]"],
  ["0 +a . . aW", retreat(1), 0, "Going to guard [6, 1]"],
  ["0 +a . bW aW", retreat(1), 0, "Cut off from [6, 1] by a rival"],
  ["0 . . . aW3 bH", march(5), 8, "Holding [6, 5]"],
  ["0:aW", Act.MoveUnitsAggressive, 1, "Hunting"],
])("in %s after %j and %i turns, a soldier is %s", (drawing, action, turns, text) => {
  const game = scene(drawing).act(action);
  if (turns > 0) game.turns(turns);
  expect(activityOf(game.world, game.a.units[0]).text).toBe(text);
});
