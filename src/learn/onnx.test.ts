import { env, InferenceSession, Tensor } from "onnxruntime-web";
import { expect, test } from "vitest";
import { GAMES } from "../games/registry.js";
import { encodingsOf, rowSize, writeLogits } from "../networks/encodings.js";
import { compileLayers } from "../networks/layered-network.js";
import { encodePolicy } from "../networks/policy-file.js";
import { describeTrained } from "../networks/trained-policy.js";
import { runEpisode } from "../node/index.js";
import { scratch } from "../node/testing/scratch.js";
import { exportOnnx, readLabel } from "./onnx.js";
import { layeredPolicy } from "./testing/layered-policy.js";
import { drawFloats, worstGap } from "./testing/plain-network.js";

const AGENTS = 3;
const files = scratch();
env.wasm.numThreads = 1;

test.each([
  ["raw", "float32", 0, [8]],
  ["raw", "uint8", 0, []],
  ["made-up", "uint8", 0, [16, 8]],
  ["made-up", "float32", 1, []],
  ["made-up", "uint8", 4, [8, 24]],
])("onnxruntime gives our logits: %s encoding of %s, %i cues, hidden %j", async (encoding, type, cues, hidden) => {
  const { policy } = layeredPolicy({ encoding, inputs: 11, actions: 5, cues }, hidden);
  const { network: stored, ...label } = policy;
  const layout = { inputs: Array(label.inputs), actions: label.actions, cues: Array(cues) };
  const size = rowSize(layout);
  const rows = drawFloats(AGENTS * size, 2);
  const network = compileLayers(stored, label.inputs, label.actions + cues);
  const expected = Array.from({ length: AGENTS }, (_, agent) => {
    const logits = new Float64Array(label.actions);
    writeLogits(layout, rows, agent * size, network.run(rows, agent * size), 0, logits);
    return [...logits];
  });

  const model = exportOnnx(policy, type);
  const session = await InferenceSession.create(model);
  const given = encoding === "raw" && type === "uint8" ? rows.map((value) => value * 255) : rows;
  const input = encoding === "raw" ? "observations" : "rows";
  const { logits } = await session.run({ [input]: new Tensor(given, [AGENTS, size]) });
  expect(logits.dims).toEqual([AGENTS, label.actions]);
  expect(worstGap(expected.flat(), logits.data)).toBeLessThan(1e-5);
  expect(readLabel(model)).toEqual(label);
});

const EVERY_ENCODING = GAMES.flatMap((game) => encodingsOf(game).map((encoding) => ({ game, encoding })));

test.each(EVERY_ENCODING)(
  "an export plays the same episode: $game.name, $encoding.name",
  async ({ game, encoding }) => {
    const config = game.resolveConfig({ maxSteps: 80, ...encoding.needs });
    const shape = game.shape(config);
    const { policy } = layeredPolicy(describeTrained(game, encoding, config, shape), [8]);
    const name = `${game.name}-${encoding.name}`;
    files.write(`${name}.json`, encodePolicy(policy));
    files.write(`${name}.onnx`, exportOnnx(policy, shape.observation.type));
    const play = async (spec) => (await runEpisode({ game: game.name, config, policy: spec, seed: 3 })).hash;
    const hash = await play(files.path(`${name}.json`));
    expect(await play(files.path(`${name}.onnx`))).toBe(hash);
    expect(await play(files.path(`${name}.onnx?temperature=100`))).not.toBe(hash);
  },
);
