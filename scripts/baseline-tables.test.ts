import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { cogsguard } from "../src/games/cogsguard/index.js";
import { empire } from "../src/games/empire/index.js";
import { findSuite } from "../src/games/suites.js";
import { SUITES_PAGE, withTables } from "./baseline-tables.js";

it.each([cogsguard, empire])("the docs show the stored baselines of $title", async (game) => {
  const page = readFileSync(SUITES_PAGE, "utf8");
  expect(page).toBe(withTables(page, game, await findSuite(game, "all").baselines.load()));
});
