// Reads a league's entrants, and keeps a copy of each under the digest of its content.
import { createHash } from "node:crypto";
import {
  chmodSync,
  existsSync,
  lstatSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../../core/errors.js";
import type { Entry } from "../../evaluate/league/records.js";
import { makeFolder, withFile } from "../files/files.js";
import { type Contents, readContents } from "./entrants-contents.js";
import { isLitter, isReadme } from "./entrants-files.js";
import { isProgram, isSourceOrArchive } from "./entrants-kinds.js";

/** An entry as it lies where it was handed in. */
export interface Entrant extends Entry {
  readonly path: string;
  /** Empty if it has a refusal. */
  readonly spec: string;
}

/** An entry that is ready to play, unless it has a refusal. Then `folder` and `spec` are empty. */
export interface FrozenEntry extends Entry {
  readonly folder: string;
  /** Its paths start from `folder`. */
  readonly spec: string;
}

/** 128 bits, in hexadecimal. */
const ID_LENGTH = 32;
const ENDING = /(?<=.)(\.tar)?\.[\p{L}\p{N}]+$/u;
/** These could move a terminal's cursor, or turn the rest of a line round. */
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

function sha256(data: string | Uint8Array): string {
  return createHash("sha256").update(data).digest("hex");
}

/** Stored seasons know their entries by this, so it must not change. */
function digestOf({ spec, files }: Contents): string {
  const parts = [...files.keys()].sort().map((name) => [name, sha256(files.get(name) as Buffer)]);
  return sha256(JSON.stringify([spec, parts])).slice(0, ID_LENGTH);
}

function shown(name: string): string {
  return name.normalize().replace(UNPRINTABLE, "?").trim() || "?";
}

/** A dot in a folder's name, as in `j.smith`, starts no ending. */
function nameAt(path: string): string {
  let isFolder = false;
  try {
    isFolder = lstatSync(path).isDirectory();
  } catch {
    // Reading its contents gives the reason.
  }
  return shown(isFolder ? basename(path) : basename(path).replace(ENDING, ""));
}

function read(path: string, name: string): { entrant: Entrant; contents?: Contents } {
  try {
    const contents = readContents(path, basename(path));
    const { spec, notes } = contents;
    return { entrant: { id: digestOf(contents), name, ...(notes ? { notes } : {}), path, spec }, contents };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const refusal = error.message.replace(UNPRINTABLE, "?");
    return {
      entrant: { id: sha256(JSON.stringify([name, refusal])).slice(0, ID_LENGTH), name, refusal, path, spec: "" },
    };
  }
}

/** The one entrant at a path that the user gave, which may lead through links. Its own faults are its `refusal`. */
export function readEntrant(path: string): Entrant {
  const real = withFile(path, () => {
    lstatSync(path);
    return join(realpathSync.native(dirname(resolve(path))), basename(resolve(path)));
  });
  return read(real, nameAt(real)).entrant;
}

/** Namesakes keep their endings, so that nobody's file can put another's out. */
function withOwnNames(entrants: readonly Entrant[]): Entrant[] {
  const taken = new Set<string>();
  return entrants.map((entrant) => {
    const isShared = entrants.some((other) => other !== entrant && other.name === entrant.name);
    const whole = isShared ? shown(basename(entrant.path)) : entrant.name;
    let name = whole;
    for (let number = 2; taken.has(name); number++) name = `${whole} (${number})`;
    taken.add(name);
    return { ...entrant, name };
  });
}

/**
 * The entrants in a folder, in the order of their files' names, each with a name of its own.
 * `onPassedOver` hears of each file that is no entrant, though a person put it there.
 */
export function readEntrants(folder: string, onPassedOver?: (fileName: string) => void): Entrant[] {
  const real = withFile(folder, () => realpathSync.native(folder));
  const fileNames = withFile(folder, () => readdirSync(real)).filter((name) => !isLitter(name));
  const all = fileNames.sort().map((fileName) => ({ fileName, name: nameAt(join(real, fileName)) }));
  const made = new Set(all.filter(({ fileName }) => !isSourceOrArchive(fileName)).map(({ name }) => name));
  const entrants: Entrant[] = [];
  for (const { fileName, name } of all) {
    if (isReadme(fileName) || (isSourceOrArchive(fileName) && made.has(name))) onPassedOver?.(shown(fileName));
    else entrants.push(read(join(real, fileName), name).entrant);
  }
  return withOwnNames(entrants);
}

/** A sandbox may run as another user, so the modes do not depend on the umask. */
function writeCopy(folder: string, { files }: Contents): void {
  const draft = `${folder}.draft`;
  rmSync(draft, { recursive: true, force: true });
  makeFolder(draft);
  chmodSync(draft, 0o755);
  for (const [name, bytes] of files) {
    const path = join(draft, name);
    if (makeFolder(dirname(path))) for (let up = dirname(path); up !== draft; up = dirname(up)) chmodSync(up, 0o755);
    writeFileSync(path, bytes, { flush: true });
    chmodSync(path, isProgram(bytes) ? 0o755 : 0o644);
  }
  renameSync(draft, folder);
}

/**
 * Copies an entrant into `store`, unless it is there. If its files have changed since they were read, the result is the
 * entry that they make now, so use the result's id. The caller must have the store to itself.
 */
export function freeze(entrant: Entrant, store: string): FrozenEntry {
  const isDone = ({ id, refusal }: Entrant): boolean => refusal !== undefined || existsSync(join(store, id));
  const now = isDone(entrant) ? { entrant } : read(entrant.path, entrant.name);
  const { path: _, ...entry } = now.entrant;
  const folder = entry.refusal === undefined ? resolve(store, entry.id) : "";
  const { contents } = now;
  if (contents !== undefined && !isDone(now.entrant)) withFile(store, () => writeCopy(folder, contents));
  return { ...entry, folder };
}
