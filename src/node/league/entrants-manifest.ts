// A manifest is the small file in which an author gives an entrant's spec and notes.
import { isUtf8 } from "node:buffer";
import { posix, win32 } from "node:path";
import { z } from "zod";
import { parseInput } from "../../core/config.js";
import { InputError, quote, within } from "../../core/errors.js";
import { isPath } from "../../runtime/policy-spec.js";
import { parseYaml } from "../files/config-file.js";
import { RUN_FILES } from "../files/run-files.js";
import { refuseKeyIn } from "../llm/secrets.js";
import { type Listed, readListed } from "./entrants-files.js";
import { isStoredByUs } from "./entrants-kinds.js";

export const MANIFEST = "entrant.json";

const MOST_BYTES = 64_000;
const MOST_CHARACTERS = 2_000;
const ONE_LINE = /\.(spec|txt)$/i;
/** A team's member: its source, and then any class, params and count. */
const MEMBER = /^(.*?)((?:(?<=\.py):[^\\/?*]*)?(?:\?.*|\*\s*\d+)?)$/is;

const SCHEMA = z.strictObject({
  spec: z.string().trim().min(1).max(MOST_CHARACTERS).optional(),
  notes: z.string().trim().max(MOST_CHARACTERS).optional(),
});

export type Manifest = z.output<typeof SCHEMA>;

/** Whether a file that was handed in alone gives a spec. */
export function isManifest(file: Listed): boolean {
  if (ONE_LINE.test(file.name)) return true;
  if (!/\.json$/i.test(file.name) || file.size > MOST_BYTES) return false;
  const text = readListed(file).toString().replaceAll("\0", "");
  return /\b(spec|notes)["'\s]*:/i.test(text) && !isStoredByUs(file);
}

function specLine(text: string): Manifest {
  const lines = text.split(/[\r\n]/).filter((line) => !/^\s*(#|$)/.test(line));
  if (lines.length === 1) return { spec: lines[0] };
  throw new InputError('A text file must hold one line, which is a spec such as "random". Code needs its own ending.');
}

export function readManifest(file: Listed): Manifest {
  return within(file.name, () => {
    if (file.size > MOST_BYTES) throw new InputError(`The file is larger than the limit of ${MOST_BYTES} bytes.`);
    const bytes = readListed(file);
    if (!isUtf8(bytes)) throw new InputError("The file is not UTF-8 text. Save it with the encoding UTF-8.");
    const text = new TextDecoder().decode(bytes);
    return parseInput("manifest", SCHEMA, ONE_LINE.test(file.name) ? specLine(text) : (parseYaml(text) ?? {}));
  });
}

function confinedSource(source: string, names: readonly string[]): string {
  const path = posix.normalize(source.replaceAll("\\", "/")).replace(/(?<=.)\/$/, "");
  if (win32.isAbsolute(path) || path.split("/")[0] === "..") {
    throw new InputError(`Its spec names ${quote(source)}, which is outside its folder. Put the file inside.`);
  }
  const own = [path, posix.join(path, RUN_FILES.best)].find((name) => names.includes(name));
  if (own !== undefined && source !== "") return `./${own}`;
  // A built-in policy or a model. A name with a colon could stand for another entrant.
  if (/^[\w -]+$/.test(source)) return source;
  if (!isPath(source)) throw new InputError(`Its spec names ${quote(source)}, which is no policy.`);
  const advice = names.length === 0 ? `Hand in a folder with that file and an ${MANIFEST}.` : "Check the name.";
  throw new InputError(`Its spec names ${quote(source)}, which is not among its files. ${advice}`);
}

/** The spec with each file written as `./path`, once it is known to name nothing but the entrant's own files. */
export function confinedSpec(spec: string, names: readonly string[]): string {
  if (/(^|\+)\s*llm\b/i.test(spec)) refuseKeyIn(spec);
  const members = spec.split("+").map((member) => {
    const [, source = "", rest = ""] = MEMBER.exec(member.trim()) ?? [];
    return confinedSource(source.trim(), names) + rest;
  });
  return members.join("+");
}
