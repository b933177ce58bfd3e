import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { scratch } from "../testing/scratch.js";
import { type Entrant, freeze, readEntrant, readEntrants } from "./entrants.js";
import { ENTRANT_LIMITS, listFiles, readListed } from "./entrants-files.js";
import { confinedSpec } from "./entrants-manifest.js";

type Tree = Readonly<Record<string, string | Buffer>>;

const CODE = "export const act = (observations) => observations.map(() => 0);\n";
const SCRIPT = "#!/bin/sh\nexec cat\n";
const NETWORK = readFileSync(new URL("../../cli/fixtures/run-v4-ppo/best.json", import.meta.url));

const files = scratch();
let made = 0;

function folderOf(tree: Tree): string {
  const folder = files.path(String(made++));
  mkdirSync(folder);
  for (const [name, data] of Object.entries(tree)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), data, { mode: 0o600 });
  }
  return folder;
}

function only(tree: Tree): Entrant {
  const entrants = readEntrants(folderOf(tree));
  expect(entrants).toHaveLength(1);
  return entrants[0];
}

function manifest(spec: string): string {
  return JSON.stringify({ spec });
}

describe("what is handed in", () => {
  it.each<[string, Tree, string]>([
    ["a+b & c?*", { "a+b & c?*.JS": CODE }, "./policy.js"],
    ["Zoë v1.2", { "Zoe\u0308 v1.2.py": CODE }, "./policy.py"],
    ["a?b?", { "a\u001bb\u202e.ts": CODE }, "./policy.ts"],
    ["net", { "net.json": NETWORK }, "./policy.json"],
    ["net", { "net.onnx": "model" }, "./policy.onnx"],
    ["bot", { "bot.sh": SCRIPT }, "./policy"],
    ["j.smith", { "j.smith/policy.py": CODE, "j.smith/train.py": CODE, "j.smith/policy.onnx": "x" }, "./policy.py"],
    ["a", { "a/bot.py": CODE, "a/best.json": NETWORK, "a/lib/more.py": CODE }, "./bot.py"],
    ["a", { "a/what?.py": CODE, "a/weights.npy": "x" }, "./policy.py"],
    ["a", { "a/policy.go": "package main", "a/bot": SCRIPT }, "./bot"],
    ["a", { "a/m.onnx": "x", "a/m.onnx.data": "x", "a/package.json": "{}" }, "./m.onnx"],
    ["a", { "a/a/a/policy.ts": CODE, "a/__MACOSX/a/._policy.ts": "x", "a/README.md": "x" }, "./policy.ts"],
    ["a", { "a.json": '\uFEFF{\r\n  "Spec": " random?control=skills ",\r\n}\r\n' }, "random?control=skills"],
    ["a", { "a.spec": "# ours\r\nllm?model=org/name\r\n\r\n" }, "llm?model=org/name"],
    ["a", { "a/entrant.json": manifest("src\\b.py:B?n=2*3 + noop"), "a/src/b.py": CODE }, "./src/b.py:B?n=2*3+noop"],
    [
      "a",
      { "a/entrant.json": manifest("run/?temperature=0"), "a/run/best.json": NETWORK },
      "./run/best.json?temperature=0",
    ],
  ])("finds the policy of %s: %#", (name, tree, spec) => {
    const entrant = only(tree);
    expect(entrant.refusal).toBeUndefined();
    expect(entrant).toMatchObject({ name, spec });
  });

  it.each<[Tree, RegExp]>([
    [{ "a.zip": "PK" }, /"a.zip" is an archive. Unpack/],
    [{ "a.go": "package main" }, /source code.*built program/],
    [{ "a/main.go": "package main", "a/settings.json": "{}" }, /"main.go" is source code/],
    [{ "a.exe": Buffer.from("MZ\x90\0", "latin1") }, /built for Windows/],
    [{ "a.pt": "x" }, /only weights/],
    [{ "a.docx": "x" }, /"a.docx" is not a policy/],
    [{ "a.py": "" }, /"a.py" is empty/],
    [{ "a/.DS_Store": "x" }, /folder is empty/],
    [{ "a/one.py": CODE, "a/two.py": CODE }, /Several files.*"one.py" and "two.py"/],
    [{ "a.py.txt": "import numpy\nimport marchland\n" }, /one line/],
    [{ "a.json": '{"spec": "random"' }, /^a.json: line 1/],
    [{ "a.json": '{"spec": "random", "note": ""}' }, /Did you mean "notes"/],
    [{ "a.json": '{"notes": "Ours"}' }, /gives no "spec"/],
    [{ "a.json": Buffer.from(`\uFEFF${manifest("random")}`, "utf16le") }, /not UTF-8/],
    [{ "a.json": manifest("b.py") }, /not among its files/],
    [{ "a.json": manifest("noop+../b.py") }, /outside its folder/],
    [{ "a.json": manifest("C:\\Users\\b.py") }, /outside its folder/],
    [{ "a.json": manifest("entrant:0123") }, /no policy/],
    [{ "a.json": manifest("llm?model=m&api_key=sk-12345678") }, /neither a key/],
    [{ [`a/${"b/".repeat(ENTRANT_LIMITS.depth + 1)}policy.js`]: CODE }, /nest deeper/],
  ])("says why it is out: %#", (tree, reason) => {
    expect(only(tree).refusal).toMatch(reason);
  });

  it("passes over litter in silence, and tells of a README and of what an entrant was made from", () => {
    const litter = { ".DS_Store": "", "__MACOSX/._a": "", "a.js~": "", "#a.js#": "", "Thumbs.db": "" };
    const folder = folderOf({ ...litter, "README.md": "", a: SCRIPT, "a.go": "", "b/policy.js": CODE, "b.tar.gz": "" });
    const passedOver: string[] = [];
    expect(readEntrants(folder, (name) => passedOver.push(name)).map(({ name }) => name)).toEqual(["a", "b"]);
    expect(passedOver).toEqual(["README.md", "a.go", "b.tar.gz"]);
  });

  it("gives namesakes names of their own", () => {
    const entrants = readEntrants(folderOf({ "a.js": CODE, "a.py": CODE, "a.py.js": CODE, "b.js": CODE }));
    expect(entrants.map(({ name }) => name)).toEqual(["a.js", "a.py", "a.py (2)", "b"]);
  });

  it("refuses a path with nothing at it, as the user's own mistake", () => {
    expect(() => readEntrant(files.path("missing.py"))).toThrow(/missing.py: There is no such file/);
  });
});

