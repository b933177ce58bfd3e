// Which of this machine's files a sandbox shows, as bubblewrap's arguments.
import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { ENTRANT_FOLDER, type SandboxOptions, SCRATCH_FOLDER } from "./options.js";

const SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"];
/** What the loader and the system's own runtimes read in /etc. */
const RUNTIME_SETTINGS = /^(ld\.so\.cache|ld-musl-.*|alternatives|java|java-\d+-openjdk|mono|R)$/;
const DEVICES = ["null", "full", "random", "urandom"].flatMap((name) => ["--dev-bind", `/dev/${name}`, `/dev/${name}`]);
const DEVICE_LINKS = Object.entries({
  // It reads the same, but cannot be mapped as shared memory.
  zero: "full",
  shm: SCRATCH_FOLDER,
  fd: "/proc/self/fd",
  stdin: "fd/0",
  stdout: "fd/1",
  stderr: "fd/2",
}).flatMap(([name, target]) => ["--symlink", target, `/dev/${name}`]);

/** Shows `source` at `path`, or without one covers `path`. */
interface Mount {
  readonly path: string;
  readonly source?: string;
  readonly isFile?: boolean;
}

let systemPaths: readonly string[] | undefined;

/** The system's paths, with Node and the folders of its libraries, which conda keeps beside it. */
function system(): readonly string[] {
  if (systemPaths !== undefined) return systemPaths;
  const settings = readdirSync("/etc").filter((name) => RUNTIME_SETTINGS.test(name));
  const libraries = readFileSync("/proc/self/maps", "utf8").match(/\/.*\.so[.\d]*$/gm) ?? [];
  const folders = new Set(libraries.map((library) => dirname(library)).filter((folder) => /\/lib(64)?$/.test(folder)));
  systemPaths = [...SYSTEM, ...settings.map((name) => `/etc/${name}`), process.execPath, ...folders];
  return systemPaths;
}

function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder === "/" ? folder : `${folder}/`);
}

/** Of those that exist. */
export function realPaths(paths: readonly string[]): string[] {
  return [...new Set(paths.filter((path) => existsSync(path)).map((path) => realpathSync.native(path)))];
}

/** Notes each symbolic link on the way to a path that exists, with its target. */
function noteLinks(path: string, links: Map<string, string>): void {
  let reached = "/";
  for (const name of path.split("/")) {
    reached = join(reached, name);
    if (!lstatSync(reached).isSymbolicLink()) continue;
    const target = readlinkSync(reached);
    links.set(reached, target);
    noteLinks(target.startsWith("/") ? target : `${dirname(reached)}/${target}`, links);
    reached = realpathSync.native(reached);
  }
}

function isShown(path: string, mounts: readonly Mount[]): boolean {
  return mounts.findLast((mount) => isWithin(path, mount.path))?.source !== undefined;
}

/** Outermost first. The innermost path that is named decides, and one that is named both ways is hidden. */
function plan(shown: readonly string[], hidden: readonly string[], folder: string): Mount[] {
  const own = hidden.filter((path) => path !== folder && isWithin(path, folder));
  const cover = (real: string, path = real): Mount => ({ path, isFile: !statSync(real).isDirectory() });
  const wanted: Mount[] = [
    ...shown.filter((path) => path !== "/" && !hidden.includes(path)).map((path) => ({ path, source: path })),
    ...hidden.map((path) => cover(path)),
    { path: ENTRANT_FOLDER, source: folder },
    ...own.map((path) => cover(path, join(ENTRANT_FOLDER, relative(folder, path)))),
  ];
  const mounts: Mount[] = [];
  for (const mount of wanted.sort((a, b) => a.path.length - b.path.length)) {
    if (isShown(mount.path, mounts) !== (mount.source !== undefined)) mounts.push(mount);
  }
  return mounts;
}

/** The folders that bubblewrap makes unasked are closed to all but their owner. */
function parentOf(path: string): string[] {
  return dirname(path) === "/" ? [] : ["--dir", dirname(path)];
}

/** All but the scratch folder, which must be mounted before these. */
export function mountArguments({ folder, hidden = [], readable = [], runtime = [] }: SandboxOptions): string[] {
  const named = [...system(), ...runtime, ...readable].map((path) => resolve(path)).filter((path) => existsSync(path));
  // A service's account may have /bin for a home.
  const home = realPaths([homedir()]).filter((path) => !realPaths(SYSTEM).includes(path));
  const mounts = plan(realPaths(named), [...home, ...realPaths(hidden)], realPaths([folder])[0] ?? folder);
  const links = new Map<string, string>();
  for (const path of named) noteLinks(path, links);
  const newLinks = [...links].filter(([path]) => !isShown(path, mounts));
  // Where /tmp must hold something that is shown, it is read-only like the rest.
  const isTmpFree = ![...mounts.map(({ path }) => path), ...links.keys()].some((path) => isWithin(path, "/tmp"));
  const covers = mounts.filter(({ source, isFile }) => source === undefined && !isFile).map(({ path }) => path);
  return [
    ...["--proc", "/proc", "--dir", "/dev", ...DEVICES, ...DEVICE_LINKS],
    ...(isTmpFree ? ["--symlink", SCRATCH_FOLDER, "/tmp"] : []),
    ...mounts.flatMap(({ path, source, isFile }) => [
      ...parentOf(path),
      ...(source !== undefined || isFile ? ["--ro-bind", source ?? "/dev/null", path] : ["--tmpfs", path]),
    ]),
    ...newLinks.flatMap(([path, target]) => [...parentOf(path), "--symlink", target, path]),
    ...[...covers, "/proc", "/"].flatMap((path) => ["--remount-ro", path]),
  ];
}
