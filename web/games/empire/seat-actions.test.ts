import { expect, it } from "vitest";
import { Tally } from "../../../src/games/empire/state/fields.js";
import { Act } from "../../../src/games/empire/vocabulary.js";
import { make } from "../../../src/runtime/env.js";
import { recordSteps } from "../../../src/runtime/replay-recorder.js";
import { record, watch } from "../../session/testing/sessions.js";
import { SeatActions } from "./seat-actions.js";
import { worldOf } from "./world.js";

it("gives an action's target, and the reason for a refusal", async () => {
  const steps = [[Act.ExpandTerritory], [Act.ExpandTerritory], [{ action: Act.ResearchNextTech, tech: 19 }], [0]];
  const env = make("empire", { start: { seats: [{ production: 500 }] } });
  const session = await watch(recordSteps(env, 0, { policies: ["mine"], groups: [[0]] }, steps).replay());
  const actions = new SeatActions(session.timeline);
  const [claim, early, locked, idle] = [1, 2, 3, 4].map((tick) => actions.latestAt(tick)[0]);
  session.seek(1);
  const { board, owners } = worldOf(session.env);
  const claimed = board.tileAt(...JSON.parse(claim.target.replace("at ", "")));
  expect([claim.name, claim.refusal, owners[claimed]]).toEqual(["expand_territory", undefined, 0]);
  expect(worldOf(session.before).owners[claimed]).not.toBe(0);
  expect(early.refusal).toBe("It is still cooling down.");
  expect(locked).toMatchObject({ tick: 3, name: "research_next_tech", refusal: "That tech needs others first." });
  expect(idle).toBe(locked);
});

it.each(["hard", "expert"])("agrees with the rules on all that an agent and the %s CPU did", async (difficulty) => {
  const session = await watch(await record("empire", { difficulty, maxSteps: 240 }, 3, ["random"]));
  const actions = new SeatActions(session.timeline);
  const counts = [0, 0];
  for (let tick = 1; tick <= session.timeline.length; tick++) {
    session.seek(tick);
    for (const [seat, action] of actions.latestAt(tick).entries()) {
      if (action?.tick !== tick) continue;
      counts[seat]++;
      const done = session.env.shape.actions[worldOf(session.env).seats[seat].lastAction];
      if (action.refusal === undefined) expect(action.name).toBe(done);
      else expect(action.refusal).toBe("Another seat took its target first.");
    }
  }
  expect(counts).toEqual(worldOf(session.env).seats.map((seat) => seat.tally(Tally.Actions)));
  expect(Math.min(...counts)).toBeGreaterThan(10);
});