describe("strangers", () => {
  it("are out for a link, a pipe, or too much, while the rest are read", () => {
    const many = Object.fromEntries(Array.from({ length: ENTRANT_LIMITS.files + 1 }, (_, at) => [`many/${at}`, ""]));
    const folder = folderOf({ "good.js": CODE, "inner/policy.js": CODE, "large.py": CODE, ...many });
    symlinkSync("good.js", join(folder, "link.js"));
    symlinkSync(files.write("secret.txt", "secret"), join(folder, "inner/data"));
    execFileSync("mkfifo", [join(folder, "pipe.json")]);
    truncateSync(join(folder, "large.py"), ENTRANT_LIMITS.bytes + 1);
    expect(Object.fromEntries(readEntrants(folder).map(({ name, refusal }) => [name, refusal]))).toEqual({
      good: undefined,
      inner: expect.stringMatching(/^"data" is a link/),
      large: expect.stringMatching(/limit of 256 MB/),
      link: expect.stringMatching(/^"link.js" is a link/),
      many: expect.stringMatching(/limit of 2000 files/),
      pipe: expect.stringMatching(/^"pipe.json" is a pipe/),
    });
  });

  it("cannot swap a folder for a link once it is listed", () => {
    const folder = realpathSync(folderOf({ "a/lib/secret.txt": "public", "private/secret.txt": "secret" }));
    const [file] = listFiles(join(folder, "a"), "a");
    renameSync(join(folder, "a/lib"), join(folder, "moved"));
    symlinkSync(join(folder, "private"), join(folder, "a/lib"));
    expect(() => readListed(file)).toThrow(/changed while it was being read/);
  });

  it("get no spec that names a file but their own", () => {
    const pieces = fc.constantFrom("..", ".", "/", "\\", "a.py", "b.py", "+", "*2", " ", ":", "noop", "entrant");
    const specs = fc.array(pieces, { maxLength: 5 }).map((parts) => parts.join(""));
    const confined = fc.sample(specs, { seed: 1, numRuns: 2000 }).flatMap((spec) => {
      try {
        return confinedSpec(spec, ["a.py"]).split("+");
      } catch {
        return [];
      }
    });
    expect(confined).toContain("./a.py");
    for (const member of confined) expect(member).toMatch(/^(\.\/a\.py(:[^/\\]*)?|[\w ]+)(\*2)?$/);
  });
});

