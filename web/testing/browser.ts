import { readFileSync } from "node:fs";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, describe, expect } from "vitest";
import { appPage } from "../../src/node/server/app-page.js";
import { type PageServer, servePage } from "../../src/node/server/server.js";
import { GAMES_PATH } from "../../src/runtime/live.js";
import { CHROMIUM, launchChromium, NO_CHROMIUM } from "./chromium.js";
import { WAIT_MILLISECONDS } from "./driver.js";

/** Without motion, the board is drawn once a tick and the camera jumps to what it follows. */
const SCREEN: BrowserContextOptions = { viewport: { width: 1280, height: 800 }, reducedMotion: "reduce" };

/** The one script that a league's site loads. */
const LEAGUE_PLAYER = /^(file:\/\/|http:\/\/127\.0\.0\.1:\d+)\/.*player-\w+\.js$/;

/** Opens a page with its own storage: `#game=...` of the served app, or any whole address. */
type Open = (address?: string, options?: BrowserContextOptions) => Promise<Page>;

/** A group that is skipped with a message if its browser is missing. In CI it runs all the same, and fails. */
export function describeUnlessMissing(name: string, missing: string | undefined, define: () => void): void {
  const isSkipped = missing !== undefined && !process.env.CI;
  if (isSkipped) process.stderr.write(`Skipped the browser tests of ${name}. ${missing}\n`);
  describe.skipIf(isSkipped)(name, define);
}

/**
 * A group of tests in real Chromium, of the built app or of the page that MARCHLAND_PAGE names. Any console error, and
 * any request for more than the page and its own server's games, fails a test. Without Chromium the group is skipped,
 * except in CI.
 */
export function describeInBrowser(name: string, define: (open: Open) => void): void {
  describeUnlessMissing(name, CHROMIUM === undefined ? NO_CHROMIUM : undefined, () => {
    let browser: Browser | undefined;
    let server: PageServer | undefined;
    const faults: string[] = [];

    beforeAll(async () => {
      const path = process.env.MARCHLAND_PAGE;
      server = await servePage(path === undefined ? appPage() : readFileSync(path, "utf8"), 0);
      browser = await launchChromium();
    }, 2 * WAIT_MILLISECONDS);

    afterEach(async () => {
      for (const context of browser?.contexts() ?? []) await context.close();
      expect(faults.splice(0)).toEqual([]);
    }, WAIT_MILLISECONDS);

    afterAll(async () => {
      server?.close();
      await browser?.close();
    }, WAIT_MILLISECONDS);

    define(async (address = "", options = {}) => {
      if (browser === undefined || server === undefined) throw new Error("Open pages inside a test.");
      const page = await (await browser.newContext({ ...SCREEN, ...options })).newPage();
      page.setDefaultTimeout(WAIT_MILLISECONDS);
      page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
      const { href, origin } = new URL(address, server.address);
      // The page itself reports a server that is gone.
      const isOfGame = (url: string): boolean => url.startsWith(origin + GAMES_PATH);
      page.on("console", (message) => {
        if (message.type() === "error" && !isOfGame(message.location().url)) faults.push(message.text());
      });
      page.on("request", (request) => {
        const url = request.url();
        const isOwn = /^(blob|data):/.test(url) || isOfGame(url) || LEAGUE_PLAYER.test(url);
        if (!request.isNavigationRequest() && !isOwn) faults.push(`fetched ${url}`);
      });
      await page.goto(href);
      return page;
    });
  });
}
