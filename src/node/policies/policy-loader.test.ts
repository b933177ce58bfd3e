import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { linearModel } from "../../../examples/policies/linear-model.js";
import { InputError, PolicyError, runEpisode } from "../index.js";

const folder = mkdtempSync(join(tmpdir(), "marchland é "));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, contents) {
  writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

/** The first step's action of each agent. */
async function firstActions(policy, agents = 2) {
  const { replay } = await runEpisode({ game: "cogsguard", config: { agents, maxSteps: 1 }, policy, record: true });
  return replay.actions;
}

describe("the examples", () => {
  it("claimer.ts takes junctions", async () => {
    const { stats } = await runEpisode({ game: "cogsguard", policy: "examples/policies/claimer.ts?hearts=3" });
    expect(stats.cogs["aligned.junction.gained"]).toBeGreaterThan(0);
  });

  it("builder.js aims its actions, and wins", async () => {
    const { replay, score } = await runEpisode({
      game: "empire",
      policy: "examples/policies/builder.js",
      record: true,
    });
    expect(replay.fullActions[0].action).toEqual({ action: 9, resource: "gold" });
    expect(score).toBe(1);
  });

  it("by-skills.ts chooses skills, and wins", async () => {
    const { score, readsState } = await runEpisode({ game: "empire", policy: "examples/policies/by-skills.ts" });
    expect([score, readsState]).toEqual([1, false]);
  });

  it("linear.onnx beats the easy CPU", async () => {
    const result = await runEpisode({
      game: "empire",
      config: { difficulty: "easy" },
      policy: "examples/policies/linear.onnx",
    });
    expect(result.score).toBe(1);
  });
});

describe("a module", () => {
  it.each([
    ["factory.ts", "export default (): { act(o: unknown[]): number[] } => ({ act: (o) => o.map(() => 7) });"],
    ["windows.ts", "\uFEFFexport default () => ({\r\n  act: async (o) => o.map(() => 7),\r\n});\r\n"],
    ["CAPITALS.TS", "export const act = (o: unknown[]): number[] => o.map(() => 7);"],
    ["CAPITALS.JS", "export default () => ({ act: (o) => o.map(() => 7) });"],
    ["class.js", "export default class { act(o) { return o.map(() => 7); } }"],
    ["field.js", "export default class { act = (o) => o.map(() => 7); }"],
    [
      "definition.mjs",
      "export default { name: 'x', id: 7, create() { return { act: (o) => o.map(() => this.id) }; } };",
    ],
    ["named.js", "export function act(o) { return o.map(() => 7); }"],
    ["common.cjs", "module.exports = () => ({ act: (o) => o.map(() => 7) });"],
    ["a+b.js", "export default () => ({ act: (o) => o.map(() => 7) });"],
    [
      "imports.ts",
      "import { make } from 'marchland'; export const act = (o) => o.map(() => make('cogsguard', { agents: 7 }).agentCount);",
    ],
  ])("may be written as %s", async (name, source) => {
    expect(await firstActions(file(name, source))).toBe("77");
  });

  it("gets its params, typed by their defaults", async () => {
    const source = "export default ({ params }) => ({ act: (o) => o.map(() => params.id + 1) });";
    const typed = file("typed.js", `export const params = { id: 4 }; ${source}`);
    expect([await firstActions(typed), await firstActions(`${typed}?ID=6`)]).toEqual(["55", "77"]);
    await expect(firstActions(`${typed}?idd=6`)).rejects.toThrow(/Did you mean "id"/);
    await expect(firstActions(`${typed}?id=x`)).rejects.toThrow(/must be a number, not "x"/);
  });

  it.each([
    ["broken.ts", "export default () => {\n  const = 1;\n}", /broken.ts: The module cannot be loaded: .*broken.ts:2:/],
    ["empty.js", "", /empty.js: The module must export/],
    ["policy.txt", "noop", /must end in/],
    ["text.onnx", "not a model", /not an ONNX model/],
  ])("is refused when it is %s", async (name, source, message) => {
    const error = await firstActions(file(name, source)).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });

  it("is refused when it is missing, and fails when it makes no policy", async () => {
    await expect(firstActions("./nowhere.ts")).rejects.toThrow("./nowhere.ts: There is no such file.");
    await expect(firstActions(file("five.js", "export default () => 5;"))).rejects.toBeInstanceOf(PolicyError);
  });
});

describe("an ONNX model", () => {
  const zeros = (size) => Array.from({ length: size }, () => new Array(12).fill(0));
  const favouring = (id) => Array.from({ length: 12 }, (_, action) => (action === id ? 1 : 0));
  const TWO_AGENT_OBSERVATION = 530;

  it.each(["agents", 1])("plays every agent with a batch dimension of %s", async (batch) => {
    expect(
      await firstActions(file(`${batch}.onnx`, linearModel(zeros(TWO_AGENT_OBSERVATION), favouring(9), batch))),
    ).toBe("99");
  });

  it("never takes a forbidden action, and samples reproducibly", async () => {
    const model = file("north.onnx", linearModel(zeros(514), favouring(1)));
    const play = async (policy) =>
      (await runEpisode({ game: "cogsguard", config: { map: "@", maxSteps: 30 }, policy, record: true })).replay
        .actions;
    expect(await play(model)).toBe("0".repeat(30));
    const sampled = await play(`${model}?temperature=1`);
    expect(sampled).toMatch(/^[05-9ab]+$/);
    expect(new Set(sampled).size).toBeGreaterThan(4);
    expect(await play(`${model}?temperature=1`)).toBe(sampled);
  });

  it("is refused for another observation", async () => {
    await expect(firstActions("examples/policies/linear.onnx")).rejects.toThrow(
      /\[agents, 123\], but this game and config give \[agents, 530\]/,
    );
  });
});

describe("a mixed team", () => {
  it("is one group however its members are spelled", async () => {
    const { groups } = await runEpisode({ game: "cogsguard", config: { agents: 2, maxSteps: 1 }, policy: "noop+NOOP" });
    expect(groups).toEqual([[0, 1]]);
  });

  it("gives each agent its member, and the rest to the last without a count", async () => {
    const [five, six] = [5, 6].map((id) => file(`${id}.js`, `export const act = (o) => o.map(() => ${id});`));
    expect(await firstActions(`${five}*2 + noop + ${six}*1`, 6)).toBe("550006");
    expect(await firstActions([six, "noop", six], 3)).toBe("606");
  });

  it("is refused when its counts do not fit", async () => {
    await expect(firstActions("noop*2+random*3", 4)).rejects.toThrow("has 5 members, but the game has 4 agents");
    await expect(firstActions("noop*2", 4)).rejects.toThrow("has 2 members");
  });
});