describe("the digest", () => {
  it("is the one that stored seasons hold", () => {
    expect(only({ "a.js": CODE }).id).toBe("43dbdbb8595d2363421be32c10e13c2c");
  });

  it.each<Tree>([
    { "other name.JS": CODE },
    { "b/bot.js": CODE },
    { "b/b/policy.js": CODE, "b/README.md": "Ours", "b/.git/HEAD": "x", "b/b/__pycache__/a.pyc": "x" },
    { "b/policy.js": CODE, "b/entrant.json": '{"notes": "Ours"}', "b/venv/pyvenv.cfg": "", "b/policy.js.swp": "" },
  ])("leaves out names, notes and litter: %#", (tree) => {
    expect(only(tree).id).toBe(only({ "a.js": CODE }).id);
  });

  it("covers the code, its helpers, their names and the spec", () => {
    const base = { "a/policy.js": CODE, "a/w.bin": "1" };
    const trees: Tree[] = [
      base,
      { ...base, "a/policy.js": `${CODE} ` },
      { ...base, "a/w.bin": "2" },
      { "a/policy.js": CODE, "a/v.bin": "1" },
      { ...base, "a/entrant.json": manifest("policy.js?n=1") },
    ];
    expect(new Set(trees.map((tree) => only(tree).id)).size).toBe(trees.length);
  });

  it("takes only the best network of a training run", () => {
    const run = { "a/best.json": NETWORK, "a/best.onnx": "x", "a/checkpoint.json": NETWORK, "a/metrics.jsonl": "" };
    expect(only(run).id).toBe(only({ "a.json": NETWORK }).id);
  });
});

describe("the frozen copy", () => {
  it("can be read by any user, and has programs that start", () => {
    const windows = `\uFEFF${SCRIPT.replaceAll("\n", "\r\n")}`;
    const entrant = only({ "a/policy": windows, "a/x/y/w": "1", "a/.env": "key", "a/entrant.json": "notes: Ours" });
    const umask = process.umask(0o077);
    const { folder, ...entry } = freeze(entrant, folderOf({}));
    process.umask(umask);
    expect(entry).toEqual({ id: entrant.id, name: "a", notes: "Ours", spec: "./policy" });
    const paths = ["", ...readdirSync(folder, { recursive: true, encoding: "utf8" })];
    const modes = paths.map((path) => [path, statSync(join(folder, path)).mode & 0o777]);
    expect(Object.fromEntries(modes)).toEqual({ "": 0o755, policy: 0o755, x: 0o755, "x/y": 0o755, "x/y/w": 0o644 });
    expect(execFileSync(join(folder, "policy"), { input: "echoed", encoding: "utf8" })).toBe("echoed");
  });

  it("lies under the digest of what it holds, though the file changed meanwhile", () => {
    const entrant = only({ "a.js": "old" });
    writeFileSync(entrant.path, CODE);
    const store = folderOf({});
    const { id, folder } = freeze(entrant, store);
    expect(readdirSync(store)).toEqual([id]);
    expect(id).toBe(only({ "a.js": CODE }).id);
    expect(readFileSync(join(folder, "policy.js"), "utf8")).toBe(CODE);
  });

  it("keeps nothing of a copy that was cut short", () => {
    const entrant = only({ "a.js": CODE });
    const store = folderOf({ [`${entrant.id}.draft/half`]: "" });
    expect(readdirSync(freeze(entrant, store).folder)).toEqual(["policy.js"]);
    expect(existsSync(join(store, `${entrant.id}.draft`))).toBe(false);
  });
});
