import { z } from "zod";
import { parseInput } from "../../core/config.js";
import { InputError, quote, within, withinAsync } from "../../core/errors.js";
import type { Game } from "../../core/game.js";
import type { Policy, PolicyDefinition, PolicySetup } from "../../core/policy.js";
import { CONTROLS } from "../../core/skills.js";
import { type PolicyLabel, readLabel } from "../../learn/onnx.js";
import { readMetadata } from "../../learn/onnx-file.js";
import { SKILLS_ENCODING } from "../../networks/encodings.js";
import { controlOf, encodingFor, TEMPERATURE } from "../../networks/trained-policy.js";
import { playEncoded } from "../../runtime/encoded-policy.js";
import { readModelFile, withDataInside } from "./onnx/data-files.js";
import { decodeModel } from "./onnx/graph.js";
import { type InputPlan, planInputs } from "./onnx/inputs.js";
import { type Params, Player } from "./onnx/player.js";
import { isFloat } from "./onnx/ports.js";
import { importRuntime } from "./onnx/runtime.js";
import { openModel, openOtherFile, type Session } from "./onnx/session.js";
import { warningsFor } from "./onnx/warnings.js";

type Setup = PolicySetup<never, Params>;

const DECLARED = z.strictObject({
  control: z.enum(CONTROLS).optional(),
  encoding: z.string().optional(),
  temperature: TEMPERATURE.default(0),
});

function paramsSchema(temperature: number): z.ZodType<Params> {
  const about = "0 takes the best allowed action; 1 samples the softmax.";
  return z.strictObject({
    temperature: TEMPERATURE.default(temperature).describe(about),
    probabilities: z.boolean().default(false).describe("Whether the model gives probabilities, and not logits."),
  });
}

function planFor({ inputs, outputs }: Session, observation: number, { shape, agents }: Setup): InputPlan {
  return planInputs(inputs, outputs, { observation, mask: shape.actions.length }, agents.length);
}

function playPlain(session: Session, setup: Setup): Policy {
  const { observation, actions } = setup.shape;
  const plan = planFor(session, observation.size, setup);
  const { port } = plan.observations;
  if (observation.type === "float32" && !isFloat(port)) {
    throw new InputError(
      `The model's input ${quote(port.name)} is ${port.type}, but this game's observations are float32.`,
    );
  }
  return new Player(session, plan, actions.length, setup);
}

/** An exported network may choose among the first actions alone. */
function playLabelled(label: PolicyLabel, session: Session, setup: Setup): Policy {
  const model = new Player(session, planFor(session, setup.shape.observation.size, setup), label.actions, setup);
  if (label.encoding !== SKILLS_ENCODING) return model;
  return {
    act(rows, masks) {
      // Busy agents take no draws, so that the model plays the same episode as the network that it came from.
      const asked = [...rows.keys()].filter((slot) => setup.skills?.hasChoice(slot));
      const pick = <Row>(all: readonly Row[]): Row[] => asked.map((slot) => all[slot]);
      return model.act(pick(rows), pick(masks)).then((ids) => rows.map((_, slot) => ids[asked.indexOf(slot)] ?? 0));
    },
  };
}

/** Gives an exported network the rows of the encoding that it was trained on, in place of the observations. */
function createLabelled(game: Game, label: PolicyLabel, session: Session, setup: Setup): Policy {
  const encoding = encodingFor(game, label, setup.config, setup.shape);
  return playEncoded(encoding, setup, (shape) => playLabelled(label, session, { ...setup, shape }));
}

/** What any model's metadata may say of how it is played, in place of its spec. */
function declaredIn(model: Uint8Array): Pick<PolicyDefinition, "control" | "encoding"> & { temperature: number } {
  const metadata = readMetadata(model);
  const entries = Object.keys(DECLARED.shape).map((key) => [key, metadata.get(`marchland-${key}`)]);
  return parseInput("metadata", DECLARED, Object.fromEntries(entries));
}

/** `paramNames` are the keys that follow the `?` of its spec. */
export async function loadOnnxPolicy(
  game: Game,
  path: string,
  paramNames: readonly string[],
): Promise<PolicyDefinition> {
  const bytes = readModelFile(path);
  const stored = decodeModel(bytes);
  const model = stored && within(path, () => withDataInside(path, stored));
  const session = await withinAsync(
    path,
    importRuntime().then((runtime) => (model ? openModel(runtime, model) : openOtherFile(runtime, bytes))),
  );
  const label = within(path, () => readLabel(bytes));
  const { temperature, ...declared } = label ?? within(path, () => declaredIn(bytes));
  return {
    name: path,
    about: "An ONNX model.",
    params: paramsSchema(temperature),
    ...(label ? controlOf(game, label.encoding) : { ...declared, takesControl: true, takesEncoding: true }),
    warnings: warningsFor(session, model, paramNames, temperature).map((warning) => `${path}: ${warning}`),
    create: (setup) =>
      within(path, () =>
        label ? createLabelled(game, label, session, setup as Setup) : playPlain(session, setup as Setup),
      ),
  };
}
