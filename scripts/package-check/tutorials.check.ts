// Follows the tutorials' commands in a project that has installed the package.
import { writeFileSync } from "node:fs";
import { beforeAll, describe, expect, inject, it } from "vitest";
import { scratch } from "../../src/node/testing/scratch.js";
import { follow } from "./follow.js";
import { install, shell } from "./projects.js";
import { commandsOf, outputOf, pythonFilesOf, scriptsOf, TUTORIALS } from "./readme.js";

/** Followed by docs_test.py and cogsguard_study_test.py. */
const IN_PYTHON = ["python.md", "study.md"];

const files = scratch();
// A tutorial's virtual environment stays active in its reader's terminal, but here each command has a shell of its own.
const project = { cwd: files.folder, tools: [files.path(".venv/bin")] };

beforeAll(() => install(`npm install "${inject("tarball")}"`, project));

describe.each(Object.entries(TUTORIALS).filter(([name]) => !IN_PYTHON.includes(name)))("%s", (_, page) => {
  const commands = commandsOf(page);
  const scripts = [...scriptsOf(page), ...pythonFilesOf(page)];

  beforeAll(() => {
    for (const { name, code } of scripts) writeFileSync(files.path(name), code);
  });

  it("shows no script or output that these checks would miss", () => {
    for (const { name } of scripts) expect(commands.join("\n")).toContain(name);
    expect(commands.filter((command) => outputOf(page, command))).toHaveLength(page.split("```text").length - 1);
  });

  it.each(commands)("runs %s", async (command) => {
    const shown = outputOf(page, command);
    const typed = `unset MARCHLAND_PYTHON; ${command}`;
    if (command.includes("pip install")) await shell(typed, project);
    else if (shown === undefined) await follow(typed, project);
    else expect(await shell(typed, project)).toContain(shown);
  });
});
