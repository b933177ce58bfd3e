// Plays an organiser for the tests, in a process whose user, environment and end they choose.
// It asks one child for some lines, and prints what came of that.
import { Child } from "../../policies/processes/child.js";
import { ProcessError } from "../../policies/processes/process-error.js";
import { checkSandbox } from "../check.js";
import type { SandboxLimits, SandboxOptions } from "../options.js";

export interface Trial {
  readonly line: readonly string[];
  readonly sandbox?: SandboxOptions;
  readonly steps: number;
  /** Of each question but the first, which is an empty line. */
  readonly stepBytes?: number;
  /** Between an answer and the next question. */
  readonly pauseMs?: number;
  readonly checksFirst?: boolean;
  /** It kills itself, and not the child, after the last answer. */
  readonly dies?: boolean;
}

export interface Outcome {
  answers: string[];
  error?: string;
  kind?: string;
  printed?: string;
  log?: string;
  used?: Partial<SandboxLimits>;
}

async function play(trial: Trial, outcome: Outcome): Promise<void> {
  const { line, sandbox, steps, stepBytes = 0, pauseMs = 0, checksFirst, dies } = trial;
  const { answers } = outcome;
  if (checksFirst) await checkSandbox(sandbox);
  const [command, ...args] = line;
  const explain = (printed: string) => ({ detail: printed.trim().split("\n").at(-1) ?? "", traceback: printed });
  const child = new Child<string>({ command, args, defaults: {}, sandbox, explain });
  child.output.setEncoding("utf8").on("data", (text: string) => text.endsWith("\n") && child.answer(text.trim()));
  for (let step = 0; step < steps; step++) {
    child.input.write(`${" ".repeat(step && stepBytes)}\n`);
    answers.push(await child.expect(step === 0 ? 60 : 0));
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
  }
  Object.assign(outcome, { used: child.used, log: child.log });
  if (dies) process.stdout.write(JSON.stringify({ answers }), () => process.kill(process.pid, "SIGKILL"));
  else await child.stop("It is over.");
}

const trial: Trial = JSON.parse(process.argv[2]);
const outcome: Outcome = { answers: [] };
await play(trial, outcome).catch((error: Error) => {
  outcome.error = error.message;
  if (error instanceof ProcessError) Object.assign(outcome, { kind: error.kind, printed: error.traceback });
});
if (!trial.dies) process.stdout.write(JSON.stringify(outcome));
