import { expect, test } from "vitest";
import { Camera } from "./camera.js";

const BOUNDS = { left: 0, top: 0, right: 40, bottom: 40 };
const NEAR_THE_LEFT = { left: 1, top: 15, right: 11, bottom: 25 };

test("a first view near the edge wastes no screen beyond that edge", () => {
  const camera = new Camera(BOUNDS, NEAR_THE_LEFT);
  camera.resize(1000, 500);
  expect(camera.visible.left).toBeCloseTo(0);
  expect(camera.centre.y).toBe(20);
});

test("a screen wider than the scene has it in the middle", () => {
  const camera = new Camera(BOUNDS, NEAR_THE_LEFT);
  camera.resize(1000, 200);
  expect(camera.centre).toEqual({ x: 20, y: 20 });
});
