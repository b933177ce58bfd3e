// Lists and reads a stranger's files. Nothing here follows a link, or waits on a pipe.

import {
  closeSync,
  constants,
  existsSync,
  fstatSync,
  lstatSync,
  opendirSync,
  openSync,
  readSync,
  realpathSync,
} from "node:fs";
import { join } from "node:path";
import { InputError, quote } from "../../core/errors.js";
import { sum } from "../../core/lists.js";
import { systemReason } from "../files/system-errors.js";

/** For one entrant. Folders and litter count as files. */
export const ENTRANT_LIMITS = { bytes: 256_000_000, files: 2_000, depth: 16 } as const;

/** What systems, editors and tools leave behind. */
const LITTER =
  /^(\.|~\$|#.*#$|(__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|Icon\r)$)|(~|\.(swp|bak|orig|Identifier))$/i;
const README = /^read_?me(\.(md|txt|rst|pdf|html))?$/i;

/** A file that has been listed, but not read. */
export interface Listed {
  readonly path: string;
  /** Its path within the entrant, which is all that a message may show. */
  readonly name: string;
  readonly size: number;
}

export function isLitter(name: string): boolean {
  return LITTER.test(name);
}

export function isReadme(name: string): boolean {
  return README.test(name);
}

/** Any system error is the entrant's alone. Node's own words would name the organiser's folders. */
function touching<T>(name: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    if (code === undefined) throw cause;
    const reason = name.includes("\uFFFD")
      ? "Its name is not UTF-8. Rename it."
      : systemReason({ name: "", code, message: `The system says ${code}.` });
    throw new InputError(`${quote(name)} cannot be read. ${reason}`, { cause });
  }
}

/** It stops at the first name too many, where `readdirSync` would first read them all. */
function namesIn(folder: string, most: number): string[] {
  const names: string[] = [];
  const open = opendirSync(folder);
  try {
    for (let item = open.readSync(); item !== null && names.length <= most; item = open.readSync()) {
      names.push(item.name);
    }
  } finally {
    open.closeSync();
  }
  return names.sort();
}

/** A virtual environment works only where it was made, and the league brings its own Marchland. */
function isInstalled(path: string, name: string): boolean {
  return /(^|\/)node_modules\/marchland$/.test(name) || existsSync(join(path, "pyvenv.cfg"));
}

/** The file at a real path, or else the files below it, without litter. */
export function listFiles(root: string, rootName: string): Listed[] {
  const files: Listed[] = [];
  let room: number = ENTRANT_LIMITS.files;

  function visit(path: string, steps: readonly string[]): void {
    const name = steps.join("/") || rootName;
    const stats = touching(name, () => lstatSync(path));
    if (steps.length > 0 && !stats.isFile() && isInstalled(path, name)) return;
    if (stats.isSymbolicLink()) throw new InputError(`${quote(name)} is a link. Hand in a copy of what it points to.`);
    if (stats.isFile()) return void files.push({ path, name, size: stats.size });
    if (!stats.isDirectory()) throw new InputError(`${quote(name)} is a pipe, a socket or a device. Remove it.`);
    if (steps.length > ENTRANT_LIMITS.depth) {
      throw new InputError(`Its folders nest deeper than the limit of ${ENTRANT_LIMITS.depth} levels. Flatten them.`);
    }
    const names = touching(name, () => namesIn(path, room));
    room -= names.length;
    if (room < 0) {
      throw new InputError(
        `It has more than the limit of ${ENTRANT_LIMITS.files} files and folders. Leave out what it does not need to play.`,
      );
    }
    for (const child of names) if (!isLitter(child)) visit(join(path, child), [...steps, child]);
  }

  visit(root, []);
  return files;
}

export function checkSize(files: readonly Listed[]): void {
  if (sum(files.map(({ size }) => size)) <= ENTRANT_LIMITS.bytes) return;
  const largest = files.reduce((a, b) => (b.size > a.size ? b : a));
  throw new InputError(
    `It is larger than the limit of ${ENTRANT_LIMITS.bytes / 1e6} MB. Its largest file is ${quote(largest.name)}.`,
  );
}

/** The first `most` bytes of a file, or all that it had when it was listed. */
export function readListed({ path, name, size }: Listed, most = size): Buffer {
  return touching(name, () => {
    const file = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    try {
      // A folder on the way may have become a link since it was listed. Linux tells which file was really opened.
      const opened = realpathSync.native(process.platform === "linux" ? `/proc/self/fd/${file}` : path);
      const stats = fstatSync(file);
      const bytes = Buffer.allocUnsafe(Math.min(most, size));
      const isSame = opened === path && stats.isFile() && stats.size === size;
      if (isSame && readSync(file, bytes) === bytes.length) return bytes;
      throw new InputError(`${quote(name)} changed while it was being read. The next call will read it again.`);
    } finally {
      closeSync(file);
    }
  });
}
