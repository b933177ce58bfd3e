// What tests do on the game screen.
import { readFileSync } from "node:fs";
import type { FrameLocator, Page } from "playwright-core";
import type { Replay } from "../../src/runtime/replay.js";
import { decodeReplay } from "../../src/runtime/replay-bytes.js";

type Viewer = Page | FrameLocator;

export const shows = (page: Page, text: string | RegExp): Promise<void> => page.getByText(text).first().waitFor();

export const press = (page: Page, name: string): Promise<void> =>
  page.getByRole("button", { name, exact: true }).click();

/** Waits until the game stands still at a tick. */
export function hashAt(page: Viewer, tick: number): Promise<string | null> {
  return page.locator(`#game[data-tick="${tick}"][data-hash]`).getAttribute("data-hash");
}

export async function finalHash(page: Viewer, steps: number): Promise<string | null> {
  await page.locator(`#game[data-length="${steps}"]`).waitFor();
  await page.locator("#board").press("End");
  return hashAt(page, steps);
}

export async function save(page: Page): Promise<Replay> {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save")]);
  return decodeReplay(readFileSync(await download.path()));
}

/** Drops files together. Each is a name and a text. */
export function dropAll(page: Page, ...files: (readonly [string, string])[]): Promise<void> {
  return page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
}

export const drop = (page: Page, name: string, text: string): Promise<void> => dropAll(page, [name, text]);

/** Gives a file to the button that asks for one. */
export async function pick(page: Page, button: string, name: string, text: string): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, button)]);
  await chooser.setFiles({ name, mimeType: "application/json", buffer: Buffer.from(text) });
}
