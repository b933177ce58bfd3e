import { z } from "zod";
import { InputError, quote, within, withinAsync } from "../../core/errors.js";
import type { Game } from "../../core/game.js";
import type { Policy, PolicyDefinition, PolicySetup } from "../../core/policy.js";
import { type PolicyLabel, readLabel, takesObservations } from "../../learn/onnx.js";
import { rowSize } from "../../networks/encodings.js";
import { controlOf, encodingFor } from "../../networks/trained-policy.js";
import { readModelFile, withDataInside } from "./onnx/data-files.js";
import { decodeModel } from "./onnx/graph.js";
import { type InputPlan, planInputs } from "./onnx/inputs.js";
import { type Params, Player } from "./onnx/player.js";
import { isFloat } from "./onnx/ports.js";
import { importRuntime } from "./onnx/runtime.js";
import { openModel, openOtherFile, type Session } from "./onnx/session.js";
import { warningsFor } from "./onnx/warnings.js";

type Setup = PolicySetup<never, Params>;

function paramsSchema(temperature: number): z.ZodType<Params> {
  const about = "0 takes the best allowed action; 1 samples the softmax.";
  return z.strictObject({
    temperature: z.number().min(0).max(1000).default(temperature).describe(about),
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

/** Gives an exported network the rows of the encoding that it was trained on, in place of the observations. */
function playLabelled(game: Game, label: PolicyLabel, session: Session, setup: Setup): Policy {
  const { config, shape, agents, skills } = setup;
  const encoding = encodingFor(game, label, config, shape);
  const size = takesObservations(label) ? shape.observation.size : rowSize(encoding.layout(config, shape));
  const model = new Player(session, planFor(session, size, setup), label.actions, setup);
  if (takesObservations(label)) return model;
  const encoder = encoding.create(config, shape, agents.length, skills);
  const all = new Float32Array(agents.length * size);
  const rows = agents.map((_, agent) => all.subarray(agent * size, (agent + 1) * size));
  return {
    act(observations, masks) {
      encoder.encode(observations, all);
      if (skills === undefined) return model.act(rows, masks);
      // Busy agents take no draws, so that the model plays the same episode as the network that it came from.
      const asked = [...agents.keys()].filter((slot) => skills.hasChoice(slot));
      const pick = <Row>(all: readonly Row[]): Row[] => asked.map((slot) => all[slot]);
      return model.act(pick(rows), pick(masks)).then((ids) => agents.map((_, slot) => ids[asked.indexOf(slot)] ?? 0));
    },
  };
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
  const temperature = label?.temperature ?? 0;
  return {
    name: path,
    about: "An ONNX model.",
    params: paramsSchema(temperature),
    ...(label ? controlOf(game, label.encoding) : { takesControl: true }),
    warnings: warningsFor(session, model, paramNames, temperature).map((warning) => `${path}: ${warning}`),
    create: (setup) =>
      within(path, () =>
        label ? playLabelled(game, label, session, setup as Setup) : playPlain(session, setup as Setup),
      ),
  };
}
