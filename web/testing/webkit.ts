// WebKitGTK, which has Safari's engine. It has no headless mode, so it runs on an X display that nobody sees.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { Builder, By, until, type WebDriver } from "selenium-webdriver";
import type * as Remote from "selenium-webdriver/remote.js";
import { type DrivenBrowser, type Driver, WAIT_MILLISECONDS } from "./driver.js";
import { findProgram } from "./programs.js";

// Its types and its code lie at different paths, which only `require` reconciles.
const { DriverService }: typeof Remote = createRequire(import.meta.url)("selenium-webdriver/remote");

const IS_INSTALLED = ["WebKitWebDriver", "Xvfb"].every((name) => findProgram(name) !== undefined);

const NO_WEBKIT =
  'WebKitWebDriver or Xvfb was not found. Install them (on Debian: "apt-get install webkit2gtk-driver xvfb").';

const POLL_MILLISECONDS = 20;

/** It takes a free display, and prints its number. */
const XVFB_OPTIONS = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"];

/** The browser has no updates or telemetry of its own to turn off. */
const CAPABILITIES = {
  browserName: "MiniBrowser",
  proxy: { proxyType: "direct" },
  "webkitgtk:browserOptions": {
    args: ["--automation", "--enable-dns-prefetching=false"],
  },
};

/** WebDriver cannot read this browser's console. An error before this has run leaves no app, which a test notices. */
const RECORD_ERRORS = `
  self.recordedErrors = [];
  console.error = (...parts) => recordedErrors.push(parts.join(" "));
  addEventListener("error", ({ message }) => console.error(message));
  addEventListener("unhandledrejection", ({ reason }) => console.error(reason));`;

/** Keeps the browser from the user's own desktop and files. */
function environmentOf(display: string, home: string): Record<string, string> {
  return {
    PATH: process.env.PATH ?? "",
    LANG: "C.UTF-8",
    HOME: home,
    DISPLAY: display,
    DBUS_SESSION_BUS_ADDRESS: "disabled:",
    DBUS_SYSTEM_BUS_ADDRESS: "disabled:",
    GSETTINGS_BACKEND: "memory",
    NO_AT_BRIDGE: "1",
    // Without a GPU, this paints several times faster.
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  };
}

function driverOf(browser: WebDriver): Omit<Driver, "close"> {
  const find = (selector: string) =>
    browser.wait(until.elementLocated(By.css(selector)), WAIT_MILLISECONDS, undefined, POLL_MILLISECONDS);
  return {
    async open(address) {
      await browser.get("about:blank");
      await browser.get(address);
      await browser.executeScript(RECORD_ERRORS);
    },
    errors: () => browser.executeScript("return self.recordedErrors"),
    click: (selector) => find(selector).click(),
    type: (selector, keys) => find(selector).sendKeys(keys),
    attribute: (selector, name) => find(selector).getAttribute(name),
    evaluate: (expression) => browser.executeScript(`return ${expression}`),
    async resize(width, height) {
      const bars = await browser.executeScript<number>("return outerHeight - innerHeight");
      await browser
        .manage()
        .window()
        .setRect({ width, height: height + bars });
    },
    screenshot: async () => Buffer.from(await browser.takeScreenshot(), "base64"),
  };
}

/** With no folder for downloads set up, the browser saves them in its home. */
async function launch(home: string): Promise<Driver> {
  if (!IS_INSTALLED) throw new Error(NO_WEBKIT);
  const screen = spawn("Xvfb", XVFB_OPTIONS, { stdio: ["ignore", "pipe", "ignore"] });
  let service: Remote.DriverService | undefined;
  const stop = async (): Promise<void> => {
    await service?.kill();
    if (screen.kill()) await once(screen, "exit");
  };
  try {
    const [display] = await once(screen.stdout, "data", { signal: AbortSignal.timeout(WAIT_MILLISECONDS) });
    const env = environmentOf(`:${Number(display)}`, home);
    service = new DriverService.Builder("WebKitWebDriver").setHostname("127.0.0.1").setEnvironment(env).build();
    // Given a server, Selenium looks for no driver or browser of its own.
    const builder = new Builder().disableEnvironmentOverrides().usingServer(await service.start());
    const browser = await builder.withCapabilities(CAPABILITIES).build();
    return { ...driverOf(browser), close: () => browser.quit().finally(stop) };
  } catch (error) {
    await stop();
    throw error;
  }
}

export const WEBKIT: DrivenBrowser = { name: "WebKit", missing: IS_INSTALLED ? undefined : NO_WEBKIT, launch };
