import { execFileSync } from "node:child_process";

const ENTRY = new URL("../../../dist/index.js", import.meta.url).href;

/** Runs a script in a new process, with the built package as `marchland` and `input`, and parses what it prints. */
export function inNewProcess(script: string, input: unknown): unknown {
  const preamble = `import * as marchland from "${ENTRY}"; import { readFileSync } from "node:fs"; const input = JSON.parse(readFileSync(0));`;
  const flags = ["--expose-gc", "--min-semi-space-size=32", "--input-type=module"];
  return JSON.parse(
    execFileSync(process.execPath, [...flags, "--eval", preamble + script], {
      input: JSON.stringify(input),
    }).toString(),
  );
}
