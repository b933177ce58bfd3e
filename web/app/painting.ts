import type { GameView, Lens } from "../view.js";
import { Viewpoint } from "../viewpoint.js";
import type { Camera } from "./camera.js";

export function createViewpoint(view: GameView): Viewpoint {
  const viewpoint = new Viewpoint();
  for (const { id, initially } of view.overlays) if (initially) viewpoint.overlays.add(id);
  return viewpoint;
}

/** Clears a canvas, gives it one pixel for each of the device's, and lets `draw` work in scene units. */
export function paint(
  canvas: HTMLCanvasElement,
  camera: Camera,
  draw: (context: CanvasRenderingContext2D, lens: Lens) => void,
): void {
  const context = canvas.getContext("2d");
  if (context === null) return;
  const pixelRatio = devicePixelRatio;
  const [width, height] = [Math.round(camera.width * pixelRatio), Math.round(camera.height * pixelRatio)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const { visible, scale } = camera;
  const zoom = scale * pixelRatio;
  context.reset();
  context.setTransform(zoom, 0, 0, zoom, -visible.left * zoom, -visible.top * zoom);
  draw(context, { visible, scale, pixelRatio });
}
