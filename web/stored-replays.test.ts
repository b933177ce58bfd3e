import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { describeInBrowser } from "./testing/browser.js";
import { drop, finalHash, shows } from "./testing/game-page.js";

describeInBrowser("stored replays", (open) => {
  it.each(["replay-v1.json", "replay-v1-empire.json"])("%s ends on the hash that it recorded", async (name) => {
    const text = readFileSync(new URL(`../src/runtime/fixtures/${name}`, import.meta.url), "utf8");
    const { step, hash } = JSON.parse(text).hashes.at(-1);
    const page = await open();
    await shows(page, "Watch");
    await drop(page, name, text);
    expect(await finalHash(page, step)).toBe(hash);
  });
});
