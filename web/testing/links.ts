// Reads links with the page's own code, in Node.
import { register } from "node:module";
import { InputError } from "../../src/core/errors.js";
import type { Setup } from "../session/protocol.js";

// That code imports style sheets, which only a bundler can load.
const EMPTY_STYLES = `export const load = (url, context, next) =>
  url.endsWith(".css") ? { format: "module", source: "", shortCircuit: true } : next(url, context);`;
register(`data:text/javascript,${encodeURIComponent(EMPTY_STYLES)}`);

export const { formatAddress, parseAddress } = await import("../app/address.js");
export const { unusedSettings } = await import("../app/unused-settings.js");
const { setupOf } = await import("../app/choices.js");

/** What the page plays for the part of a link after its `#`. */
export function openLink(link: string): Setup {
  const { choices, faults } = parseAddress(link);
  if (faults.length > 0) throw new InputError(faults[0]);
  return setupOf(choices);
}

export function linkOf(game: string, preset: string, settings: readonly string[]): string {
  return `${new URLSearchParams([["game", game], ["preset", preset], ...settings.map((text) => ["set", text])])}`;
}
