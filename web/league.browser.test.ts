import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { expect, it, onTestFinished } from "vitest";
import { scratch } from "../src/node/testing/scratch.js";
import { describeInBrowser } from "./testing/browser.js";
import { HOSTILE_NAMES, madeUpSite } from "./testing/league-site.js";
import { overflowing, phone } from "./testing/phone.js";

const SUB_PATH = "/courses/my%20league/";

const files = scratch();
const inFolder = (name: string): string => pathToFileURL(files.path(`${name}/index.html`)).href;
const episodes = {
  empire: await madeUpSite(files.path("empire"), "empire"),
  cogsguard: await madeUpSite(files.path("cogsguard"), "cogsguard"),
};

/** A plain static host, which knows nothing above its sub-path. */
async function onHost(name: string): Promise<string> {
  const server = createServer(async ({ url = "" }, response) => {
    const path = files.path(url.replace(SUB_PATH, `${name}/`));
    const body = url.startsWith(SUB_PATH) ? await readFile(path).catch(() => undefined) : undefined;
    response.writeHead(body ? 200 : 404, { "content-type": url.endsWith(".js") ? "text/javascript" : "text/html" });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}index.html`;
}

function linksOn(page: Page): Promise<string[]> {
  return page.locator("a").evaluateAll((links) => links.map((link) => link.href.split("#")[0]));
}

describeInBrowser("a league's site", (open) => {
  it.each([
    ["empire", "a folder", inFolder],
    ["cogsguard", "a host's sub-path", onHost],
  ] as const)("of %s plays a replay to its hash, from %s", async (game, _, addressOf) => {
    const page = await open(await addressOf(game));
    await page.locator(".ranking a").first().click();
    await page.getByRole("link", { name: "Watch its check" }).click();
    const viewer = page.frameLocator("#viewer");
    const { steps, hash } = episodes[game];
    await viewer.locator(`#game[data-length="${steps}"]`).waitFor();
    await viewer.getByRole("button", { name: "Last tick" }).click();
    expect(await viewer.locator(`#game[data-tick="${steps}"][data-hash]`).getAttribute("data-hash")).toBe(hash);
    expect(await viewer.locator(".top-bar h1").textContent()).toContain(HOSTILE_NAMES[0]);
    await page.getByRole("link", { name: "Standings" }).click();
    expect(await page.title()).toBe(HOSTILE_NAMES[1]);
  });

  it("has no broken link, keeps names as text, and fits a phone", async () => {
    const front = await onHost("cogsguard");
    const page = await open(front, phone(320, 667));
    const shown = HOSTILE_NAMES.map((name) => name.replace("\u202e", "?"));
    expect(await page.locator("#standings a").allTextContents()).toEqual(shown);
    const found = new Set([front]);
    for (const address of found) {
      // Starting each replay's player would take too long.
      if (address.includes("/replays/")) {
        expect((await fetch(address)).status).toBe(200);
        continue;
      }
      expect((await page.goto(address))?.status()).toBe(200);
      expect(await page.locator("img, script, [onmouseover], .said *").count()).toBe(0);
      expect(await overflowing(page, "html, .card")).toEqual([]);
      for (const link of await linksOn(page)) found.add(link);
    }
    expect(found.size).toBeGreaterThan(2 * HOSTILE_NAMES.length);
  });
});
