import { execFile, execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { scratch } from "../node/testing/scratch.js";
import { runEpisode } from "../runtime/episode.js";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const FOLDER = "Zoë's cartes d'été";
const files = scratch();
mkdirSync(files.path(FOLDER));

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const asSaved = (text) => `\uFEFF# my own notes\n\n${text.toUpperCase()}\n\n`.replaceAll("\n", " \t\r\n");

it.each([
  ["cogsguard", { rules: "classic", maxSteps: 30 }, "../games/cogsguard/fixtures/maps/map-00.txt"],
  ["empire", { difficulty: "hard", maxSteps: 30 }, "../games/empire/fixtures/small-map.txt"],
])("%s plays a config and a map as people save them, and as they name them", async (game, config, mapPath) => {
  const map = read(mapPath);
  const yaml = Object.entries(config).map(([key, value]) => `${key}: ${value}`);
  const options = [
    ...["--config", files.write(`${FOLDER}/mes réglages.YAML`, asSaved(yaml.join("\n")))],
    ...["--map", files.write(`${FOLDER}/地图 1.TXT`, asSaved(map))],
  ];
  const printed = execFileSync(process.execPath, [MAIN, "run", game, "--policy", "Random", "--json", ...options]);
  expect(JSON.parse(printed)).toEqual(await runEpisode({ game, config: { ...config, map }, policy: "random" }));
});

it("reads a trained policy from a named pipe", async () => {
  const pipe = files.path("piped.json");
  execFileSync("mkfifo", [pipe]);
  const words = [MAIN, "run", "empire", "--policy", pipe, "--set", "maxSteps=5", "--json"];
  const run = promisify(execFile)(process.execPath, words);
  await writeFile(pipe, read("fixtures/run-v1-neat/best.json"));
  expect(JSON.parse((await run).stdout).steps).toBe(5);
});
