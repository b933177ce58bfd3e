import { chmodSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { InputError } from "../../../core/errors.js";
import { LIMITS } from "../../../core/limits.js";
import { isFolder, readBytes } from "../../files/files.js";
import { RUN_FILES } from "../../files/run-files.js";
import { isFile, pathsNamedBy } from "./named-files.js";

const RUN_BITS = 0o111;

/** The files that some policies need, for a machine that does not have them. */
export interface PolicyFiles {
  /** The working folder. */
  readonly folder: string;
  /** The paths that the specs give. */
  readonly sources: readonly string[];
  /** Those that travel whole, with the folders in them, by absolute path. */
  readonly folders: readonly string[];
  /** In base 64, by absolute path. */
  readonly contents: Readonly<Record<string, string>>;
  /** Those of them that have a run bit. */
  readonly executables: readonly string[];
}

/** Reads the sources, and each file that they, or the files that they name, seem to need. The `folders` go whole. */
export function packFiles(sources: readonly string[], folders: readonly string[] = []): PolicyFiles {
  const contents: Record<string, string> = {};
  const executables: string[] = [];
  let size = 0;

  function add(place: string, origin: string): Buffer {
    const bytes = Buffer.from(readBytes(origin, LIMITS.modelFileBytes));
    size += bytes.length;
    if (size > LIMITS.modelFileBytes) {
      throw new InputError(
        `${origin}: With this, the files to send to the cluster are over ${LIMITS.modelFileBytes} bytes. Give fewer policies.`,
      );
    }
    contents[place] = bytes.toString("base64");
    if (statSync(origin).mode & RUN_BITS) executables.push(place);
    return bytes;
  }

  /** The two differ for what a linked module imports from the folder in which it really lies. */
  function pack(place: string, origin: string): void {
    if (place in contents || !isFile(origin)) return;
    const bytes = add(place, origin);
    const realFolder = dirname(realpathSync(origin));
    for (const path of pathsNamedBy(origin, bytes, sources.filter(isFile).map(dirname))) {
      const beside = resolve(dirname(place), path);
      const found = [beside, resolve(realFolder, path)].find(isFile);
      // A path that a module opens may also start from the working folder.
      pack(found ? beside : resolve(path), found ?? path);
    }
  }

  for (const source of sources) {
    const path = isFolder(source) ? join(source, RUN_FILES.best) : source;
    pack(resolve(path), path);
  }
  // They are strangers', so no link in them is followed, and no file is searched for the names of others.
  const allFolders = [...folders];
  for (const folder of allFolders) {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) allFolders.push(path);
      else if (entry.isFile()) add(path, path);
    }
  }
  return { folder: process.cwd(), sources, folders: allFolders, contents, executables };
}

/** Packed files in a temporary folder, laid out as they were. This process moves there, so relative paths hold. */
export class Mirror {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), "marchland-policies-")));
  private readonly absoluteSources: readonly string[];

  constructor({ folder, sources, folders, contents, executables }: PolicyFiles) {
    this.absoluteSources = sources.filter((source) => isAbsolute(source));
    process.on("exit", () => rmSync(this.root, { recursive: true, force: true }));
    mkdirSync(join(this.root, folder), { recursive: true });
    process.chdir(join(this.root, folder));
    for (const [path, content] of Object.entries(contents)) {
      mkdirSync(dirname(join(this.root, path)), { recursive: true });
      writeFileSync(join(this.root, path), content, "base64");
      chmodSync(join(this.root, path), executables.includes(path) ? 0o755 : 0o644);
    }
    // A sandbox may run as another user. The root keeps everyone else out.
    for (const path of folders) {
      mkdirSync(join(this.root, path), { recursive: true });
      chmodSync(join(this.root, path), 0o755);
    }
  }

  /** The spec with each absolute path moved into the mirror. */
  locate(spec: string): string {
    return spec.replace(/(?:^|\+)\s*/g, (lead, at) =>
      this.absoluteSources.some((source) => spec.startsWith(source, at + lead.length)) ? lead + this.root : lead,
    );
  }

  /** The text with each path as it was, so that names and messages are those of a local run. */
  conceal(text: string): string {
    return text.replaceAll(this.root, "");
  }
}
