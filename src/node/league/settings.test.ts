import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { findGame } from "../../games/registry.js";
import { DEFAULT_LIMITS } from "../sandbox/options.js";
import { scratch } from "../testing/scratch.js";
import { readSettings } from "./settings.js";

const empire = findGame("empire");
const files = scratch();

function folderWith(texts) {
  const folder = mkdtempSync(files.path("league-"));
  for (const [name, text] of Object.entries(texts)) writeFileSync(join(folder, name), text);
  return folder;
}

describe("a league's settings", () => {
  it("allow nothing special without a file", () => {
    const defaults = { title: "Empire league", config: {}, limits: DEFAULT_LIMITS, allowState: false };
    expect(readSettings(empire, undefined)).toMatchObject(defaults);
    expect(readSettings(empire, folderWith({}))).toMatchObject(defaults);
  });

  it.each(["league.json", "League.JSON", "league.json.txt", "league.yaml"])("are read as people save %s", (name) => {
    const lines = ['\ufeff{ "Title": " Week 1 ", "preset": "Large", "config": { "max_steps": "50" },', ""];
    const text = [
      ...lines,
      '"allow_state": "yes", "limits": { "StepSeconds": 0.5 }, "readable": "venv", "AllowModels": false, } ',
    ];
    const folder = folderWith({ [name]: text.join("\r\n") });
    expect(readSettings(empire, folder)).toMatchObject({
      title: "Week 1",
      config: { size: "large", maxSteps: 50 },
      limits: { ...DEFAULT_LIMITS, stepSeconds: 0.5 },
      allowState: true,
      readable: [join(folder, "venv")],
    });
  });

  it.each([
    ['{"gmaes": 3}', /league\.json: Unknown settings key "gmaes"\. Did you mean "games"/],
    ['{"stepSeconds": 3}', /Did you mean "limits\.stepSeconds"/],
    ['{"maxSteps": 3}', /"maxSteps" is a key of the game\. Write it inside "config"/],
    ['{"games": 0}', /"games" must be a whole number from 1 to/],
    ['{"limits": {"memoryMegabytes": "1 GB"}}', /"limits\.memoryMegabytes" must be a whole number/],
    ['{"preset": "hueg"}', /Unknown preset "hueg"/],
    ['{"config": {"maxStep": 3}}', /league\.json: Unknown config key "maxStep"/],
    ['{"config": "mine.yaml"}', /The config must be a group of keys/],
    ['{"title": " "}', /"title" must have 1 to/],
    ['{"readable": [""]}', /"readable\[0\]" must be a path/],
    ['{"allowModels": true}', /"allowModels" must be a group of keys \(models, maxCalls, maxTokens\)/],
    ['{"games": 3', /league\.json: line 1/],
  ])("refuse %s", (text, message) => {
    expect(() => readSettings(empire, folderWith({ "league.json": text }))).toThrow(message);
  });

  it("are refused if two files hold them", () => {
    const folder = folderWith({ "league.json": "", "league.yaml": "" });
    expect(() => readSettings(empire, folder)).toThrow(/league\.json and league\.yaml\. Keep one/);
  });
});
