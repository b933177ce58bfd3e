// An encoding's rows as envs, users' policies and ONNX models get them, in place of observations.
import { InputError, quote } from "../core/errors.js";
import type { GameConfig, ObservationPart, ObservationSpec, Observations, Shape } from "../core/game.js";
import type { Control, SkillController } from "../core/skills.js";
import type { Encoding, Layout } from "../core/training.js";
import { rowSize } from "./encodings.js";

function partsOf({ inputs, actions, cues, planes }: Layout): ObservationPart[] {
  if (planes !== undefined) {
    const { names, side } = planes;
    const about = "[plane][row][column], where 255 stands for 1";
    return [{ name: "planes", offset: 0, shape: [names.length, side, side], about, names }];
  }
  const own = { name: "inputs", offset: 0, shape: [inputs.length], about: "what a network reads", names: inputs };
  if (cues.length === 0) return [own];
  const about = "[action][cue]: what is known of each action";
  return [own, { name: "cues", offset: inputs.length, shape: [actions, cues.length], about, names: cues }];
}

/** What replaces the observation in a game's own `shape`. */
export function encodedSpec(encoding: Encoding, config: GameConfig, shape: Shape): ObservationSpec {
  const layout = encoding.layout(config, shape);
  return { type: layout.planes ? "uint8" : "float32", size: rowSize(layout), parts: partsOf(layout) };
}

export function allocateRows({ type, size }: ObservationSpec, agents: number): Observations {
  return new (type === "uint8" ? Uint8Array : Float32Array)(agents * size);
}

/** The control that goes with an encoding. Those of observations suit either, and that of skills needs them. */
export function controlFor(encoding: Encoding | undefined, asked: Control | undefined): Control | undefined {
  if (encoding?.control !== "skills") return asked;
  if (asked !== "actions") return "skills";
  throw new InputError(
    `The encoding ${quote(encoding.name)} is not for the control "actions". Leave out one of the two.`,
  );
}

/** Gives a function that writes the whole rows of `count` agents with one memory. An agent busy with a skill has no features. */
export function startEncoder(
  encoding: Encoding,
  { config, shape }: { readonly config: GameConfig; readonly shape: Shape },
  count: number,
  skills?: SkillController,
): (observations: readonly Observations[], rows: Observations) => void {
  const encoder = encoding.create(config, shape, count, skills);
  return (observations, rows) => {
    if (encoding.control === "skills") rows.fill(0);
    if (rows instanceof Float32Array) encoder.encode(observations, rows);
    else encoder.encodeBytes?.(observations, rows);
  };
}
