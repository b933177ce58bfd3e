import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { decodeReplay } from "../../src/runtime/replay-bytes.js";
import { takeOver, watch } from "./testing/sessions.js";

it("keeps in a branch the prompts and answers of the ticks that it keeps", async () => {
  const replay = decodeReplay(readFileSync(new URL("../../src/runtime/fixtures/replay-v4.json", import.meta.url)));
  const session = await watch(replay);
  expect(session.timeline.exchanges).toEqual(replay.exchanges);
  const { exchanges, version } = (await takeOver(session, 60, { 0: "noop" })).toReplay();
  expect([version, exchanges]).toEqual([4, replay.exchanges.slice(0, 3)]);
  expect((await takeOver(session, 0, { 0: "noop" })).toReplay()).not.toHaveProperty("exchanges");
});
