import puppeteer from "puppeteer-core";
import { type DrivenBrowser, type Driver, WAIT_MILLISECONDS } from "./driver.js";
import { findProgram } from "./programs.js";

const PROGRAM = process.env.MARCHLAND_FIREFOX ?? findProgram("firefox-esr", "firefox");

const NO_FIREFOX =
  'Firefox was not found. Install it (on Debian: "apt-get install firefox-esr"), or set MARCHLAND_FIREFOX to its path.';

/** Puppeteer has turned off updates, telemetry, safe browsing and the checks for a connection. This is the rest. */
const NO_BACKGROUND_NETWORKING = {
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "network.captive-portal-service.enabled": false,
  "network.dns.disablePrefetch": true,
  "network.prefetch-next": false,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "browser.region.network.url": "",
  "browser.safebrowsing.update.enabled": false,
  "browser.topsites.contile.enabled": false,
  "dom.push.connection.enabled": false,
  "extensions.systemAddon.update.enabled": false,
};

const CHOSEN_FOLDER = 2;
const FINE_AND_HOVERING = 6;

async function launch(folder: string): Promise<Driver> {
  if (PROGRAM === undefined) throw new Error(NO_FIREFOX);
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: PROGRAM,
    extraPrefsFirefox: {
      ...NO_BACKGROUND_NETWORKING,
      "browser.download.dir": folder,
      "browser.download.folderList": CHOSEN_FOLDER,
      "browser.download.alwaysOpenPanel": false,
      // Without a window it finds no mouse, and the page would lay itself out for touch.
      "ui.primaryPointerCapabilities": FINE_AND_HOVERING,
      "ui.allPointerCapabilities": FINE_AND_HOVERING,
      // Puppeteer would let one file read another, which users' browsers do not.
      "security.fileuri.strict_origin_policy": true,
    },
    // Without the variable, a released Firefox keeps to Mozilla's server of remote settings.
    env: { ...process.env, HOME: folder, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
  });
  const [page] = await browser.pages();
  page.setDefaultTimeout(WAIT_MILLISECONDS);
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(String(error)));
  page.on("console", (message) => {
    if (message.type() === "error") errors.push(message.text());
  });
  const find = (selector: string) => page.locator(selector).waitHandle();
  return {
    async open(address) {
      await page.goto("about:blank");
      errors.length = 0;
      await page.goto(address);
    },
    click: (selector) => page.locator(selector).click(),
    type: async (selector, keys) => (await find(selector)).type(keys),
    attribute: async (selector, name) => (await find(selector)).evaluate((found, key) => found.getAttribute(key), name),
    evaluate: (expression) => page.evaluate(expression),
    resize: (width, height) => page.setViewport({ width, height }),
    screenshot: () => page.screenshot(),
    errors: async () => [...errors],
    close: () => browser.close(),
  };
}

export const FIREFOX: DrivenBrowser = {
  name: "Firefox",
  missing: PROGRAM === undefined ? NO_FIREFOX : undefined,
  launch,
};
