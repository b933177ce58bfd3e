// The process in which an entrant's module or network plays one episode. It answers the frames of `PythonHost`, as
// Python's own host does. Thousands of these start in a league, so it is built apart, without zod and the games.
import { basename } from "node:path";
import { quote } from "../../../core/errors.js";
import type { Observations } from "../../../core/game.js";
import type { Decision, Policy, PolicySetup } from "../../../core/policy.js";
import { Random } from "../../../core/random.js";
import { bytesOf } from "../../../runtime/snapshot-bytes.js";
import { type Frame, pipeOn } from "../../python/frames.js";
import { withPlace } from "../fault.js";
import { exportsOf } from "../module-exports.js";
import type { HostedSource } from "../processes/answers.js";
import type { Hosted } from "./hosted.js";
import { importEngine, importModule } from "./modules.js";

const DESCRIPTOR = 3;
const MOST_ID = 255;
/** Even at three bytes a character, it fits in an answer. */
const MOST_COMPILED_CHARACTERS = 300_000;

interface Start extends Pick<PolicySetup, "agents" | "config" | "shape" | "params"> {
  readonly words: number[];
  readonly stateSize: number;
  readonly takesNotes: boolean;
}

type Call =
  | { readonly call: "ready" }
  | { readonly call: "load"; readonly game: string; readonly source: HostedSource }
  | { readonly call: "act"; readonly start: readonly Start[] };

/** Whether JSON carries them unchanged, so that the proxy can check a spec against them. */
function arePlain(params: unknown): params is Record<string, unknown> | undefined {
  const isPlain = (value: unknown): boolean => ["string", "boolean"].includes(typeof value) || Number.isFinite(value);
  return params === undefined || (params?.constructor === Object && Object.values(params).every(isPlain));
}

async function load(game: string, { file, kind, params: given }: HostedSource, compiled: Map<string, string>) {
  if (kind !== "module") return (await importEngine()).loadWithEngine(game, file, given);
  const module = await importModule(file, compiled);
  const { params, readsState, control, encoding, create } = exportsOf(basename(file), module);
  if (!arePlain(params)) return (await importEngine()).loadWithEngine(game, file, given, module);
  const text = (value: unknown): string | null => (typeof value === "string" ? value : null);
  const facts = { params: params ?? null, takesParams: true, readsState };
  return { facts: { ...facts, control: text(control), encoding: text(encoding) }, create } satisfies Hosted;
}

function rowsOf<Rows extends Observations>(all: Rows, count: number): Rows[] {
  const size = all.length / count;
  return Array.from({ length: count }, (_, row) => all.subarray(row * size, (row + 1) * size) as Rows);
}

function isByte(action: unknown): boolean {
  return typeof action === "number" && (action & MOST_ID) === action;
}

/** Gives the function that plays each step, from the bytes of the observations, the masks and the state. */
function begin(hosted: Hosted, start: Start): (arrays: readonly Uint8Array[]) => Promise<Frame> {
  const { agents, config, shape, params, words, stateSize, takesNotes } = start;
  const count = agents.length;
  const observations = new (shape.observation.type === "uint8" ? Uint8Array : Float32Array)(
    count * shape.observation.size,
  );
  const masks = new Uint8Array(count * shape.actions.length);
  const state = new Int32Array(stateSize);
  const inputs = [observations, masks, state].map(bytesOf);
  const rows = [rowsOf(observations, count), rowsOf(masks, count)] as const;
  const random = new Random(Int32Array.from(words));
  const policy: Policy = hosted.create({ agents, config, shape, params, random, state: stateSize ? state : undefined });
  if (typeof policy?.act !== "function") {
    const given = policy instanceof Promise ? "a promise" : quote(policy);
    throw new Error(`It must return an object with an act function, not ${given}.`);
  }
  return async (arrays) => {
    for (const [at, input] of inputs.entries()) input.set(arrays[at]);
    const decision: Decision = await policy.act(...rows);
    if (typeof decision !== "object" || typeof decision?.length !== "number")
      throw new Error(
        `It must return a list of one action for each agent that it plays (${count}), not ${quote(decision)}.`,
      );
    const actions = Array.from(decision);
    if (takesNotes && policy.notes) return { message: [{ actions, notes: policy.notes() }] };
    const areIds = actions.length === count && actions.every(isByte);
    return areIds ? { message: null, arrays: [Uint8Array.from(actions as number[])] } : { message: [actions] };
  };
}

function failureOf(error: unknown): Frame {
  const reason = error instanceof Error ? error.message : `It threw ${quote(error)}.`;
  return { message: { failure: "error", ...withPlace(reason, error) } };
}

async function serve(): Promise<never> {
  const pipe = pipeOn(DESCRIPTOR);
  let hosted: Hosted;
  let step: ReturnType<typeof begin> | undefined;

  async function answer(message: Call, arrays: readonly Uint8Array[]): Promise<Frame> {
    if (message.call === "ready") return { message: null };
    if (message.call === "act") {
      step ??= begin(hosted, message.start[0]);
      return step(arrays);
    }
    const isFirst = arrays[0].length === 0;
    const compiled = new Map<string, string>(isFirst ? [] : JSON.parse(arrays[0].toString()));
    hosted = await load(message.game, message.source, compiled);
    const code = isFirst && compiled.size > 0 ? JSON.stringify([...compiled]) : "";
    return { message: hosted.facts, arrays: [Buffer.from(code.length < MOST_COMPILED_CHARACTERS ? code : "")] };
  }

  for (let frame = pipe.read(); frame !== undefined; frame = pipe.read()) {
    await answer(frame.message as Call, frame.arrays)
      .then((reply) => pipe.write(reply))
      .catch((error) => pipe.write(failureOf(error)));
  }
  process.exit();
}

// A promise that never settles is then a timeout, and not a silent exit.
setInterval(() => undefined, 2 ** 30);
void serve();
