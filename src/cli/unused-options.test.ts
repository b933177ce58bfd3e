import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import protos from "onnx-proto";
import { beforeAll, expect, it } from "vitest";
import { linearModel } from "../../examples/policies/linear-model.js";
import { scratch } from "../node/testing/scratch.js";
import { make } from "../runtime/env.js";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const RUN = "run empire --set maxSteps=5";
const EVAL = "eval empire --set maxSteps=5 --seeds 0..1 --workers 1";
const TRAIN = "train empire --set maxSteps=5 --tune validationSeeds=1 --workers 1";
const files = scratch();

/** The warnings of a command that succeeds, and says nothing else on standard error. */
function warningsOf(line) {
  const words = [MAIN, ...line.split(" ")];
  const { status, stderr } = spawnSync(process.execPath, words, { cwd: files.folder, encoding: "utf8" });
  const lines = stderr.split("\n").slice(0, -1);
  expect([status, lines.filter((text) => !text.startsWith("warning: "))]).toEqual([0, []]);
  return lines;
}

beforeAll(() => {
  const { ModelProto, TensorProto, AttributeProto } = protos.onnx;
  const logits = linearModel(Array(123).fill(Array(13).fill(0)), Array(13).fill(0));
  const model = ModelProto.decode(logits);
  const attribute = [{ name: "axis", type: AttributeProto.AttributeType.INT, i: 1 }];
  model.graph.node.push({ opType: "ArgMax", input: ["logits"], output: ["id"], attribute });
  model.graph.output = [{ name: "id", type: { tensorType: { elemType: TensorProto.DataType.INT64 } } }];
  files.write("logits.onnx", logits);
  files.write("ids.onnx", ModelProto.encode(model).finish());
  files.write("empire.txt", make("empire").mapText());
  files.write("cogs.txt", make("cogsguard").mapText());
  files.write("whole.json", JSON.stringify(make("cogsguard", { rules: "classic" }).config));
  files.write("hills.yaml", "generator:\n  hills: 3\n  ore: 10");
  warningsOf(`${RUN} --replay saved.json`);
});

it.each([
  [
    "describe cogsguard --map cogs.txt --set generator.width=88 --set milestones.held=2",
    ['--set: The key "generator.width" has no effect, since a map is given.', '"milestones.held"'],
  ],
  ["describe cogsguard --config whole.json --map cogs.txt --set clips=hard", ['"clips.level"']],
  ["describe empire --config hills.yaml --map empire.txt", ['hills.yaml: The key "generator.hills"']],
  [
    `${RUN} --policy easy --seed 1 --seed 2 --set max_steps=6 --set cpu.hard.odds=1 --set cpu.easy.odds=1`,
    ["--seed 1", '"maxSteps"', '"cpu.hard.odds"'],
  ],
  [`${RUN} --speed 5 --timeout 5 --force`, ["--speed", "--timeout", "--force"]],
  [
    `${RUN} --watch --json --replay a.avi --fps 5 --save-map a.png`,
    ["--watch", "a.avi will hold plain JSON", "--fps", "a.png"],
  ],
  [`${RUN} --policy ids.onnx?Temperature=1 --timeout 60`, ['ids.onnx: The parameter "temperature"']],
  [`${RUN} --policy logits.onnx?temperature=1 --timeout 60 --replay b.JSON.GZ --force --set difficulty=hard`, []],
  [
    `${EVAL} --round-robin --policy noop --policy easy --set difficulty=medium --set agents=1 --report r.pdf --csv r.xls`,
    ['"difficulty"', '"agents" has no effect, since --round-robin', "r.pdf will hold an HTML page", "r.xls"],
  ],
  [
    `${EVAL} --workers 2 --policy ids.onnx?temperature=1 --policy ids.onnx --timeout 60 --force`,
    ["--workers 1", "--force", '"temperature"'],
  ],
  ["replay saved.json --verify --watch --port 0 --no-open", ["--watch", "--port", "--no-open"]],
  [`${TRAIN} --generations 0 --set shaping=0 --set difficulty=hard --force`, ['"shaping"', "--force"]],
  [`${TRAIN} --algo ppo --updates 0 --set shaping=0 --tune imitation=3`, ['--tune: The key "imitation"']],
  [`${TRAIN} --algo ppo --updates 0 --imitate easy --tune patience=3`, [`--tune: The key "patience"`]],
  [`${TRAIN} --algo ppo --updates 0 --tune shortEpisodes=[5000]`, [`--tune: The key "shortEpisodes"`]],
])("%s warns of %j, once each", (line, expected) => {
  expect(warningsOf(line)).toEqual(expected.map((part) => expect.stringContaining(part)));
});
