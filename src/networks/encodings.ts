import { InputError, quote } from "../core/errors.js";
import type { Game, ObservationPart } from "../core/game.js";
import { matchName } from "../core/names.js";
import type { Skills } from "../core/skills.js";
import type { Encoding, Layout } from "../core/training.js";

export const BYTE_SCALE = 1 / 255;
export const RAW_ENCODING = "raw";

function entryNames({ name, shape }: ObservationPart): string[] {
  const length = shape.reduce((product, side) => product * side, 1);
  return length === 1 ? [name] : Array.from({ length }, (_, entry) => `${name}[${entry}]`);
}

/** The observation as it is, with bytes scaled to lie from 0 to 1. It suits any game. */
const RAW: Encoding = {
  name: RAW_ENCODING,
  isStateless: true,
  layout: (_config, { observation, actions }) => ({
    inputs: observation.parts.flatMap(entryNames),
    actions: actions.length,
    cues: [],
  }),
  create(_config, { observation: { size, type } }) {
    return {
      encode(observations, rows) {
        for (let agent = 0; agent < observations.length; agent++) rows.set(observations[agent], agent * size);
        if (type === "uint8") for (let at = 0; at < observations.length * size; at++) rows[at] *= BYTE_SCALE;
      },
    };
  },
};

export const SKILLS_ENCODING = "skills";

/** The features that a game's skills give. It writes the rows of those agents alone that have a choice. */
function skillsEncoding({ names, features }: Skills): Encoding {
  const layout = { ...features, actions: names.length };
  const size = rowSize(layout);
  return {
    name: SKILLS_ENCODING,
    control: "skills",
    isStateless: true,
    layout: () => layout,
    create(_config, _shape, agentCount, skills) {
      if (skills === undefined) throw new Error("The encoding of skills needs their controller.");
      return {
        encode(_observations, rows) {
          for (let slot = 0; slot < agentCount; slot++) {
            if (skills.hasChoice(slot)) skills.writeFeatures(slot, rows, slot * size);
          }
        },
      };
    },
  };
}

export type Trainable = Pick<Game, "name" | "training" | "skills">;

/** All that a game's networks may use. The first is the default for plain actions. */
export function encodingsOf({ training, skills }: Trainable): Encoding[] {
  return [...(training?.encodings ?? []), RAW, ...(skills ? [skillsEncoding(skills)] : [])];
}

export function encodingNames(game: Trainable): string[] {
  return encodingsOf(game).map(({ name }) => name);
}

export function findEncoding(game: Trainable, name: string): Encoding {
  const found = encodingsOf(game).find((encoding) => matchName(name, [encoding.name]));
  if (found !== undefined) return found;
  const names = encodingNames(game).join(", ");
  throw new InputError(`The game ${game.name} has no encoding ${quote(name)}. It has: ${names}.`);
}

export function rowSize({ inputs, actions, cues }: Layout): number {
  return inputs.length + actions * cues.length;
}

/** How many numbers a network must give: a bias for each action, then a weight for each cue. */
export function outputCount({ actions, cues }: Layout): number {
  return actions + cues.length;
}

/** Turns the outputs from `outputAt` into a logit for each action, with the cues of the row at `rowAt`. */
export function writeLogits(
  layout: Layout,
  rows: Float32Array,
  rowAt: number,
  outputs: Float32Array,
  outputAt: number,
  logits: Float64Array,
): void {
  const { actions } = layout;
  const cues = layout.cues.length;
  let cueAt = rowAt + layout.inputs.length;
  for (let action = 0; action < actions; action++) {
    let logit = outputs[outputAt + action];
    for (let cue = 0; cue < cues; cue++) logit += rows[cueAt++] * outputs[outputAt + actions + cue];
    logits[action] = logit;
  }
}
