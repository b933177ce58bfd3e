// Tells what kind of policy a file is, or why it is none.
import { isUtf8 } from "node:buffer";
import { extname } from "node:path";
import { quote } from "../../core/errors.js";
import { MODULE_ENDINGS, SOURCE_ENDINGS } from "../policies/policy-loader.js";
import { type Listed, readListed } from "./entrants-files.js";

const CODE_ENDINGS = [...MODULE_ENDINGS, ".py"];
const DECLARATIONS = /\.d\.m?ts$/i;
const LIBRARY = /\.(so(\.\d+)*|o|node|dylib|dll)$/i;
const ARCHIVE = /\.(zip|tar|tgz|gz|bz2|xz|7z|rar)$/i;
const WEIGHTS = /\.(pt|pth|pkl|npy|npz|safetensors|h5|data)$/i;

const OPENING_BYTES = 20;
const JSON_OPENING_BYTES = 64_000;
/** These match bytes that are read as Latin-1. */
const SCRIPT = /^(\xEF\xBB\xBF)?#!/;
const BINARIES: readonly { opening: string; platform: string; system: string }[] = [
  { opening: "\x7FELF", platform: "linux", system: "Linux" },
  { opening: "\xCF\xFA\xED\xFE", platform: "darwin", system: "macOS" },
  { opening: "MZ\x90", platform: "win32", system: "Windows" },
];
const ELF_MACHINE_AT = 18;
const ELF_MACHINES: Readonly<Record<string, number>> = { x64: 62, arm64: 183 };

export function endingOf(name: string): string {
  return extname(name).toLowerCase();
}

/** A program is known by its first bytes, since uploads and archives lose the run bit. */
export function isProgram(bytes: Buffer): boolean {
  const opening = bytes.toString("latin1", 0, OPENING_BYTES);
  return SCRIPT.test(opening) || BINARIES.some((binary) => opening.startsWith(binary.opening));
}

export type Kind = "code" | "program" | "onnx" | "json";

export function kindOf(file: Listed): Kind | undefined {
  if (DECLARATIONS.test(file.name) || LIBRARY.test(file.name)) return undefined;
  const ending = endingOf(file.name);
  if (CODE_ENDINGS.includes(ending)) return "code";
  if (ending === ".onnx") return "onnx";
  if (ending === ".json") return "json";
  return isProgram(readListed(file, OPENING_BYTES)) ? "program" : undefined;
}

/** Whether a JSON file names one of Marchland's formats, as a trained network does. */
export function isStoredByUs(file: Listed): boolean {
  return /"format"\s*:\s*"marchland-/.test(readListed(file, JSON_OPENING_BYTES).toString());
}

/** Whether a file is what an entrant is built or unpacked from. */
export function isSourceOrArchive(name: string): boolean {
  return SOURCE_ENDINGS.includes(endingOf(name)) || ARCHIVE.test(name);
}

/** What to do about a file that is close to being a policy. */
export function adviceFor(name: string): string | undefined {
  const file = quote(name);
  if (SOURCE_ENDINGS.includes(endingOf(name)))
    return `${file} is source code, and a league builds nothing. Hand in the built program.`;
  if (ARCHIVE.test(name)) return `${file} is an archive. Unpack it, and hand in its folder.`;
  if (WEIGHTS.test(name)) return `${file} holds only weights. Put it in a folder with the policy that loads it.`;
  if (/\.ipynb$/i.test(name)) return `${file} is a notebook. Save its policy as a .py file.`;
  if (/\.jar$/i.test(name)) return `${file} cannot start itself. Put it in a folder with a script named policy.`;
  return undefined;
}

/** Why this machine cannot start a program. */
export function whyForeign(file: Listed): string | undefined {
  const bytes = readListed(file, OPENING_BYTES);
  const binary = BINARIES.find(({ opening }) => bytes.toString("latin1").startsWith(opening));
  if (binary === undefined) return undefined;
  const machine = binary.platform === "linux" ? ELF_MACHINES[process.arch] : undefined;
  const isOwnSystem = binary.platform === process.platform;
  if (isOwnSystem && (machine === undefined || bytes[ELF_MACHINE_AT] === machine)) return undefined;
  const builtFor = isOwnSystem ? "another processor" : binary.system;
  return `${quote(file.name)} was built for ${builtFor}. Build it for ${process.platform} on ${process.arch}.`;
}

/** A script that was saved on Windows would not start, so it loses its byte-order mark and carriage returns. */
export function mended(bytes: Buffer): Buffer {
  if (!SCRIPT.test(bytes.toString("latin1", 0, OPENING_BYTES)) || !isUtf8(bytes)) return bytes;
  const text = new TextDecoder().decode(bytes);
  return Buffer.from(/^[^\n]*\r\n/.test(text) ? text.replaceAll("\r\n", "\n") : text);
}
