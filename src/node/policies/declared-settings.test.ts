import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { linearModel } from "../../../examples/policies/linear-model.js";
import { findGame } from "../../games/registry.js";
import { make, runEpisode } from "../index.js";
import { ACTIONS, identity, model, node, port } from "./onnx/testing/models.js";
import { loadLineup } from "./policy-loader.js";

const folder = mkdtempSync(join(tmpdir(), "marchland-"));
afterAll(() => rmSync(folder, { recursive: true }));

const EMPIRE = findGame("empire");
const LAST = "(_, masks) => masks.map((mask) => mask.lastIndexOf(1))";
let files = 0;

function file(contents: string | Uint8Array, ending = ".mjs"): string {
  const path = join(folder, `policy-${files++}${ending}`);
  writeFileSync(path, contents, { mode: 0o755 });
  return path;
}

const load = async (spec: string) => (await loadLineup(EMPIRE, spec, 1))[0];
const hashOf = async (policy: string): Promise<string> =>
  (await runEpisode({ game: "empire", config: { maxSteps: 60 }, policy })).hash;

it("lets a module, a class, a program or a model choose skills", async () => {
  const program = `#!${process.execPath}
    require("node:readline").createInterface(process.stdin).on("line", (line) => {
      const { masks } = JSON.parse(line);
      if (masks) console.log(JSON.stringify((${LAST})(null, masks)));
    });`;
  const { observation, actions } = make(EMPIRE, {}, { control: "skills" }).shape;
  const linear = linearModel(Array(observation.size).fill(actions.map(() => 0)), [...actions.keys()]);
  const undeclared = file(`export const act = ${LAST};`);
  const specs = [
    file(`export const control = "Skills"; export const act = ${LAST};`),
    file(`export default class { static control = "skills"; act = ${LAST}; }`),
    `${undeclared}?control=skills`,
    `${file(`export const params = { depth: 1 }; export const act = ${LAST};`)}?depth=2&control=skills`,
    `${file(program, "")}?control=skills`,
    `${file(linear, ".onnx")}?control=skills`,
  ];
  const hashes = new Set<string>();
  for (const spec of specs) hashes.add(await hashOf(spec));
  expect(hashes.size).toBe(1);
  expect(hashes).not.toContain(await hashOf(undeclared));
});

it("gives a module, a program or a model the rows of an encoding", async () => {
  const best =
    "(rows, masks) => rows.map((row, at) => masks[at].lastIndexOf(1, Math.round(3 * row[2])) + row.length - 24)";
  const program = `#!${process.execPath}
    require("node:readline").createInterface(process.stdin).on("line", (line) => {
      const { observations, masks, layout } = JSON.parse(line);
      if (layout) process.exit(1);
      if (masks) console.log(JSON.stringify((${best})(observations, masks)));
    });`;
  const specs = [
    file(`export const encoding = "Summary"; export const act = ${best};`),
    `${file(`export const act = ${best};`)}?encoding=summary`,
    `${file(program, "")}?encoding=summary`,
  ];
  expect(new Set(await Promise.all(specs.map(hashOf))).size).toBe(1);

  const graph = {
    input: [port("x", ["n", 24])],
    initializer: [identity("w", 24, ACTIONS)],
    node: [node("logits = MatMul x w")],
  };
  const labelled = (entries) =>
    file(
      model(graph, {
        metadataProps: Object.entries(entries).map(([key, value]) => ({ key: `marchland-${key}`, value })),
      }),
      ".onnx",
    );
  const [bare, whole] = [labelled({}), labelled({ encoding: "summary", temperature: "2" })];
  expect(await hashOf(whole)).toBe(await hashOf(`${bare}?encoding=summary&temperature=2`));
  expect(await hashOf(whole)).not.toBe(await hashOf(`${whole}?temperature=0`));
  await expect(load(labelled({ encoding: "compass" }))).rejects.toThrow('Unknown encoding "compass"');
  await expect(load(`${bare}?encoding=skills&control=actions`)).rejects.toThrow("is not for the control");
  await expect(hashOf(`${bare}?encoding=planes`)).rejects.toThrow('"observation" to "board"');
  const { warnings } = await load(file(`export const encoding = "plane"; export const act = ${LAST};`));
  expect(warnings).toEqual([expect.stringContaining('Its encoding "plane" has no effect.')]);
});

it("leaves a policy its own uses of the name", async () => {
  const tell = "export default ({ params }) => { throw new Error(params.control); };";
  const declared = `${file(`export const params = { control: "" }; ${tell}`)}?control=skills`;
  const undeclared = `${file(tell)}?control=manual`;
  const helper = file(`export const control = () => 0; ${tell}`);
  for (const spec of [declared, undeclared, helper])
    expect(await load(spec)).toMatchObject({ control: undefined, warnings: [] });
  await expect(hashOf(declared)).rejects.toThrow(": skills");
  await expect(hashOf(undeclared)).rejects.toThrow(": manual");
});

it("warns of an unknown control, and refuses a spec that contradicts the file", async () => {
  const { warnings } = await load(file(`export const control = "skill"; export const act = ${LAST};`));
  expect(warnings).toEqual([expect.stringContaining('Its control "skill" has no effect.')]);
  const declared = file(`export const control = "skills"; export const act = ${LAST};`);
  await expect(load(`${declared}?control=actions`)).rejects.toThrow('It declares the control "skills".');
});
