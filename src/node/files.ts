import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fstatSync,
  openSync,
  readSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { DiskFullError, InputError, within } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";

/** The system errors that a user can mend. */
const FAULTS: Readonly<Record<string, string>> = {
  ENOENT: "There is no such file. Check the path.",
  ENOTDIR: "Part of the path is not a folder. Check the path.",
  EISDIR: "This is a folder. Give the name of a file.",
  EACCES: "Permission is denied.",
  EPERM: "Permission is denied.",
  EROFS: "The disk is read-only. Choose another folder.",
  ENAMETOOLONG: "The name is too long.",
  ELOOP: "The path has a loop of links.",
};

const NO_ROOM: Readonly<Record<string, string>> = {
  ENOSPC: "The disk is full. Make room on it.",
  EDQUOT: "The disk quota is used up. Make room on the disk.",
  EFBIG: "The file is larger than the system allows. Raise its limit on file size.",
};

/** Runs `work` on a file, and names the file in any error that is the user's to mend. */
export function withFile<T>(path: string, work: () => T): T {
  if (path === "") throw new InputError("A file name is empty.");
  return within(path, () => {
    try {
      return work();
    } catch (error) {
      const code = (error as NodeJS.ErrnoException).code ?? "";
      if (code in NO_ROOM) throw new DiskFullError(`${path}: ${NO_ROOM[code]}`, { cause: error });
      const fault = FAULTS[code];
      throw fault === undefined ? error : new InputError(fault, { cause: error });
    }
  });
}

function tooLarge(limit: number): InputError {
  return new InputError(`The file is larger than the limit of ${limit} bytes.`);
}

export function checkFileSize(path: string, limit: number): void {
  withFile(path, () => {
    if (statSync(path).size > limit) throw tooLarge(limit);
  });
}

/** The bytes of a file or a pipe. It never reads more than one byte past `limit`. */
export function readBytes(path: string, limit: number): Uint8Array {
  return withFile(path, () => {
    const file = openSync(path, "r");
    try {
      const bytes = Buffer.allocUnsafe(limit + 1);
      // A pipe has no size, so only reading it tells.
      const stats = fstatSync(file);
      const mayFit = !stats.isFile() || stats.size <= limit;
      for (let size = 0; mayFit && size <= limit; ) {
        const count = readSync(file, bytes, size, bytes.length - size, null);
        if (count === 0) return bytes.subarray(0, size);
        size += count;
      }
      throw tooLarge(limit);
    } finally {
      closeSync(file);
    }
  });
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** Refuses a path at which there is no file to read. */
export function checkInput(path: string): void {
  withFile(path, () => {
    if (statSync(path).isDirectory()) throw new InputError(FAULTS.EISDIR);
    accessSync(path, constants.R_OK);
  });
}

/** The text of a config or a map, without any byte-order mark. */
export function readText(path: string): string {
  const bytes = readBytes(path, LIMITS.textSize);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new InputError(`${path}: The file is not UTF-8 text. Save it with the encoding UTF-8.`, { cause });
  }
}

/** Refuses a path that `writeOutput` would refuse. Call it before the work whose result goes there. */
export function checkOutput(path: string, force: boolean): void {
  withFile(path, () => {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory() || /[\\/]$/.test(path)) throw new InputError(FAULTS.EISDIR);
    if (existing?.isFile() === false) throw new InputError("This is not an ordinary file. Choose another name.");
    if (existing && !force) throw new InputError("The file exists. Choose another name, or add --force to replace it.");
    const folder = dirname(path);
    if (statSync(folder, { throwIfNoEntry: false }) === undefined) {
      throw new InputError(`The folder ${folder} does not exist. Create it first.`);
    }
    accessSync(folder, constants.W_OK);
  });
}

/** Writes a whole file or nothing. */
export function writeOutput(path: string, data: string | Uint8Array, force: boolean): void {
  checkOutput(path, force);
  // The library's own write takes a short count for success, so on a full disk it would put half a file in place.
  withFile(path, () => writeFileAtomic.sync(path, "", { tmpfileCreated: (draft) => writeFileSync(draft, data) }));
}
