import { InputError } from "../../core/errors.js";
import type { EnvView } from "../../runtime/env-view.js";
import type { Frame } from "./frames.js";

export function pictureOf({ simulation, game }: EnvView): Frame {
  const picture = simulation.picture?.();
  if (picture === undefined) throw new InputError(`${game.title} has no picture. Render it as "ansi".`);
  return { message: { width: picture.width, height: picture.height }, arrays: [picture.pixels] };
}
