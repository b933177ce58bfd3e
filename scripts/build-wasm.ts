// Compiles each AssemblyScript kernel to WebAssembly, and writes it as a TypeScript module that any bundler can load.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import type { APIOptions } from "assemblyscript/asc";
import writeFileAtomic from "write-file-atomic";

interface Kernel {
  readonly entry: string;
  readonly output: string;
}

const KERNELS: readonly Kernel[] = [
  {
    entry: "src/games/cogsguard/kernel/assembly/index.ts",
    output: "src/games/cogsguard/kernel/kernel.generated.ts",
  },
  { entry: "src/games/empire/kernel/assembly/index.ts", output: "src/games/empire/kernel/kernel.generated.ts" },
  { entry: "src/core/assembly/index.ts", output: "src/core/kernel.generated.ts" },
  { entry: "src/networks/assembly/index.ts", output: "src/networks/kernel.generated.ts" },
];

const FLAGS = "-O3 --noAssert --runtime stub --enable simd --importMemory --noExportMemory --zeroFilledMemory".split(
  " ",
);

/**
 * Engines do not inline WebAssembly calls, so the compiler must, for methods too. A decorator would stop the linter.
 * A function whose comment ends in `@noinline` stays a call, and so has the processor's registers to itself.
 */
function inlineAll(source: string): string {
  return source
    .replace(/(?<!@noinline\s+\*\/\n)^(export )?function /gm, "@inline $&")
    .replace(/^ {2}(get |private )?\w+\(.*\): \w+ \{$/gm, "@inline $&");
}

/** The linter marks the imports of classes that serve only as types, which AssemblyScript cannot parse. */
function withPlainImports(source: string): string {
  return source.replace(/^import [^;]+;/gm, (statement) => statement.replaceAll("type ", ""));
}

/** A kernel shares its layouts with TypeScript by importing ordinary modules, of which it sees the const enums. */
function readSources(path: string, sources = new Map<string, string>()): Map<string, string> {
  if (sources.has(path)) return sources;
  const text = readFileSync(path, "utf8");
  const source = path.includes("/assembly/")
    ? inlineAll(withPlainImports(text))
    : (text.match(/^export const enum [\s\S]*?^}/gm) ?? []).join("\n");
  sources.set(path, source);
  for (const [, imported] of source.matchAll(/from "(.+)";/g))
    readSources(posix.join(path, "..", `${imported}.ts`), sources);
  return sources;
}

type Transform = NonNullable<APIOptions["transforms"]>[number];

/** The optimiser would inline any function that has one caller, also those that `inlineAll` has left as calls. */
async function keepCalls(sources: ReadonlyMap<string, string>): Promise<Transform> {
  const { default: binaryen } = await import("assemblyscript/binaryen");
  const transform: Partial<Transform> = {
    afterCompile(module) {
      // By name, since the compiler also makes a function for each field of a class.
      for (const [, name] of [...sources.values()].join("\n").matchAll(/^(?:export )?function (\w+)/gm)) {
        binaryen.setPassArgument("no-inline", `src/*/${name}`);
        module.runPasses(["no-inline"]);
      }
    },
  };
  return transform as Transform;
}

async function compile(options: string[], sources: ReadonlyMap<string, string>): Promise<Buffer> {
  const { default: asc } = await import("assemblyscript/asc");
  let binary = Buffer.alloc(0);
  const { error } = await asc.main(options, {
    transforms: [await keepCalls(sources)],
    stderr: process.stderr,
    readFile: (path) => sources.get(path) ?? null,
    writeFile(_name, contents) {
      binary = Buffer.from(contents);
    },
  });
  if (error) throw error;
  return binary;
}

/** Asks a kernel how much of the start of memory it keeps for its own tables. */
function reservedBytes(binary: Buffer): number {
  const host = new Proxy({}, { get: () => () => 0 });
  const imports = { env: { memory: new WebAssembly.Memory({ initial: 1 }) }, host };
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(binary)), imports);
  return (exports.reservedBytes as () => number)();
}

for (const { entry, output } of KERNELS) {
  const options = [entry, "--outFile", "kernel.wasm", ...FLAGS];
  const sources = readSources(entry);
  const digest = createHash("sha256")
    .update(JSON.stringify([options, [...sources]]))
    .digest("hex");
  const heading = `// Built from ${entry} (${digest}).\n`;
  if (existsSync(output) && readFileSync(output, "utf8").startsWith(heading)) continue;
  const binary = await compile(options, sources);
  await writeFileAtomic(
    output,
    `${heading}export const RESERVED_BYTES = ${reservedBytes(binary)};\nexport const BASE64: string = "${binary.toString("base64")}";\n`,
  );
}
