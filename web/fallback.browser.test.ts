// What the page says where it cannot start. Each case takes something away from real Chromium, or from the page.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { beforeAll, expect, it } from "vitest";
import { scratch } from "../src/node/testing/scratch.js";
import { toBase91 } from "./base91.js";
import { OLDEST_BROWSERS } from "./requirements.js";
import { describeInBrowser } from "./testing/browser.js";
import { commandsIn } from "./testing/commands.js";
import { finalHash, hashAt, save, shows } from "./testing/game-page.js";

const files = scratch();
const { json, fileAddress } = commandsIn(files.folder);

const withoutCss = (word: string): string =>
  `const { supports } = CSS; CSS.supports = (...parts) => !parts.join().includes("${word}") && supports(...parts)`;

/** What the message must name, and a script that takes it away. */
const REMOVALS = {
  "WebAssembly, WebAssembly SIMD": "delete self.WebAssembly",
  // The byte is the type v128, which an engine without SIMD takes for no type at all.
  "WebAssembly SIMD": `WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct: (Module, [bytes]) => new Module(bytes.map((byte) => (byte === 0x7b ? 0 : byte))) })`,
  "web workers": "delete self.Worker",
  DecompressionStream: "delete self.DecompressionStream",
  OffscreenCanvas: "delete self.OffscreenCanvas",
  "the canvas's roundRect()": "delete CanvasRenderingContext2D.prototype.roundRect",
  "the dialog element": "delete self.HTMLDialogElement",
  "JavaScript's array methods of 2023": "delete Array.prototype.toSorted",
  "CSS :has()": withoutCss(":has"),
  "CSS color-mix()": withoutCss("color-mix"),
  "CSS container queries": withoutCss("container"),
  "the CSS unit dvh": withoutCss("dvh"),
};

const FORBID_STORAGE = `for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
  Object.defineProperty(self, name, { get() { throw new DOMException("Access is denied.", "SecurityError"); } });
}`;

const withCode = (page: string, code: string): string =>
  page.replace(/(?<=id="code">)[^<]+/, () => toBase91(gzipSync(code)));

const messageOn = (page: Page): Promise<string> => page.getByRole("alert").innerText();

describeInBrowser("a page that cannot start", (open) => {
  let exported: string;
  let hash: string;

  beforeAll(() => {
    ({ hash } = json("run empire --set maxSteps=30 --replay game.html"));
    exported = readFileSync(files.path("game.html"), "utf8");
  });

  /** The page's errors are expected, so it gets a tab of its own, which the group does not watch. */
  async function openChanged(text: string): Promise<Page> {
    files.write("changed.html", text);
    const page = await (await open("about:blank")).context().newPage();
    await page.goto(fileAddress("changed.html"));
    return page;
  }

  it("names each feature that the browser lacks, in the app and in an exported page", async () => {
    const page = await open();
    const addresses = [page.url(), fileAddress("game.html")];
    for (const [at, [feature, removal]] of Object.entries(REMOVALS).entries()) {
      const script = await page.addInitScript(removal);
      await page.goto(addresses[at % 2]);
      expect(await messageOn(page)).toContain(`This browser lacks ${feature}.\n\nUpdate the browser`);
      await script.dispose();
      await page.goto("about:blank");
    }
  });

  it("says that JavaScript is off", async () => {
    expect(await (await open("", { javaScriptEnabled: false })).locator("body").innerText()).toMatch(
      /^Marchland cannot start\s+JavaScript is turned off here.\s+Turn it on[^\n]*$/,
    );
  });

  it.each([
    ["the loader's syntax", (page: string) => page.replace("<script>", "<script>@@"), "JavaScript syntax"],
    ["the app's syntax", (page: string) => withCode(page, "@@"), "JavaScript syntax"],
    ["a crash", (page: string) => withCode(page, "[].flatten()"), "flatten is not a function"],
    ["a policy against WebAssembly", (page: string) => page.replace(" 'wasm-unsafe-eval'", ""), "lacks WebAssembly"],
    ["a policy against its script", (page: string) => page.replace("eval' blob:", "eval'"), "blocks the page's script"],
    ["a cut in its script", (page: string) => page.slice(0, -10_000), "damaged or cut short"],
    ["a cut in its replay", (page: string) => page.slice(0, page.indexOf('id="replay">') + 50), "damaged or cut short"],
  ])("tells of %s", async (_, change, message) => {
    expect(await messageOn(await openChanged(change(exported)))).toContain(message);
  });

  it("plays and saves files where storage is forbidden", async () => {
    const page = await open();
    await page.addInitScript(FORBID_STORAGE);
    await page.goto(`${page.url()}?again#game=cogsguard&players=person,noop&start=1`);
    await hashAt(page, 0);
    await page.keyboard.press("x");
    await hashAt(page, 1);
    await shows(page, "This game is not being saved");
    expect((await save(page)).steps).toBe(1);
  });

  it("plays where the context is not secure", async () => {
    const page = await open("about:blank");
    // The request is answered here, and never leaves the browser.
    await page.route("**", (route) => route.fulfill({ contentType: "text/html", body: exported }));
    await page.goto("http://marchland.test/");
    expect(await page.evaluate("isSecureContext")).toBe(false);
    expect(await finalHash(page, 30)).toBe(hash);
  });
});

it("the manual names the oldest browsers", () => {
  const manual = readFileSync(new URL("../docs/reference/reliability.md", import.meta.url), "utf8");
  for (const [name, version] of Object.entries(OLDEST_BROWSERS)) {
    expect(manual).toMatch(new RegExp(`^\\| ${name}[^|]*\\| ${version} \\|`, "m"));
  }
});
