// Runs a benchmark bundled as the product is, since the source is several times slower: `tsx scripts/run-bundled.ts FILE`.
import { spawnSync } from "node:child_process";
import { build } from "rolldown";
import "./build-wasm.js";

const [source, ...words] = process.argv.slice(2);
const file = source.replace(/\.ts$/, ".generated.js");
await build({ input: source, platform: "node", output: { file, codeSplitting: false } });
process.exitCode = spawnSync(process.execPath, [file, ...words], { stdio: "inherit" }).status ?? 1;
