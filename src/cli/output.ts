import { fstatSync, writeFileSync } from "node:fs";
import { DiskFullError, InputError } from "../core/errors.js";
import { printable } from "../core/words.js";

const STANDARD_OUTPUT = 1;

/** Each map or thread may find the same fault. */
const warned = new Set<string>();

/** A signal gives 128 plus its number. */
export const enum ExitStatus {
  Success = 0,
  Failure = 1,
  BadInput = 2,
}

export { printable };

export function printLines(lines: readonly string[]): void {
  const text = `${lines.join("\n")}\n`;
  try {
    // Node's stream takes a short write to a file for success, so a disk that fills up would cut the text in silence.
    if (fstatSync(STANDARD_OUTPUT).isFile()) writeFileSync(STANDARD_OUTPUT, text);
    else process.stdout.write(text);
  } catch (error) {
    process.stdout.emit("error", error);
  }
}

export function printJson(document: unknown): void {
  printLines([JSON.stringify(document, null, 2)]);
}

/** Says on standard error what the user should know of a command that goes on regardless. */
export function warn(message: string): void {
  if (!warned.has(message)) process.stderr.write(`warning: ${printable(message)}\n`);
  warned.add(message);
}

/** Such an option is never an error, so that a command line that worked once keeps working. */
export function warnOfNoEffect(option: string, reason: string): void {
  warn(`${option} has no effect, since ${reason}.`);
}

/** Says what went wrong, and sets the status with which the command will end. */
export function fail(message: string, status = ExitStatus.Failure): void {
  console.error(`error: ${printable(message)}`);
  process.exitCode = status;
}

/** A policy's traceback, to print under its failure. */
export function tracebackLines(traceback = ""): string[] {
  const lines = traceback.replaceAll("\t", "  ").split(/\r?\n/);
  return lines.filter((line) => line.trim() !== "").map((line) => `  ${printable(line)}`);
}

export function printTraceback(traceback: string | undefined): void {
  for (const line of tracebackLines(traceback)) console.error(line);
}

/** One line for a fault of the input or the system, and the whole stack for a bug. */
export function reportError(error: unknown): void {
  if (error instanceof InputError) fail(error.message, ExitStatus.BadInput);
  else if (error instanceof DiskFullError || (error instanceof Error && "syscall" in error)) fail(error.message);
  else {
    console.error(error);
    process.exitCode = ExitStatus.Failure;
  }
}

/** Indented rows whose columns line up. */
export function table(rows: readonly (readonly string[])[]): string[] {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) =>
    `  ${row.map((cell, column) => printable(cell).padEnd(width(column))).join("  ")}`.trimEnd(),
  );
}
