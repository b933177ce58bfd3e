import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import type { ConfigInput } from "../../../core/game.js";
import { alone } from "../../../evaluate/seating.js";
import { exportOnnx } from "../../../learn/onnx.js";
import { make } from "../../../runtime/env.js";
import { fails, says } from "../../llm/testing/stand-in.js";
import { useServer } from "../../llm/testing/with-server.js";
import { DEFAULT_LIMITS } from "../../sandbox/options.js";
import { lacksSandbox } from "../../sandbox/testing/availability.js";
import { scratch } from "../../testing/scratch.js";
import { runEpisode } from "../policy-loader.js";
import { type EntrantSettings, entrantSpec } from "./settings.js";
import { startEngine, writeEntrant } from "./testing/engine.js";

type Entries = Record<string, [spec: string, files?: Record<string, string | Uint8Array>]>;

const sandboxed = describe.skipIf(await lacksSandbox());
const files = scratch();
const read = (path: string): string =>
  readFileSync(fileURLToPath(new URL(`../../../../${path}`, import.meta.url)), "utf8");
const SEED = 987_654_321;
const SHORT = { maxSteps: 60 };
const DUEL = { ...SHORT, agents: 2 };
const IDLE = "export default () => ({ act: (rows) => rows.map(() => 0) });";
let made = 0;

function engineFor(
  game: string,
  config: ConfigInput,
  entries: Entries,
  settings: Partial<EntrantSettings> = {},
  env = {},
) {
  const byId = Object.fromEntries(
    Object.entries(entries).map(([id, [spec, own]]) => [id, writeEntrant(files.path(`e${made++}`), spec, own)]),
  );
  const engine = startEngine(game, config, { byId, ...settings }, { env });
  const { agentCount } = make(game, config);
  return {
    byId,
    close: engine.close,
    solo: (id: string, policySeed = SEED) =>
      engine.play({ seed: SEED, policySeed, lineup: alone(entrantSpec(id), agentCount) }),
    rated: (id: string) => engine.play({ seed: SEED, isRated: true, lineup: alone(entrantSpec(id), agentCount) }),
    match: (...ids: string[]) =>
      engine.play({
        seed: SEED,
        policySeed: 5,
        lineup: { specs: ids.map(entrantSpec), seats: [0, 1], sides: [[0], [1]] },
      }),
  };
}

function useEngine(...given: Parameters<typeof engineFor>): ReturnType<typeof engineFor> {
  const engine = engineFor(...given);
  onTestFinished(engine.close);
  return engine;
}

function playsAsInRun(game: string, config: ConfigInput, entries: Entries): void {
  const engine = engineFor(game, config, entries, { allowState: true });
  afterAll(engine.close);
  it.each(Object.keys(entries))("plays %s as a plain run does", async (id) => {
    const { folder, spec } = engine.byId[id];
    const policy = spec.replaceAll("./", `${folder}/`);
    const expected = await runEpisode({ game, config, policy, seed: SEED, record: true });
    // The second time, a module comes compiled.
    for (let time = 0; time < (spec.includes(".ts") ? 2 : 1); time++) {
      const { result, fault } = await engine.solo(id);
      expect(fault).toBeUndefined();
      expect([result.hash, result.groups]).toEqual([expected.hash, expected.groups]);
      if (!/marshal|smart/.test(spec)) expect(result.replay?.notes).toEqual(expected.replay?.notes);
    }
  });
}

const DRAWS = `export const params = { depth: 1 };
export default ({ random, params }) => ({
  act: (_, masks) => masks.map((mask) => { const id = random.below(mask.length - params.depth); return mask[id] ? id : 0; }),
  notes: () => [{ text: "depth " + (params.depth + 1) }],
});`;

