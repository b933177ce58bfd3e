// The engine's end of the Python package: `node main.js DESCRIPTOR` answers frames on that file descriptor.
import { OptionError } from "../../core/errors.js";
import { PolicyError } from "../../runtime/policy-runner.js";
import { failureOf } from "../policies/fault.js";
import { closeProcesses } from "../policies/processes/settings.js";
import { loadUserGames } from "../policies/user-games.js";
import { CALLER, type Frame, pipeOn, RESYNC, type Received } from "./frames.js";
import { Service } from "./service.js";

type Method = (message: unknown, arrays: readonly Uint8Array[]) => Frame | Promise<Frame>;

const EXPECTED_ERRORS = ["InputError", "DiskFullError"];
const PYTHON_LEFT = ["EPIPE", "ECONNRESET"];

function explain(error: unknown): Frame {
  if (error instanceof PolicyError)
    return { message: { error: error.name, failure: failureOf(error), seed: error.result.seed } };
  const { name, message, stack } = error instanceof Error ? error : new Error(String(error));
  const parts = error instanceof OptionError ? error.parts : [EXPECTED_ERRORS.includes(name) ? message : stack];
  return { message: { error: name, parts } };
}

// Ctrl-C reaches the whole process group, and is for Python to act on.
process.on("SIGINT", () => {});

const pipe = pipeOn(CALLER.descriptor);
const service = new Service();
// Each call reports a failure.
const failure = await loadUserGames().then(() => undefined, explain);

function wrap({ message: value, arrays }: Frame): Frame {
  return { message: value === null ? null : { value }, arrays };
}

function answer({ message, arrays }: Received): Frame | Promise<Frame> {
  const { call } = message as { call: keyof Service | typeof RESYNC };
  if (call === RESYNC) return { message };
  if (failure !== undefined) return failure;
  try {
    const result = (service[call] as Method).call(service, message, arrays);
    return result instanceof Promise ? result.then(wrap, explain) : wrap(result);
  } catch (error) {
    return explain(error);
  }
}

try {
  for (let request = pipe.read(); request !== undefined; request = pipe.read()) {
    const frame = answer(request);
    pipe.write(frame instanceof Promise ? await frame : frame);
    service.linger();
  }
} catch (error) {
  if (!PYTHON_LEFT.includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
}
await closeProcesses();
process.exit();
