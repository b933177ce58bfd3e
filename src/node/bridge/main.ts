// The engine's end of the Python package: `node bridge.js INPUT OUTPUT` answers frames on those two file descriptors.
import { type Frame, Pipes } from "./frames.js";
import { Service } from "./service.js";

type Method = (message: unknown, arrays: readonly Uint8Array[]) => Frame | Promise<Frame>;

const EXPECTED_ERRORS = ["InputError", "PolicyError", "DiskFullError"];

function explain(error: unknown): Frame {
  const { name, message, stack } = error instanceof Error ? error : new Error(String(error));
  return { message: { error: name, text: EXPECTED_ERRORS.includes(name) ? message : stack } };
}

// Ctrl-C reaches the whole process group, and is for Python to act on.
process.on("SIGINT", () => {});

const pipes = new Pipes(Number(process.argv[2]), Number(process.argv[3]));
const service = new Service();

async function answer(message: unknown, given: readonly Uint8Array[]): Promise<Frame> {
  const method = service[(message as { call: keyof Service }).call] as Method;
  const { message: value, arrays } = await method.call(service, message, given);
  return { message: value === null ? null : { value }, arrays };
}

try {
  for (let request = pipes.read(); request !== undefined; request = pipes.read()) {
    pipes.write(await answer(request.message, request.arrays).catch(explain));
  }
} catch (error) {
  if ((error as NodeJS.ErrnoException).code !== "EPIPE") throw error;
}
process.exit();
