import { describe, expect, it } from "vitest";
import { newsFor } from "./news.js";

const loss = (count: number) => ({
  kind: "loss",
  text: "A loss",
  seat: 0,
  count,
  badFor: [0],
  alarms: [0],
  minor: true,
});
const battle = { kind: "battle", text: "A battle", alarms: [0, 1], tile: [1, 1] };
const founding = { kind: "founding", text: "A founding", goodFor: [0] };
const fall = { kind: "fall", text: "A fall", badFor: [0], goodFor: [1], alarms: [0, 1], tile: [2, 2] };

describe("a person's news", () => {
  it("puts their bad news first, and sums their losses", () => {
    expect(newsFor(0, [founding, battle, loss(1), loss(2), fall])).toEqual({
      text: "A fall. Blue loses 3 units. A battle. A founding.",
      tile: [2, 2],
      isFighting: true,
    });
  });

  it("keeps deserters apart from the fallen, and says when there is more than fits", () => {
    const desertion = () => ({ ...loss(1), kind: "desertion" });
    expect(newsFor(0, [desertion(), loss(1), desertion(), loss(2), ...new Array(9).fill(founding)]).text).toBe(
      "Blue loses 2 units to desertion, with no gold for upkeep. Blue loses 3 units. A founding. A founding. See Events for more.",
    );
  });

  it("leaves out what is routine or another's", () => {
    expect(newsFor(0, [{ ...founding, minor: true }])).toBeUndefined();
    expect(newsFor(1, [founding, loss(1)])).toBeUndefined();
  });

  it("knows when a battle is over", () => {
    expect(newsFor(0, [battle, { ...battle, kind: "aftermath" }]).isFighting).toBe(false);
  });
});
