import { expect, it } from "vitest";
import { Spinner } from "./spinner.js";

function triedAmong(spinner, waits, isReady) {
  const tried = new Set();
  for (let wait = 0; wait < waits; wait++) spinner.wait(() => tried.add(wait) && isReady);
  return [...tried];
}

it("tries ever more rarely while it fails, and every time once it succeeds", () => {
  const spinner = new Spinner();
  expect(triedAmong(spinner, 89, false)).toEqual([0, 2, 7, 24]);
  expect(triedAmong(spinner, 3, true)).toEqual([0, 1, 2]);
});
