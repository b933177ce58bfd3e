// Checks the engine against reference files: `npm run -s conformance -- FILE...`. A folder stands for its JSON files.
// Without arguments it checks the files that the tests keep. It exits with 1 on any mismatch.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { checkTrace } from "../src/games/cogsguard/testing/trace.js";
import { checkCases } from "../src/games/empire/testing/cases.js";

const KEPT = ["src/games/cogsguard/fixtures/traces", "src/games/empire/fixtures/cases.json"];

function filesAt(path: string): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path];
  return readdirSync(path)
    .filter((name) => name.endsWith(".json"))
    .map((name) => join(path, name));
}

function check(file: string): string {
  const reference = JSON.parse(new TextDecoder().decode(readFileSync(file)));
  if (Array.isArray(reference?.expect)) return `${checkTrace(reference)} states`;
  if (Array.isArray(reference?.cases)) return `${checkCases(reference.cases)} cases`;
  throw new Error("this is neither a CogsGuard trace nor a file of Empire cases");
}

// npm runs scripts in the package's folder, but the paths were typed somewhere else.
const given = process.argv.slice(2).map((path) => resolve(process.env.INIT_CWD ?? ".", path));
const files = (given.length > 0 ? given : KEPT).flatMap(filesAt);
let failed = 0;
for (const file of files) {
  try {
    console.log(`ok    ${file}: ${check(file)}`);
  } catch (error) {
    console.log(`FAIL  ${file}: ${error instanceof Error ? error.message : error}`);
    failed++;
  }
}
console.log(`${files.length - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 || files.length === 0 ? 1 : 0;
