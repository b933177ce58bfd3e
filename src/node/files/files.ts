import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fstatSync,
  mkdirSync,
  openSync,
  readSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { DiskFullError, InputError, within } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { OPENING_BYTES } from "../../core/stored-json.js";
import { FAULTS, NO_ROOM } from "./system-errors.js";

const EXISTS = "The file exists. Choose another name, or add --force to replace it.";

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

/** The first bytes of a file that is larger than `size`, which tell its kind. Nothing for a smaller one, or a pipe. */
export function openingIfOver(path: string, size: number): Uint8Array | undefined {
  return withFile(path, () => {
    if (statSync(path).size <= size) return undefined;
    const file = openSync(path, "r");
    const opening = Buffer.alloc(OPENING_BYTES);
    try {
      return opening.subarray(0, readSync(file, opening));
    } finally {
      closeSync(file);
    }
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

export function repeatedFile(paths: readonly string[]): string | undefined {
  const resolved = paths.map((path) => resolve(path));
  return paths.find((_, at) => resolved.indexOf(resolved[at]) < at);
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
    if (existing && !force) throw new InputError(EXISTS);
    const folder = dirname(path);
    if (statSync(folder, { throwIfNoEntry: false }) === undefined) {
      throw new InputError(`The folder ${folder} does not exist. Create it first.`);
    }
    accessSync(folder, constants.W_OK);
  });
}

/** Some file systems, such as /proc, refuse a new name by saying that there is no such file. */
function create(path: string, work: () => void): void {
  try {
    work();
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== "ENOENT" || !isFolder(dirname(path))) throw cause;
    throw new InputError(`Nothing can be written in the folder ${dirname(path)}. Choose another.`, { cause });
  }
}

/**
 * Makes a folder and those above it, and tells whether it is new. Call it inside `withFile`.
 * Node's own recursive call reports a read-only disk as a missing file.
 */
export function makeFolder(path: string): boolean {
  if (isFolder(path)) return false;
  if (dirname(path) !== path) makeFolder(dirname(path));
  try {
    create(path, () => mkdirSync(path));
    return true;
  } catch (error) {
    // Another process was quicker.
    if (isFolder(path)) return false;
    throw error;
  }
}

/** Writes a whole file or nothing. */
export function writeOutput(path: string, data: string | Uint8Array, force: boolean): void {
  checkOutput(path, force);
  // The library's own write takes a short count for success, so on a full disk it would put half a file in place.
  const write = (): void => writeFileAtomic.sync(path, "", { tmpfileCreated: (draft) => writeFileSync(draft, data) });
  withFile(path, () => create(path, write));
}

/** Likewise for a file that takes long to make, or is too large to hold: `fill` writes to the path of a draft. */
export async function writeOutputBy(
  path: string,
  fill: (draft: string) => Promise<void>,
  force: boolean,
): Promise<void> {
  checkOutput(path, force);
  const tmpfileCreated = async (draft: string): Promise<void> => {
    await fill(draft);
    // Someone may have taken the name meanwhile.
    if (!force && existsSync(path)) throw new InputError(EXISTS);
  };
  await writeFileAtomic(path, "", { tmpfileCreated }).catch((error) =>
    withFile(path, () =>
      create(path, () => {
        throw error;
      }),
    ),
  );
}
