#!/usr/bin/env node
import { CommanderError } from "commander";
import { DiskFullError, InputError } from "../core/errors.js";
import { ExitStatus, printable } from "./output.js";
import { createProgram } from "./program.js";

function report(error: unknown): ExitStatus {
  // Commander has printed its own message, or the help that was asked for.
  if (error instanceof CommanderError) return error.exitCode === 0 ? ExitStatus.Success : ExitStatus.BadInput;
  if (error instanceof InputError) {
    console.error(`error: ${printable(error.message)}`);
    return ExitStatus.BadInput;
  }
  console.error(error instanceof DiskFullError ? `error: ${printable(error.message)}` : error);
  return ExitStatus.Failure;
}

// A reader such as `head` may leave early, which is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  process.exit(error.code === "EPIPE" ? process.exitCode : report(error));
});

try {
  await createProgram().parseAsync();
} catch (error) {
  process.exitCode = report(error);
}