sandboxed("an Empire entrant", () => {
  const trained = read("src/games/empire/training/trained.json");
  playsAsInRun("empire", SHORT, {
    "a script with parameters, chance and notes": ["./a.js?depth=2", { "a.js": DRAWS }],
    "TypeScript with a neighbour": [
      "./a.ts",
      { "a.ts": 'export { default } from "./lib/b.js";', "lib/b.ts": read("starters/empire/policy.ts") },
    ],
    "a module with a schema": [
      "./a.mjs?id=1&control=skills",
      {
        "a.mjs": `import { z } from "marchland/game";
          export const params = z.strictObject({ id: z.int() });
          export default ({ params }) => ({ act: (_, [mask]) => [mask[params.id] ? params.id : 0] });`,
      },
    ],
    "CommonJS that requires the package": [
      "./a.cjs",
      { "a.cjs": 'const { make } = require("marchland"); module.exports = () => ({ act: () => [make.length % 2] });' },
    ],
    "a reader of the state": [
      "./a.js",
      {
        "a.js": `export const readsState = true;
          export default ({ state }) => ({ act: () => [state.reduce((sum, word) => sum ^ word) & 7] });`,
      },
    ],
    "a run's network of skills": ["./run?temperature=1", { "run/best.json": trained }],
    "that network in ONNX": ["./a.onnx?temperature=1", { "a.onnx": exportOnnx(JSON.parse(trained), "float32") }],
    "a program": [
      "./bot?control=skills",
      { bot: "#!/bin/sh\nwhile read -r line; do case $line in *'\"step\"'*) echo '[1]';; esac; done" },
    ],
  });
});

sandboxed("a CogsGuard entrant", () => {
  playsAsInRun("cogsguard", SHORT, {
    "the starter": ["./a.ts", { "a.ts": read("starters/cogsguard/policy.ts") }],
    "a mixed team, with skills and an encoding": [
      "./a.js?control=skills&encoding=compass*3+./best.json?temperature=1*4+smart?miner=1",
      {
        "a.js": `export default () => ({ act: (rows, masks) =>
          masks.map((mask, at) => mask.lastIndexOf(1, Math.abs(rows[at].reduce((a, b) => a + b) * 100) % mask.length)) });`,
        "best.json": read("src/games/cogsguard/training/trained.json"),
      },
    ],
  });
});

sandboxed("what an entrant is given", () => {
  const TELLS = `let episodes = 0;
    export default ({ random, ...setup }) => {
      const text = JSON.stringify([++episodes, random.bits(), setup.config.map, Object.keys(setup)]);
      return { act([row]) { throw new Error(text + row.buffer.byteLength / row.byteLength); } };
    };`;

  it("is a new process, no map, its own observations, and chance that does not follow the episode's seed", async () => {
    const engine = useEngine("empire", DUEL, { tells: ["./a.js", { "a.js": TELLS }], idle: ["noop"] });
    const reasons: (string | undefined)[] = [];
    for (const seed of [1, 1, 2]) reasons.push((await engine.solo("tells", seed)).fault?.reason);
    expect(reasons[1]).toBe(reasons[0]);
    expect(reasons[2]).not.toBe(reasons[0]);
    const { fault } = await engine.match("idle", "tells");
    expect(fault?.reason).toMatch(/^\[1,\d+,null,\["agents","config","shape","params","state"\]\]1 \(a\.js, line 4\)/);
  });
});

