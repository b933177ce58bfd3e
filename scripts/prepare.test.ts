import { spawnSync } from "node:child_process";
import { chmodSync, mkdirSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { expect, it } from "vitest";
import { scratch } from "../src/node/testing/scratch.js";

const files = scratch();
// In place of npm, a build that says how it was called, and fails.
chmodSync(files.write("npm", '#!/bin/sh\necho "$@"\nexit 3\n'), 0o755);
mkdirSync(files.path("fresh"));
mkdirSync(files.path("built/dist/web"), { recursive: true });
files.write("built/dist/web/index.html", "");

it.each([
  { command: "exec", clone: "built", stdout: "", status: 0 },
  { command: "exec", clone: "fresh", stdout: "run -s build\n", status: 3 },
  { command: "pack", clone: "built", stdout: "run -s build\n", status: 3 },
])("builds unless npx finds a build: npm $command in a $clone clone", ({ command, clone, stdout, status }) => {
  const env = { PATH: files.folder + delimiter + process.env.PATH, npm_command: command };
  const options = { cwd: files.path(clone), env, encoding: "utf8" } as const;
  expect(spawnSync(process.execPath, [resolve("scripts/prepare.cjs")], options)).toMatchObject({ stdout, status });
});
