// Reads a command's words as models and people write them.
import { InputError, quote } from "../../../core/errors.js";
import type { Place } from "../../../core/policy.js";
import { agentList } from "./words.js";
import type { Worker } from "./worker.js";

const FILLERS = new Set([
  "agent",
  "agents",
  "and",
  "to",
  "at",
  "the",
  "with",
  "junction",
  "junctions",
  "extractor",
  "extractors",
]);
const EVERYONE = ["all", "everyone", "me"];
const BRACKETED_PLACE = /[([] ?([+-]?\d+) ?[, ] ?([+-]?\d+) ?[)\]]\W*$/;
const BARE_PLACE = /(?:^|(?<!,) )([+-]?\d+), ?([+-]?\d+)\.?$/;
const AGENTS = /^(?:agents?_?|a)?(\d+)(?:-(?:agent_?|a)?(\d+))?$/;

export interface Arguments {
  readonly workers: readonly Worker[];
  /** The words that name no agent, in lower case. */
  readonly words: readonly string[];
  readonly place: Place | undefined;
}

function tokensOf(line: string): string[] {
  return line
    .replace(/(?<=\d) ?(?:-|–|\.\.+| to ) ?(?=\d)/g, "-")
    .replace(/\b(?:agents|junctions|sources|direction|place|activity) ?[=:]/g, " ")
    .replace(/\bjunction (?=\d)/g, "j")
    .split(/[\s,;:.&#()[\]{}<>"'`*]+/)
    .filter((token) => token !== "" && !FILLERS.has(token));
}

/** Undefined if the token is not about agents. */
function agentsNamed(token: string, own: readonly Worker[]): readonly Worker[] | undefined {
  if (EVERYONE.includes(token)) return own;
  if (token === "idle") return own.filter(({ isIdle }) => isIdle);
  const match = AGENTS.exec(token);
  if (match === null) return undefined;
  const [first, last] = [Number(match[1]), Number(match[2] ?? match[1])].sort((one, other) => one - other);
  const named = own.filter(({ agent }) => agent >= first && agent <= last);
  if (named.length === last - first + 1) return named;
  const fault = first === last ? "is not one of your agents" : "has agents that are not yours";
  throw new InputError(`${quote(token)} ${fault}. You lead ${agentList(own.map(({ agent }) => agent))}.`);
}

/** Whoever leads one agent need not name it. `example` is a right command, for the refusal. */
export function readArguments(
  given: readonly string[],
  own: readonly Worker[],
  takesPlace: boolean,
  example: string,
): Arguments {
  const line = given.join(" ").toLowerCase().replace(/\s+/g, " ").trim();
  const place = takesPlace ? (BRACKETED_PLACE.exec(line) ?? BARE_PLACE.exec(line)) : null;
  const tokens = tokensOf(line.slice(0, place?.index));
  const named = tokens.map((token) => agentsNamed(token, own));
  const isUnnamed = named.every((workers) => workers === undefined);
  if (isUnnamed && own.length > 1) {
    throw new InputError(`Say which agents, as in "${example}". You lead ${agentList(own.map(({ agent }) => agent))}.`);
  }
  const workers = isUnnamed ? own : [...new Set(named.flatMap((each) => each ?? []))];
  if (workers.length === 0) throw new InputError("No agent is idle. Name agents by their numbers.");
  return {
    workers,
    words: [...new Set(tokens.filter((_, at) => named[at] === undefined))],
    place: place === null ? undefined : [Number(place[1]), Number(place[2])],
  };
}
