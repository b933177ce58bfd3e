// Keeps a league's static site up to date on disk. It remembers nothing, so the next call mends whatever a kill left.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../../core/errors.js";
import { OWN_FILE, OWN_FOLDER } from "../../evaluate/league/site/addresses.js";
import { REPLAY_BYTES, siteFiles } from "../../evaluate/league/site/index.js";
import type { Digest, LeagueSite } from "../../evaluate/league/site/site.js";
import { withoutOtherWeights } from "../../runtime/replay-page.js";
import { makeFolder, withFile, writeOutput } from "../files/files.js";
import { appPage } from "../server/app-page.js";

/** What `writeOutput` adds to a name while it writes. */
const DRAFT_ENDING = /\.\d+$/;

const digest: Digest = (text, encoding) => createHash("sha256").update(text).digest(encoding);

/** Removes our own files that are no longer wanted. It follows no link, and enters no folder of the organiser's. */
function removeStale(root: string, folder: string, wanted: ReadonlySet<string>): void {
  for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
    const path = folder + entry.name;
    if (entry.isDirectory() && OWN_FOLDER.test(`${path}/`)) {
      removeStale(root, `${path}/`, wanted);
      if (readdirSync(join(root, path)).length === 0) rmdirSync(join(root, path));
    } else if (entry.isFile() && !wanted.has(path) && OWN_FILE.test(path.replace(DRAFT_ENDING, ""))) {
      rmSync(join(root, path));
    }
  }
}

/** Brings the site in `folder` up to date, and touches only the files that differ. Returns any warnings. */
export function writeSite(folder: string, site: LeagueSite, replayBytes = REPLAY_BYTES): string[] {
  const warnings: string[] = [];
  let app: string | undefined;
  try {
    app = withoutOtherWeights(appPage(site.game.name), site.game.name);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    warnings.push(`The site has no replays. ${error.message}`);
  }
  const read = (path: string): string | undefined => {
    const file = join(folder, path);
    return existsSync(file) ? withFile(file, () => readFileSync(file, "utf8")) : undefined;
  };
  withFile(folder, () => makeFolder(folder));
  const wanted = new Set<string>();
  for (const [path, text] of siteFiles(site, { digest, appPage: app, replayBytes, read })) {
    wanted.add(path);
    if (read(path) === text) continue;
    const file = join(folder, path);
    withFile(dirname(file), () => makeFolder(dirname(file)));
    writeOutput(file, text, true);
  }
  withFile(folder, () => removeStale(folder, "", wanted));
  return warnings;
}
