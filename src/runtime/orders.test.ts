import { describe, expect, it } from "vitest";
import { makeBatch } from "./batch.js";

describe("a long list of actions", () => {
  // 67 is no multiple of the four that are checked at a time.
  const batch = makeBatch("cogsguard", { map: "@.", maxSteps: 1000 }, 67);
  const ids = Array.from(batch.rewards, (_, index) => index % 12);

  it.each([Uint8Array, Int32Array, Float64Array])("is read whole from a %o", (List) => {
    batch.step(List.from(ids));
    expect([...batch.orders.ids]).toEqual(ids);
  });

  it.each([
    [Uint8Array, 12],
    [Int32Array, -1],
    [Int32Array, -(2 ** 31)],
    [Int32Array, 2 ** 31 - 1],
    [Uint32Array, 2 ** 32 - 1],
    [Float64Array, 1.5],
  ])("in a %o is refused for a %d in any place, and nothing is played", (List, wrong) => {
    const hash = batch.hash();
    for (const env of ids.keys()) {
      expect(() => batch.step(List.from(ids.with(env, wrong)))).toThrow(`env ${env}, agent 0`);
    }
    expect(batch.hash()).toBe(hash);
  });
});
