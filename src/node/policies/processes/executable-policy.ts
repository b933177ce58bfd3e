// Plays any program that reads and writes one JSON value a line. docs/reference/programs.md has the protocol.
import { basename, resolve } from "node:path";
import { isPlainObject } from "../../../core/config.js";
import { InputError, quote, reasonOf } from "../../../core/errors.js";
import type { Game, Observations } from "../../../core/game.js";
import type { Decision, Policy, PolicyDefinition, PolicyNote, PolicySetup } from "../../../core/policy.js";
import { paramsSchema } from "../params-schema.js";
import type { Child } from "./child.js";
import { ProcessError } from "./process-error.js";
import { STARTING_SECONDS } from "./settings.js";
import { type StartChild, startChild } from "./start-child.js";

const MOST_LINE_CHARACTERS = 1_000_000;
const MOST_TRACEBACK_LINES = 100;
const ADVICE = "Only answers to steps go to standard output: print anything else to standard error.";
const NO_INTERPRETER = "The interpreter that it names is missing. Check its #! line, which must not end in CRLF.";
/** From the shell that starts an entrant, when the file is there but cannot be run. */
const SHELL_FINDS_NONE = /^sh: .*(exec: .*not found|bad interpreter|required file not found)/;

/** A blank line, or Java's word that it has read a sandbox's options. */
const NO_NEWS = /^\s*$|^Picked up JAVA_TOOL_OPTIONS/;

/** The line that says why it failed, which some languages put before their stack and some after it. */
function causeIn(lines: readonly string[]): string {
  const at = lines.findLastIndex((line) => /^\S.*(error|exception|panicked)|^(error|exception|panic)/i.test(line));
  return (lines.at(at)?.endsWith(":") ? lines.slice(at, at + 2 || undefined).join(" ") : (lines.at(at) ?? "")).trim();
}

export function explainProgram(printed: string, kind: ProcessError["kind"]): { detail: string; traceback?: string } {
  if (SHELL_FINDS_NONE.test(printed)) return { detail: NO_INTERPRETER };
  // Go also prints the stacks of its own runtime.
  const own = printed.split("\n\n").filter((part) => kind === "timeout" && /^main\./m.test(part));
  const lines = (own.join("\n") || printed).split(/\r?\n/).filter((line) => !NO_NEWS.test(line));
  const traceback = lines.slice(-MOST_TRACEBACK_LINES).join("\n") || undefined;
  if (kind === "timeout") return { detail: "End each answer with a newline, and flush it.", traceback };
  return { detail: traceback ? `It printed: ${reasonOf({ message: causeIn(lines) })}` : "", traceback };
}

function parseAnswer(line: string): { actions: Decision; notes?: readonly PolicyNote[] } | undefined {
  try {
    const answer = JSON.parse(line);
    if (Array.isArray(answer)) return { actions: answer };
    if (!isPlainObject(answer) || !Array.isArray(answer.actions)) return undefined;
    return { actions: answer.actions, notes: Array.isArray(answer.notes) ? answer.notes : undefined };
  } catch {
    return undefined;
  }
}

type Answer = NonNullable<ReturnType<typeof parseAnswer>>;

function startProcess(file: string, start: StartChild): Child<Answer> {
  const child = start<Answer>({ command: file, defaults: { RUST_BACKTRACE: "1" }, explain: explainProgram });
  let unended = "";
  let isBroken = false;
  function take(line: string): void {
    const answer = parseAnswer(line);
    if (child.isAsked && answer !== undefined) child.answer(answer);
    else refuse(line);
  }
  function refuse(line: string): void {
    isBroken = true;
    const reason = `It wrote ${quote(line)}${child.isAsked ? ", not a JSON list of actions" : " when no answer was due"}.`;
    // Its episode may be over, and have been played with such lines for answers.
    if (!child.isAsked && start === startChild)
      process.stderr.write(`warning: ${quote(basename(file))}: ${reason} ${ADVICE}\n`);
    void child.stop(`${reason} ${ADVICE}`);
  }
  child.output.setEncoding("utf8").on("data", (text: string) => {
    const lines = (unended + text).split("\n");
    unended = lines.pop() ?? "";
    for (const line of lines.map((each) => each.trim())) if (line !== "" && !isBroken) take(line);
    if (unended.length <= MOST_LINE_CHARACTERS) return;
    unended = "";
    void child.stop(`It wrote a line of over ${MOST_LINE_CHARACTERS} characters. ${ADVICE}`);
  });
  return child;
}

