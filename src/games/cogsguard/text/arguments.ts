// Reads a command's words as models and people write them.
import { InputError, quote } from "../../../core/errors.js";
import type { Place } from "../../../core/policy.js";
import { agentList } from "./words.js";
import type { Worker } from "./worker.js";

const FILLERS = /^(?:agents?|junctions?|extractors?|and|to|at|the|with|me)?$/;
const AGENTS = /^(?:agents?_?|a)?(\d+)(?:-(?:agent_?|a)?(\d+))?$/;
/** Prompts write a building as "J1(3,4)", which a player may copy. */
const PLACE_AFTER_NAME = /(?<=\b[hjocgs]\d{1,5}) ?\( ?-?\d+ ?, ?-?\d+ ?\)/g;
const BRACKETED_PLACE = /[([] ?([+-]?\d+) ?[, ] ?([+-]?\d+) ?[)\]]\.?$/;
const BARE_PLACE = /(?:^|(?<!,) )([+-]?\d+), ?([+-]?\d+)\.?$/;
const EXAMPLE_ENDINGS: Readonly<Record<string, string>> = { go: " J1", meanwhile: " explore" };

export const PLACE_HINT = "Give one name from the prompt, such as J1, or one place in brackets, such as (12,-5).";

export interface Arguments {
  readonly workers: readonly Worker[];
  /** The words that name no agent, in lower case. */
  readonly words: readonly string[];
  readonly place: Place | undefined;
}

function tokensOf(line: string): string[] {
  return line
    .replace(/(?<=\d) ?(?:-|–|\.\.\.?| to ) ?(?=\d)/g, "-")
    .replace(/\b(?:agents|junctions|sources|direction|place|activity) ?[=:]/g, " ")

    .split(/[\s,;:.&#()[\]{}<>"'`*]+/)
    .filter((token) => !FILLERS.test(token));
}

function youLead(own: readonly Worker[]): string {
  return `You lead ${agentList(own.map(({ agent }) => agent))}.`;
}

/** Undefined if the token is not about agents. */
function agentsNamed(token: string, own: readonly Worker[]): readonly Worker[] | undefined {
  if (token === "all" || token === "everyone") return own;
  if (token === "idle") return own.filter(({ isIdle }) => isIdle);
  const match = AGENTS.exec(token);
  if (match === null) return undefined;
  const [first, last] = [Number(match[1]), Number(match[2] ?? match[1])].sort((one, other) => one - other);
  const named = own.filter(({ agent }) => agent >= first && agent <= last);
  if (named.length === last - first + 1) return named;
  const fault = first === last ? "is not one of your agents" : "has agents that are not yours";
  throw new InputError(`${quote(token)} ${fault}. ${youLead(own)}`);
}

/** The place that ends a line, and the tokens before it. A place's numbers must never be taken for agents. */
function split(command: string, line: string): { tokens: string[]; place?: Place } {
  const bracketed = BRACKETED_PLACE.exec(line);
  if (command !== "go") {
    const isPlace = bracketed !== null && /\d|all|idle/.test(line.slice(0, bracketed.index));
    if (isPlace) throw new InputError('Only "go" takes a place. Use a name from the prompt, or leave it out.');
    return { tokens: tokensOf(line) };
  }
  const match = bracketed ?? BARE_PLACE.exec(line);
  if (match === null && /(?:^|[ ,])[+-]?\d+$/.test(line) && !/[a-z]\d|hub/.test(line)) throw new InputError(PLACE_HINT);
  return {
    tokens: tokensOf(line.slice(0, match?.index)),
    ...(match && { place: [Number(match[1]), Number(match[2])] }),
  };
}

/** Whoever leads one agent need not name it. */
export function readArguments(command: string, given: readonly string[], own: readonly Worker[]): Arguments {
  const line = given
    .join(" ")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/\bjunction (?=\d)/g, "j")
    .replace(PLACE_AFTER_NAME, "")
    .trim();
  const { tokens, place } = split(command, line);
  const named = tokens.map((token) => agentsNamed(token, own));
  const example = `"${command} ${own[0].agent}${EXAMPLE_ENDINGS[command] ?? ""}"`;
  const runs = named.filter((each, at) => each !== undefined && named[at - 1] === undefined).length;
  if (runs === 0 && own.length > 1) throw new InputError(`Say which agents, as in ${example}. ${youLead(own)}`);
  if (runs > 1)
    throw new InputError(`Name the agents together, as in ${example}. Give no amounts, and one command a line.`);
  const workers = runs === 0 ? own : [...new Set(named.flatMap((each) => each ?? []))];
  if (workers.length === 0) throw new InputError("No agent is idle. Name agents by their numbers.");
  return { workers, words: [...new Set(tokens.filter((_, at) => named[at] === undefined))], place };
}
