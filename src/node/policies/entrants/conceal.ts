// Takes this machine's paths out of what an entrant says, which a league publishes.
import { resolve } from "node:path";
import { realPaths } from "../../sandbox/mounts.js";
import { ENTRANT_FOLDER } from "../../sandbox/options.js";

export interface Places {
  /** The entrant's own. */
  readonly folder: string;
  /** What lies in these is no secret, as a package's files are not. */
  readonly shown: readonly string[];
  /** Nor do the names of the folders in these stay. */
  readonly hidden: readonly string[];
}

/** Every name of some paths, longest first. */
function namesOf(paths: readonly string[]): string[] {
  const names = [...paths.map((path) => resolve(path)), ...realPaths(paths)];
  return names.filter((name) => name !== "/").sort((a, b) => b.length - a.length);
}

function patternOf(path: string, rest: string): RegExp {
  return new RegExp(`(?<![\\w.])${path.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}(?![\\w-])${rest}`, "g");
}

/** Also turns control characters into spaces. */
export function conceal(text: string, { folder, shown, hidden }: Places): string {
  if (text === "") return text;
  let rest = text;
  for (const path of namesOf([folder, ENTRANT_FOLDER])) {
    rest = rest.replaceAll(`file://${path}/`, "./").replace(patternOf(path, "/"), "./");
  }
  const all = namesOf([folder, ...shown, ...hidden]);
  const isHidden = new Set(namesOf(hidden));
  for (const path of all) {
    const standIn = /\/bin\/python[\d.]*$/.test(path) ? "python3" : "...";
    rest = rest.replace(patternOf(path, isHidden.has(path) ? "(?:/[^\\s/\"']+(?=/))*" : ""), standIn);
  }
  // A long message may have been cut short in the middle of a path.
  const uncut = (whole: string, start: string): string => (all.some((path) => path.startsWith(start)) ? "..." : whole);
  return rest.replace(/(?<![\w./-])(\/[^\s"']{1,200}?)\.\.\./g, uncut).replace(/[^\P{Cc}\n]|\p{Cf}/gu, " ");
}
