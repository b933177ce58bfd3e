// What a run's networks choose, plain actions or skills, and the help and the encoding that go with it.
import { z } from "zod";
import { InputError, quote } from "../core/errors.js";
import { CONTROLS, type Control } from "../core/skills.js";
import type { Encoding } from "../core/training.js";
import { encodingsOf, findEncoding, SKILLS_ENCODING, type Trainable } from "../networks/encodings.js";
import { skillsOf } from "../runtime/skill-controller.js";

/** The settings that every algorithm has. */
export const CONTROL_SETTINGS = {
  control: z.enum(CONTROLS).default("actions").describe("What the network chooses: plain actions, or skills."),
  encoding: z
    .string()
    .default("")
    .describe("What the network is given: raw, or one of the game's. Empty is the game's best for the control."),
};

export function chooseEncoding(game: Trainable, settings: { control: Control; encoding: string }): Encoding {
  const { control } = settings;
  if (control === "skills") skillsOf(game);
  const best = control === "skills" ? SKILLS_ENCODING : encodingsOf(game)[0].name;
  const encoding = findEncoding(game, settings.encoding || best);
  if ((encoding.control ?? "actions") === control) return encoding;
  throw new InputError(
    `The encoding ${quote(encoding.name)} is not for the control ${quote(control)}. Leave out one of the two settings.`,
  );
}
