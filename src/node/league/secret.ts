// A season's secret, from which all its rated seeds follow. docs/reference/league.md gives the formulas to entrants.
import { createHash, createHmac, randomBytes } from "node:crypto";
import { InputError } from "../../core/errors.js";
import { readText, writeOutput } from "../files/files.js";

const RANDOM_BYTES = 32;
/** Its digest is public, so a short one could be found by trying. */
const SHORTEST = 16;
const LONGEST = 1000;

export function createSecret(path: string): void {
  writeOutput(path, `${randomBytes(RANDOM_BYTES).toString("hex")}\n`, false);
}

/** Without the spaces and line ends around it. No error repeats any of it. */
export function readSecret(path: string): string {
  const secret = readText(path).trim().normalize();
  if (secret.length >= SHORTEST && secret.length <= LONGEST && !/\p{Cc}/u.test(secret)) return secret;
  throw new InputError(`${path}: A secret is one line of ${SHORTEST} to ${LONGEST} characters, saved as UTF-8.`);
}

export function digestOf(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}

function derive(secret: string, purpose: string): number {
  return createHmac("sha256", secret).update(purpose).digest().readUInt32BE();
}

export function seedOf(secret: string, draw: number): number {
  return derive(secret, `${draw}`);
}

/** The seed of the entrants' own chance, which tells them nothing of the episode's. */
export function policySeedOf(secret: string, draw: number): number {
  return derive(secret, `policy ${draw}`);
}
