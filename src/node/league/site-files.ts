// Writes a league's static site.
import { join } from "node:path";
import type { LeagueSite } from "../../evaluate/league/site/site.js";
import { asAmount } from "../../evaluate/report/format.js";
import { page, table } from "../../evaluate/report/page.js";
import { makeFolder, withFile, writeOutput } from "../files/files.js";

/** Brings the site in `folder` up to date. Returns any warnings. */
export function writeSite(folder: string, { title, game, seasons }: LeagueSite): string[] {
  const rows = (seasons.at(-1)?.standings ?? []).map(({ name, rating }) => [name, asAmount(rating.mean)]);
  withFile(folder, () => makeFolder(folder));
  writeOutput(join(folder, "index.html"), page(title, game.title, table(["Entrant", "Rating"], rows)), true);
  return [];
}