sandboxed("a broken entrant", () => {
  const writes = (bytes: string): Entries[string] => [
    "./a.mjs",
    {
      "a.mjs": `import { writeSync } from "node:fs"; export default () => ({ act() { writeSync(3, ${bytes}); for (;;); } });`,
    },
  ];
  const frame = (text: string): string =>
    `Buffer.concat([Buffer.from(new Uint32Array([1, ${text.length}, ...Array(14).fill(0)]).buffer), Buffer.from(${JSON.stringify(text)})])`;
  const CASES: Record<string, [Entries[string], RegExp]> = {
    "a syntax error": [["./a.js", { "a.js": "export default (;" }], /cannot be loaded.*Unexpected token.*a\.js:1:16/],
    "an exit": [["./a.js", { "a.js": "process.exit(3);" }], /exited with status 3/],
    "no export": [["./a.js", { "a.js": "export const x = 1;" }], /must export by default/],
    "a wrong parameter": [["./a.js?width=2", { "a.js": DRAWS }], /width/],
    "parameters with the names of an object's members": [
      [
        "./a.js?__proto__=1&constructor=2",
        { "a.js": `export const params = { toString: 1, ["__proto__"]: 2 }; ${IDLE}` },
      ],
      /Unknown parameter/,
    ],
    "a wrong action": [["./a.js", { "a.js": "export const act = () => [-1];" }], /-1 is not an action/],
    "a hang": [
      ["./a.js", { "a.js": "let n = 0; export const act = () => n++ ? new Promise(() => {}) : [0];" }],
      /timed out/,
    ],
    "a missing interpreter": [["./bot", { bot: "#!/no/such/shell\n" }], /interpreter that it names is missing/],
    "a file outside its folder": [["../e0/a.js"], /no file "..\/e0\/a.js" in its folder/],
    "a damaged network": [["./best.json", { "best.json": "{" }], /best\.json/],
    "another game's network": [
      ["./a.json", { "a.json": read("src/games/cogsguard/training/trained.json") }],
      /cogsguard/,
    ],
    "an unknown policy": [["entrant:idle"], /Unknown policy/],
    "a look at the state": [["./a.js", { "a.js": `export const readsState = true; ${IDLE}` }], /allowState/],
    "a built-in reader of the state": [["marshal"], /allowState/],
    "a model": [["llm?model=m"], /allowModels/],
    "bytes that are no frame": [writes("Buffer.alloc(100, 255)"), /no answer on descriptor 3/],
    "a frame without actions": [writes(frame("null")), /no answer on descriptor 3/],
    "an answer too large to parse": [
      writes("Buffer.concat([Buffer.from(new Uint32Array([1, 5e6, ...Array(14).fill(0)]).buffer), Buffer.alloc(5e6)])"),
      /4 MB of output/,
    ],
    "a forged refusal": [writes(frame('{"failure":"refusal","reason":"\\u001b[2JStop."}')), /^\[2JStop\.$/],
    "a failure of no known kind": [writes(frame('{"failure":"x","reason":1}')), /no answer on descriptor 3/],
  };
  const entries = Object.fromEntries(Object.entries(CASES).map(([id, [entry]]) => [id, entry]));
  const sandbox = { limits: { ...DEFAULT_LIMITS, stepSeconds: 2 } };
  const engine = engineFor("empire", DUEL, { ...entries, idle: ["./a.js", { "a.js": IDLE }] }, { sandbox });
  afterAll(engine.close);

  it.each(Object.keys(CASES))("fails its own episode through %s", async (id) => {
    const { fault, result } = await engine.match("idle", id);
    expect(fault).toMatchObject({ agent: 1, reason: expect.stringMatching(CASES[id][1]) });
    expect(JSON.stringify(fault)).not.toMatch(new RegExp(`${files.folder}|${process.cwd()}|/entrant|${SEED}`));
    expect(result.policies[1]).toBe(entrantSpec(id));
  });

  it("tells what an entrant printed and used, even if it fails", async () => {
    const talks =
      'export const kept = Buffer.alloc(3e7, 1); let step = 0; export function act() { console.log("\\x1b" + step); return step++ < 2 ? [0] : []; }';
    const { fault, printed, used } = await useEngine("empire", SHORT, { talks: ["./a.js", { "a.js": talks }] }).solo(
      "talks",
    );
    expect([fault?.kind, printed]).toEqual(["error", " 0\n 1\n 2\n"]);
    expect(used?.memoryMegabytes).toBeGreaterThan(28);
  });

  it("leaves the next episode whole", async () => {
    expect(await engine.match("idle", "idle")).toMatchObject({ result: { steps: 60 } });
  });

  it("is not blamed for a host that cannot start", async () => {
    const sandbox = {
      limits: DEFAULT_LIMITS,
      hidden: [fileURLToPath(new URL("../../../../dist/host", import.meta.url))],
    };
    const broken = useEngine("empire", SHORT, { idle: ["./a.js", { "a.js": IDLE }] }, { sandbox });
    await expect(broken.solo("idle")).rejects.toThrow("The program that runs entrants did not start");
  });

  it("is not blamed for a machine without a sandbox", async () => {
    const entries: Entries = { module: ["./a.js", { "a.js": IDLE }], program: ["./bot", { bot: "#!/bin/sh\n" }] };
    const bare = useEngine("empire", SHORT, entries, {}, { PATH: files.folder });
    for (const id of Object.keys(entries)) await expect(bare.solo(id)).rejects.toThrow("There is no bwrap on PATH");
  });
});

sandboxed("an honest entrant", () => {
  it("has its garbage collected before it passes the limit on memory", async () => {
    const churns = `const kept = []; let made = 0;
      export function act() {
        for (let n = 0; n < 100; n++) kept[made++ % 600] = Array.from({ length: 1500 }, (_, a) => ({ a, n, made }));
        return [0];
      }`;
    const sandbox = { limits: { ...DEFAULT_LIMITS, memoryMegabytes: 200 } };
    const engine = useEngine("empire", { maxSteps: 40 }, { churns: ["./a.js", { "a.js": churns }] }, { sandbox });
    expect((await engine.solo("churns")).fault).toBeUndefined();
  });

  it("is not charged for the time that its rival's answers take to read", async () => {
    const rambles = `#!/usr/bin/env node
      const answer = '{"actions":[0],"more":[' + "{},".repeat(300000) + "{}]}\\n";
      require("readline").createInterface(process.stdin).on("line", (line) => line.includes('"step"') && process.stdout.write(answer));`;
    const pauses = `let step = 0;
      export const act = () => (step++ === 1 ? new Promise((resolve) => setTimeout(resolve, 1400, [0])) : [0]);`;
    const entries: Entries = { pauses: ["./a.js", { "a.js": pauses }], rambles: ["./bot", { bot: rambles }] };
    const sandbox = { limits: { ...DEFAULT_LIMITS, episodeSeconds: 2 } };
    const { fault } = await useEngine("empire", DUEL, entries, { sandbox }).match("pauses", "rambles");
    expect(fault).toMatchObject({ agent: 1, reason: expect.stringContaining("(episodeSeconds)") });
  });

  it("loses no rated episode for want of a runtime that its check had", async () => {
    const engine = useEngine("empire", SHORT, { py: ["./a.py", { "a.py": "" }] }, {}, { MARCHLAND_PYTHON: "/none" });
    expect((await engine.solo("py")).fault?.reason).toContain("It needs Python");
    await expect(engine.rated("py")).rejects.toThrow("This machine lacks what an entrant had in its check");
  });

  it("gets no code from an earlier episode but that of its own files", async () => {
    const writes = `import { writeFileSync } from "node:fs";
      const [path, now] = [process.env.TMPDIR + "/made.ts", Date.now()];
      writeFileSync(path, "export const at: number = " + now);
      const { at } = await import(path);
      export const act = () => [at === now ? 0 : -1];`;
    const engine = useEngine("empire", { maxSteps: 1 }, { writes: ["./a.ts", { "a.ts": writes }] });
    for (const _ of [1, 2]) expect((await engine.solo("writes")).fault).toBeUndefined();
  });
});

sandboxed("an entrant that is a language model", () => {
  it("plays within the organiser's choice of models, its caps and its own folder", async () => {
    const server = await useServer(({ body }) => (body.temperature ? fails(400, "Too warm.") : says("wait")));
    const entries: Entries = {
      good: ["llm?model=m&prompt=p.txt", { "p.txt": "Be bold. {{rules}}" }],
      other: ["llm?model=dear"],
      cache: ["llm?model=m&Cache=here"],
      prompt: [`llm?model=m&prompt=${files.write("secret.txt", "{{rules}}")}`],
      costly: ["llm?model=m&answerTokens=1000000"],
      warm: ["llm?model=m&temperature=1"],
    };
    const engine = useEngine("empire", { maxSteps: 3 }, entries, { allowModels: { models: ["m"], maxTokens: 50_000 } });
    expect((await engine.solo("good")).fault).toBeUndefined();
    expect(server.requests[0].body.messages[0].content).toMatch(/^Be bold\./);
    const reasons = {
      other: "dear",
      cache: "organiser's",
      prompt: "no file",
      costly: "maxTokens=50000",
      warm: "Too warm",
    };
    for (const [id, reason] of Object.entries(reasons)) {
      const { fault } = await engine.solo(id);
      expect(fault?.reason).toContain(reason);
      expect(JSON.stringify(fault)).not.toMatch(/stopsRun|127\.0/);
    }
  });

  it("is not blamed for a key that the server refuses", async () => {
    await useServer(() => fails(401, "Who?"));
    const engine = useEngine("empire", SHORT, { good: ["llm?model=m"] }, { allowModels: { models: ["m"] } });
    expect((await engine.solo("good")).fault).toMatchObject({ stopsRun: true });
  });
});
