import { chmodSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../core/errors.js";
import { makeFolder, withFile } from "../files/files.js";
import { lockFolder } from "../files/folder-lock.js";
import { isLitter, isReadme } from "./entrants-files.js";
import { SeasonFolder } from "./season-folder.js";
import { isSettingsFile } from "./settings.js";

const PARTS = {
  entrants: "entrants",
  private: "private",
  entries: join("private", "entries"),
  answers: join("private", "answers"),
  site: "site",
} as const;
const SEASON = /^season-([1-9]\d*)$/;

export function partOf(folder: string, part: keyof typeof PARTS): string {
  return join(folder, PARTS[part]);
}

/** A folder of other files is more likely a slip, such as the folder of the entrants itself. */
function refuseOtherFolder(path: string): void {
  if (!existsSync(path) || existsSync(partOf(path, "entrants"))) return;
  if (existsSync(join(partOf(path, "private"), "season-1"))) return;
  const others = readdirSync(path).filter((name) => !isLitter(name) && !isReadme(name) && !isSettingsFile(name));
  if (others.length === 0) return;
  throw new InputError(
    `This is not a league, since it has other files and no folder "${PARTS.entrants}". Make that folder in it, or name a new folder.`,
  );
}

/** A league's folder, locked until the process ends. */
export class LeagueFolder {
  /** Oldest first. There is always one, and only the last may be open. */
  readonly seasons: SeasonFolder[] = [];

  /** It makes whatever is missing. */
  constructor(readonly path: string) {
    const kept = partOf(path, "private");
    withFile(path, () => refuseOtherFolder(path));
    for (const folder of [path, partOf(path, "entrants"), kept]) withFile(folder, () => makeFolder(folder));
    withFile(kept, () => {
      chmodSync(kept, 0o700);
      lockFolder(kept);
    });
    const numbers = readdirSync(kept).map((name) => Number(SEASON.exec(name)?.[1] ?? 0));
    for (const number of numbers.filter((each) => each > 0).sort((a, b) => a - b)) {
      const season = SeasonFolder.open(this.seasonPath(number), number);
      if (season !== undefined) this.seasons.push(season);
    }
    if (this.seasons.length === 0) this.beginSeason();
  }

  get season(): SeasonFolder {
    return this.seasons[this.seasons.length - 1];
  }

  beginSeason(): void {
    const number = (this.seasons.at(-1)?.number ?? 0) + 1;
    this.seasons.push(SeasonFolder.create(this.seasonPath(number), number));
  }

  private seasonPath(number: number): string {
    return join(partOf(this.path, "private"), `season-${number}`);
  }
}
