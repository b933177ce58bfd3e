import { expect, it } from "vitest";
import { noteLines } from "./note-lines.js";

it("lays notes out in columns, on one line each and without control characters", () => {
  const notes = [{ role: "miner", text: "mine\n\u001b[2J" }, undefined, { text: "x".repeat(99) }, {}, { text: "wait" }];
  expect(noteLines(notes, 80)).toEqual([`${"0 miner, mine [2J".padEnd(40)}2 ${"x".repeat(37)}`, "4 wait"]);
  expect(noteLines([undefined, {}], 80)).toEqual([]);
});
