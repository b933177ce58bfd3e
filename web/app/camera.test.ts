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

/** A phone whose lower 200 pixels are under a sheet. */
function phoneCamera(first = BOUNDS) {
  const camera = new Camera(BOUNDS, first);
  camera.tapScale = 40;
  camera.resize(400, 600, { left: 0, top: 0, right: 400, bottom: 400 });
  return camera;
}

function revealed(camera: Camera, x: number, y: number) {
  camera.reveal({ x, y });
  camera.glide(1);
  return camera.centre;
}

test("the whole scene is fitted to the uncovered part, and drawn under the rest too", () => {
  const camera = phoneCamera();
  expect(camera.toScene({ x: 200, y: 200 })).toEqual({ x: 20, y: 20 });
  expect(camera.toScene({ x: 200, y: 400 }).y).toBeGreaterThan(BOUNDS.bottom);
  expect(camera.visible.bottom).toBe(camera.toScene({ x: 200, y: 600 }).y);
});

test("revealing leaves a point in the clear, shifts one at the edge, and centres one beyond it", () => {
  const camera = phoneCamera({ left: 10, top: 10, right: 30, bottom: 30 });
  expect(camera.scale).toBe(40);
  expect(revealed(camera, 23, 23)).toEqual({ x: 20, y: 20 });
  expect(revealed(camera, 20, 24.5)).toEqual({ x: 20, y: 21 });
  // This one is on the canvas, but under the sheet.
  expect(revealed(camera, 20, 28)).toEqual({ x: 20, y: 28 });
});

test("revealing zooms in from the whole scene only if its tiles are too small to tap", () => {
  const [small, large] = [phoneCamera(), phoneCamera()];
  large.resize(2000, 2000);
  expect([revealed(small, 10, 10), small.scale]).toEqual([{ x: 10, y: 10 }, expect.closeTo(40)]);
  expect([revealed(large, 10, 10), large.scale]).toEqual([{ x: 20, y: 20 }, 48]);
});

test("a drag ends a glide", () => {
  const camera = phoneCamera(NEAR_THE_LEFT);
  camera.reveal({ x: 30, y: 30 });
  camera.panBy(-40, 0);
  camera.glide(1);
  expect(camera.centre).toEqual({ x: 7, y: 20 });
});
