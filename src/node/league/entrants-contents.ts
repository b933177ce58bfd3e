// Finds the policy in what an author handed in, and reads all that decides how it plays.
import { parse } from "node:path";
import { InputError, quote } from "../../core/errors.js";
import { sourcesIn } from "../../runtime/policy-spec.js";
import { RUN_FILES } from "../files/run-files.js";
import { checkSize, isReadme, type Listed, listFiles, readListed } from "./entrants-files.js";
import { adviceFor, endingOf, isStoredByUs, type Kind, kindOf, mended, whyForeign } from "./entrants-kinds.js";
import { confinedSpec, isManifest, MANIFEST, readManifest } from "./entrants-manifest.js";

export interface Contents {
  /** Its paths start from the folder that holds `files`. */
  readonly spec: string;
  readonly notes?: string;
  readonly files: ReadonlyMap<string, Buffer>;
}

/** A spec, and the files that go with it, by the names that they get in the frozen copy. */
interface Choice {
  readonly spec: string;
  readonly files: ReadonlyMap<string, Listed>;
}

const POLICY = "policy";
const KINDS = "A policy ends in .ts, .js, .py, .json or .onnx, or is a built program, or a script that starts with #!.";
/** Code comes first, since a network beside it is most likely its weights. */
const PRECEDENCE: readonly (readonly Kind[])[] = [["code", "program"], ["onnx"], ["json"]];
const MOST_NAMED = 3;

/** Unpacking an archive often puts a folder inside a folder. */
function unwrapped(files: readonly Listed[]): Listed[] {
  const kept = files.filter(({ name }) => !isReadme(name));
  const folder = kept[0]?.name.match(/^[^/]*\//)?.[0];
  if (folder === undefined || !kept.every(({ name }) => name.startsWith(folder))) return kept;
  return unwrapped(kept.map((file) => ({ ...file, name: file.name.slice(folder.length) })));
}

function byName(files: readonly Listed[]): Map<string, Listed> {
  return new Map(files.map((file) => [file.name, file]));
}

/** The policy's file gets a fixed name if it is alone, so that a rename changes nothing, or if no spec can name it. */
function playing(main: Listed, helpers: readonly Listed[]): Choice {
  const isRenamed = helpers.length === 0 || /[?*+]|\s$/.test(main.name);
  const ending = kindOf(main) === "program" ? "" : endingOf(main.name);
  const name = isRenamed ? POLICY + ending : main.name;
  if (helpers.some((helper) => helper.name.split("/")[0] === name)) {
    throw new InputError(`No spec can name the file ${quote(main.name)}. Rename it.`);
  }
  return { spec: `./${name}`, files: byName(helpers).set(name, main) };
}

function findPolicy(files: readonly Listed[]): Choice {
  if (files.length === 0) throw new InputError("The folder is empty. Put the policy in it.");
  const top = files.filter(({ name }) => !name.includes("/"));
  const kinds = new Map(top.map((file) => [file, kindOf(file)]));
  const firstOf = (among: readonly Listed[]): Listed[] | undefined =>
    PRECEDENCE.map((wanted) => among.filter((file) => wanted.some((kind) => kind === kinds.get(file)))).find(
      (found) => found.length > 0,
    );
  const named = top.filter(({ name }) => parse(name).name.toLowerCase() === POLICY);
  // Most JSON beside other files is data, or a tool's settings.
  const others = files.length === 1 ? top : top.filter((file) => kinds.get(file) !== "json" || isStoredByUs(file));
  const found = firstOf(named) ?? firstOf(others);
  if (found === undefined) {
    const advice = [...named, ...top].map(({ name }) => adviceFor(name)).find(Boolean);
    const lack =
      files.length === 1 ? `${quote(files[0].name)} is not a policy.` : "No policy lies at the top of its folder.";
    throw new InputError(advice ?? `${lack} ${KINDS}`);
  }
  // The rest of a training run changes as it goes on, and decides nothing.
  const best = top.find(({ name }) => name === RUN_FILES.best);
  const isNetwork = kinds.get(found[0]) === "onnx" || kinds.get(found[0]) === "json";
  if (best !== undefined && isNetwork && !named.includes(found[0])) return playing(best, []);
  if (found.length > 1) {
    const names = found.slice(0, MOST_NAMED).map(({ name }) => quote(name));
    throw new InputError(
      `Several files could be its policy, such as ${names.join(" and ")}. Name just one "${POLICY}", with its ending, or give a spec in ${MANIFEST}.`,
    );
  }
  return playing(found[0], kinds.get(found[0]) === "json" ? [] : files.filter((file) => file !== found[0]));
}

function checkPlayable(file: Listed): void {
  if (file.size === 0) throw new InputError(`${quote(file.name)} is empty.`);
  const fault =
    kindOf(file) === undefined
      ? (adviceFor(file.name) ?? `${quote(file.name)} is not a policy. ${KINDS}`)
      : whyForeign(file);
  if (fault !== undefined) throw new InputError(fault);
}

/** `path` is real but for its last part, which is `fileName`. It throws an InputError that says why the entrant is out. */
export function readContents(path: string, fileName: string): Contents {
  const listed = unwrapped(listFiles(path, fileName));
  const manifest =
    listed.find(({ name }) => name.toLowerCase() === MANIFEST) ??
    (listed.length === 1 ? listed.find(isManifest) : undefined);
  const { spec: given, notes } = manifest === undefined ? {} : readManifest(manifest);
  const rest = listed.filter((file) => file !== manifest);
  if (manifest !== undefined && given === undefined && rest.length === 0) {
    throw new InputError(`${quote(manifest.name)} gives no "spec", and no policy comes with it.`);
  }
  const names = rest.map(({ name }) => name);
  const { spec, files }: Choice =
    given === undefined ? findPolicy(unwrapped(rest)) : { spec: confinedSpec(given, names), files: byName(rest) };
  checkSize([...files.values()]);
  for (const source of sourcesIn(spec)) {
    const file = files.get(source.slice("./".length));
    if (file !== undefined) checkPlayable(file);
  }
  const read = [...files].map(([name, file]) => [name, mended(readListed(file))] as const);
  return { spec, ...(notes ? { notes } : {}), files: new Map(read) };
}
