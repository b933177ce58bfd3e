// Follows the tutorials' commands in a project that has installed the package.
import { mkdirSync, writeFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, inject, it } from "vitest";
import { startStandIn } from "../../src/node/llm/testing/stand-in.js";
import { scratch } from "../../src/node/testing/scratch.js";
import { follow } from "./follow.js";
import { install, shell } from "./projects.js";
import { pythonFilesOf, scriptsOf, stepsOf, TUTORIALS } from "./readme.js";

/** Followed by docs_test.py and cogsguard_study_test.py. */
const IN_PYTHON = ["python.md", "study.md"];

const files = scratch();
// A tutorial's virtual environment stays active in its reader's terminal, but here each command has a shell of its own.
const project = { cwd: files.folder, tools: [files.path(".venv/bin")] };

/** It takes the place of the commands that start a model's server or say where it is. */
const standIn = await startStandIn();
const SETS_UP_MODEL = /^(llama-server|export (OPENAI_|MODEL=))/;
const SETTINGS = `unset MARCHLAND_PYTHON OPENAI_API_KEY; export OPENAI_BASE_URL=${standIn.url} MODEL=stand-in`;

/** These print nothing of ours. */
const PREPARES = /pip install|^(mkdir|echo|cp) /;
/** A league would draw its own, and then print other ratings than its tutorial shows. */
const SEASON = { folder: "class/private/season-1", secret: "the secret of the tutorial" };

afterAll(standIn.close);
beforeAll(() => {
  mkdirSync(files.path(SEASON.folder), { recursive: true });
  files.write(`${SEASON.folder}/secret.txt`, SEASON.secret);
});
beforeAll(() => install(`npm install "${inject("tarball")}"`, project));

describe.each(Object.entries(TUTORIALS).filter(([name]) => !IN_PYTHON.includes(name)))("%s", (_, page) => {
  const steps = stepsOf(page).filter(({ command }) => !SETS_UP_MODEL.test(command));
  const scripts = [...scriptsOf(page), ...pythonFilesOf(page)];

  beforeAll(() => {
    for (const { name, code } of scripts) writeFileSync(files.path(name), code);
  });

  it("shows no script or output that these checks would miss", () => {
    for (const { name } of scripts) expect(steps.map(({ command }) => command).join("\n")).toContain(name);
    expect(steps.filter(({ shown }) => shown)).toHaveLength(page.split("```text").length - 1);
  });

  it.each(steps)("runs $command", async ({ command, shown }) => {
    const typed = `${SETTINGS}; ${command}`;
    const callsBefore = standIn.requests.length;
    if (PREPARES.test(command)) await shell(typed, project);
    else if (shown === undefined) await follow(typed, project);
    else expect(await shell(typed, project)).toContain(shown);
    expect(standIn.requests.length > callsBefore).toBe(command.includes("llm?"));
  });
});