/** The processes of one file. Each plays one group of agents at a time, and is kept for the next episode. */
export class Program {
  private readonly idle: Child<Answer>[] = [];
  private readonly used = new WeakSet<Child<Answer>>();
  /** A program that has hung before its first answer is not given the longer time again. */
  private startingSeconds = STARTING_SECONDS;

  constructor(
    private readonly file: string,
    private readonly start = startChild,
  ) {}

  /** Rejects with the system's error if it cannot be run. */
  async check(): Promise<void> {
    if (this.idle.length > 0) return;
    const child = startProcess(this.file, this.start);
    await child.started;
    this.idle.push(child);
  }

  /** Sends the first lines of an episode, and gives the process that answered them. */
  async begin(lines: string): Promise<[Child<Answer>, Answer]> {
    const child = this.idle.pop() ?? startProcess(this.file, this.start);
    const isNew = !this.used.has(child);
    this.used.add(child);
    child.input.write(lines);
    try {
      const answer = await child.expect(isNew ? this.startingSeconds : 0);
      this.startingSeconds = STARTING_SECONDS;
      return [child, answer];
    } catch (error) {
      const hasHung = error instanceof ProcessError && error.kind === "timeout";
      if (isNew && hasHung) this.startingSeconds = 0;
      if (isNew || hasHung) throw error;
      // How it left its last episode, as by exiting, is not this one's fault.
      return this.begin(lines);
    }
  }

  keep(child: Child<Answer>): void {
    if (!child.isGone) this.idle.push(child);
  }
}

function listOf(rows: readonly Observations[]): string {
  return `[[${rows.map((row) => row.join()).join("],[")}]]`;
}

function createPolicy(game: Game, program: Program, { agents, config, shape, params, random }: PolicySetup): Policy {
  const layout = shape.encoding === undefined ? game.layout?.(config) : undefined;
  const start = { type: "start", game: game.name, seed: random.bits(), agents, config, shape, params, layout };
  let child: Child<Answer> | undefined;
  let answer: Answer | undefined;
  return {
    async act(observations, masks) {
      const step = `{"type":"step","observations":${listOf(observations)},"masks":${listOf(masks)}}\n`;
      if (child === undefined) [child, answer] = await program.begin(`${JSON.stringify(start)}\n${step}`);
      else {
        child.input.write(step);
        answer = await child.expect();
      }
      return answer.actions;
    },
    notes: () => answer?.notes ?? [],
    end(scores) {
      if (child === undefined) return;
      child.input.write(`${JSON.stringify({ type: "end", scores })}\n`);
      program.keep(child);
    },
  };
}

/** `paramNames` are the keys that follow the `?` of its spec. */
export async function loadProgram(
  game: Game,
  path: string,
  paramNames: readonly string[],
  program: Program,
): Promise<PolicyDefinition> {
  await program.check().catch((cause: NodeJS.ErrnoException) => {
    const reason =
      cause.code === "ENOENT"
        ? NO_INTERPRETER
        : `The system cannot run it (${cause.code}). Check that it is built for this machine.`;
    throw new InputError(`${path}: ${reason}`, { cause });
  });
  return {
    name: path,
    about: "A program.",
    params: paramsSchema(path, undefined, paramNames),
    takesControl: true,
    takesEncoding: true,
    isProxy: true,
    create: (setup) => createPolicy(game, program, setup),
  };
}

const programs = new Map<string, Program>();

/** Likewise, with the processes that this thread keeps for the file. */
export function loadExecutable(game: Game, path: string, paramNames: readonly string[]): Promise<PolicyDefinition> {
  const file = resolve(path);
  const program = programs.get(file) ?? new Program(file);
  programs.set(file, program);
  return loadProgram(game, path, paramNames, program);
}
