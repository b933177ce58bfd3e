// Installs the package outside the checkout, as users would, and follows the README there.
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { build, createServer, preview } from "vite";
import { beforeAll, describe, expect, inject, it } from "vitest";
import { scratch } from "../../src/node/testing/scratch.js";
import { launchChromium } from "../../web/testing/chromium.js";
import { follow } from "./follow.js";
import { bytesUnder, install, ROOT, shell, type Terminal } from "./projects.js";
import { commandsOf, EXAMPLES, installCommandOf, LIBRARY_PAGE, README, scriptsOf } from "./readme.js";
import { toolsWithNpm } from "./versions.js";

const MOST_BYTES = 15_000_000;
const TOOLS = join(ROOT, "node_modules/.bin");
const COMMANDS = commandsOf(README).filter((command) => command.startsWith("npx marchland "));

const files = scratch();
const tarball = inject("tarball");
const projects = { tarball: { cwd: files.path("from tarball") }, "git URL": { cwd: files.path("from git") } };
const installs = {
  tarball: installCommandOf(README, `PATH/${basename(tarball)}`, tarball),
  "git URL": installCommandOf(LIBRARY_PAGE, "git+URL", `git+${pathToFileURL(inject("repository"))}`),
};

beforeAll(async () => {
  await Promise.all([install(installs.tarball, projects.tarball), install(installs["git URL"], projects["git URL"])]);
});

it("passes publint", () => shell(`"${TOOLS}/publint" run "${tarball}" --strict`, projects.tarball));

it("finds commands and examples in the README", () => {
  expect(COMMANDS).toHaveLength(README.match(/^npx marchland /gm)?.length ?? -1);
  expect(scriptsOf(README)).toHaveLength(README.match(/^import .* from "marchland";$/gm)?.length ?? -1);
});

describe.each(Object.entries(projects))("installed from a %s", (origin, project) => {
  it("is under 15 MB with its dependencies", () => {
    const bytes = bytesUnder(join(project.cwd, "node_modules"));
    console.log(`From a ${origin}: ${(bytes / 1e6).toFixed(1)} MB`);
    expect(bytes).toBeLessThan(MOST_BYTES);
  });

  it.each([...scriptsOf(README), scriptsOf(LIBRARY_PAGE)[0]])("runs example %#", async ({ name, code }) => {
    writeFileSync(join(project.cwd, name), code);
    expect(await shell(`node ${name}`, project)).toMatch(/\d/);
  });

  it.each(COMMANDS)("runs %s", (command) => follow(command, project));
});

describe.each([10, 11, 12])("with npm %i", (npm) => {
  it.each(Object.entries(installs))("installs from a %s", async (origin, command) => {
    const project: Terminal = { cwd: files.path(`npm ${npm} ${origin}`), tools: await toolsWithNpm(npm) };
    await install(command, project);
    expect(await shell("npm --version", project)).toMatch(new RegExp(`^${npm}\\.`));
    await follow("npx marchland describe", project);
  });
});

it("installs a git URL again from the lock file, with npm 12 and the manual's setting", async () => {
  const project: Terminal = { cwd: files.path("npm 12 git URL"), tools: await toolsWithNpm(12) };
  writeFileSync(join(project.cwd, ".npmrc"), LIBRARY_PAGE.match(/`(allow-git=\w+)`/)?.[1] ?? "");
  await shell("npm ci", project);
  await follow("npx marchland describe", project);
});

describe("in a project of its user's", () => {
  const project = projects.tarball.cwd;
  const write = (name: string, text: string): void => writeFileSync(join(project, name), text);

  beforeAll(() => {
    write("index.html", '<link rel="icon" href="data:,"><script type="module" src="./page.ts"></script>');
    write("page.ts", readFileSync(new URL("page.ts", import.meta.url), "utf8"));
    write("hill.ts", readFileSync(join(ROOT, "examples/games/hill.ts"), "utf8"));
    for (const { name, code } of EXAMPLES) write(name.replace(/\.js$/, ".ts"), code);
  });

  it.each([
    ["nodenext", "nodenext"],
    ["esnext", "bundler"],
  ])("type-checks, declarations included, as %s with %s resolution", async (module, moduleResolution) => {
    const compilerOptions = { module, moduleResolution, target: "es2023", strict: true, noEmit: true, types: [] };
    write("tsconfig.json", JSON.stringify({ compilerOptions, include: ["*.ts"] }));
    await shell(`"${TOOLS}/tsc"`, projects.tarball);
  });

  it.each(["development", "production"])("plays as Node does in a Vite page, in %s", async (mode) => {
    const config = { root: project, logLevel: "warn", configFile: false } as const;
    if (mode === "production") await build({ ...config, build: { chunkSizeWarningLimit: Infinity } });
    const server = mode === "production" ? await preview(config) : await (await createServer(config)).listen();
    const browser = await launchChromium();
    try {
      const page = await browser.newPage();
      page.on("pageerror", (error) => console.error(error));
      await page.goto(server.resolvedUrls?.local[0] ?? "");
      for (const game of ["cogsguard", "empire"]) {
        const { hash } = JSON.parse(
          await shell(`npx marchland run ${game} --policy random --seed 7 --json`, projects.tarball),
        );
        expect(await page.locator(`#${game}`).textContent()).toBe(hash);
      }
    } finally {
      await browser.close();
      await server.close();
    }
  });

  it("plays a game of its own", async () => {
    expect(await shell("MARCHLAND_GAMES=hill.ts npx marchland run hill", projects.tarball)).toMatch(/^Hill, seed 0/);
  });
});
