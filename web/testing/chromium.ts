import { type Browser, chromium } from "playwright-core";
import { findProgram } from "./programs.js";

export const NO_CHROMIUM =
  'Chromium was not found. Install it (on Debian: "apt-get install chromium"), or set MARCHLAND_CHROMIUM to its path.';

export const CHROMIUM: string | undefined =
  process.env.MARCHLAND_CHROMIUM ?? findProgram("chromium", "chromium-browser", "google-chrome");

export function launchChromium(): Promise<Browser> {
  if (CHROMIUM === undefined) throw new Error(NO_CHROMIUM);
  return chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
}
