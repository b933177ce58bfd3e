// `npm run test:package`: installs the package outside the checkout, as users would, and follows the README there.
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { build, createServer, preview } from "vite";
import { beforeAll, describe, expect, it } from "vitest";
import { scratch } from "../../src/node/testing/scratch.js";
import { launchChromium } from "../../web/testing/chromium.js";
import { bytesUnder, commitCopy, install, pack, ROOT, shell, startShell } from "./projects.js";
import { commandsOf, scriptsOf } from "./readme.js";

const MOST_BYTES = 15_000_000;
const README = readFileSync(join(ROOT, "README.md"), "utf8");
const TOOLS = join(ROOT, "node_modules/.bin");

const files = scratch();
const source = files.path("source");
const projects = { tarball: files.path("from tarball"), "git URL": files.path("from git") };
let tarball: string;

/** The same work, but less of it. */
function shortened(command: string): string {
  if (/ train empire\b/.test(command)) return `${command} --generations 1 --tune validationSeeds=4`;
  if (/ train cogsguard\b/.test(command)) return `${command} --updates 1 --tune validationSeeds=1 --set maxSteps=200`;
  return command.replace(/--seeds \S+/, "--seeds 0..1");
}

/** Fetches the page of a command that serves one until it is stopped. */
async function servedPage(command: string, project: string): Promise<string> {
  const server = startShell(command, project);
  try {
    for await (const line of createInterface(server.stdout)) {
      const address = line.match(/http:\S+/)?.[0];
      if (address !== undefined) return await (await fetch(address)).text();
    }
    throw new Error(`"${command}" ended without an address.`);
  } finally {
    if (server.pid !== undefined && server.exitCode === null) {
      process.kill(-server.pid, "SIGINT");
      await once(server, "close");
    }
  }
}

beforeAll(async () => {
  await commitCopy(source);
  const fromTarball = async (): Promise<void> => {
    tarball = await pack(source);
    await install(tarball, projects.tarball);
  };
  await Promise.all([fromTarball(), install(`git+${pathToFileURL(source)}`, projects["git URL"])]);
});

it("passes publint", () => shell(`"${TOOLS}/publint" run "${tarball}" --strict`, source));

it("finds commands and examples in the README", () => {
  expect(commandsOf(README)).toHaveLength(README.match(/^npx marchland /gm)?.length ?? -1);
  expect(scriptsOf(README)).toHaveLength(README.match(/^import .* from "marchland";$/gm)?.length ?? -1);
});

describe.each(Object.entries(projects))("installed from a %s", (origin, project) => {
  it("is under 15 MB with its dependencies", () => {
    const bytes = bytesUnder(join(project, "node_modules"));
    console.log(`From a ${origin}: ${(bytes / 1e6).toFixed(1)} MB`);
    expect(bytes).toBeLessThan(MOST_BYTES);
  });

  it.each(scriptsOf(README))("runs the README's $name", async ({ name, code }) => {
    writeFileSync(join(project, name), code);
    // A TypeScript example is a policy, which a later command plays.
    if (name.endsWith(".ts")) expect(commandsOf(README).join("\n")).toContain(name);
    else expect(await shell(`node ${name}`, project)).toMatch(/\d/);
  });

  it.each(commandsOf(README))("runs %s", async (command) => {
    if (/ play\b/.test(command)) expect(await servedPage(command, project)).toContain("<title>Marchland</title>");
    else expect(await shell(shortened(command), project)).toMatch(/cogsguard|empire/i);
  });
});

describe("in a project of its user's", () => {
  const project = projects.tarball;
  const write = (name: string, text: string): void => writeFileSync(join(project, name), text);

  beforeAll(() => {
    write("index.html", '<link rel="icon" href="data:,"><script type="module" src="./page.ts"></script>');
    write("page.ts", readFileSync(new URL("page.ts", import.meta.url), "utf8"));
    write("hill.ts", readFileSync(join(ROOT, "examples/games/hill.ts"), "utf8"));
    for (const { name, code } of scriptsOf(README)) write(name.replace(/\.js$/, ".ts"), code);
  });

  it.each([
    ["nodenext", "nodenext"],
    ["esnext", "bundler"],
  ])("type-checks, declarations included, as %s with %s resolution", async (module, moduleResolution) => {
    const compilerOptions = { module, moduleResolution, target: "es2023", strict: true, noEmit: true, types: [] };
    write("tsconfig.json", JSON.stringify({ compilerOptions, include: ["*.ts"] }));
    await shell(`"${TOOLS}/tsc"`, project);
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
        const { hash } = JSON.parse(await shell(`npx marchland run ${game} --policy random --seed 7 --json`, project));
        expect(await page.locator(`#${game}`).textContent()).toBe(hash);
      }
    } finally {
      await browser.close();
      await server.close();
    }
  });

  it("plays a game of its own", async () => {
    expect(await shell("MARCHLAND_GAMES=hill.ts npx marchland run hill", project)).toMatch(/^Hill, seed 0/);
  });
});
