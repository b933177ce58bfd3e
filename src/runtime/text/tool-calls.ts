// Commands as tools, for the APIs of language models and for MCP.
import { isPlainObject } from "../../core/config.js";
import { quote } from "../../core/errors.js";
import { matchName, suggest } from "../../core/names.js";
import type { Command } from "../../core/text.js";

export interface Tool {
  readonly name: string;
  readonly description: string;
  /** A JSON schema of its arguments. */
  readonly parameters: {
    readonly type: "object";
    readonly properties: Readonly<Record<string, { readonly type: "string"; readonly description: string }>>;
    readonly required: readonly string[];
    readonly additionalProperties: false;
  };
}

export interface ToolCall {
  readonly name: string;
  /** An object, or its JSON as OpenAI's API gives it. */
  readonly arguments?: unknown;
}

/** A command with its arguments in order, or the reason why there is none. */
export type Reading = { readonly name: string; readonly words: readonly string[] } | { readonly reason: string };

export function usageOf({ name, parameters }: Command): string {
  const words = parameters.map((each) => (each.isOptional ? `[${each.name.toUpperCase()}]` : each.name.toUpperCase()));
  return [name, ...words].join(" ");
}

export function toolsOf(commands: readonly Command[]): Tool[] {
  return commands.map(({ name, about, parameters }) => ({
    name,
    description: about,
    parameters: {
      type: "object",
      properties: Object.fromEntries(
        parameters.map((each) => [each.name, { type: "string", description: each.about }]),
      ),
      required: parameters.filter((each) => !each.isOptional).map((each) => each.name),
      additionalProperties: false,
    },
  }));
}

export function findCommand(commands: readonly Command[], name: string): Command | undefined {
  return commands.find((command) => matchName(name, [command.name]) !== undefined);
}

export function unknownCommand(commands: readonly Command[], name: string): Reading {
  const names = commands.map((command) => command.name);
  return { reason: `There is no such command. ${suggest(name, names)}` };
}

export function wordsOf(text: string): string[] {
  return text.split(/\s+/).filter((word) => word !== "");
}

export function parsedOrUndefined(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

function isScalar(value: unknown): boolean {
  return ["string", "number", "boolean"].includes(typeof value);
}

export function readToolCall(commands: readonly Command[], call: ToolCall): Reading {
  const command = findCommand(commands, call.name);
  if (command === undefined) return unknownCommand(commands, call.name);
  const given =
    typeof call.arguments === "string" ? parsedOrUndefined(call.arguments.trim() || "{}") : (call.arguments ?? {});
  const usage = `Write: ${usageOf(command)}`;
  if (!isPlainObject(given)) return { reason: `Its arguments are not a JSON object. ${usage}` };
  const names = command.parameters.map(({ name }) => name);
  const values = new Map<string, string>();
  for (const [key, value] of Object.entries(given)) {
    const name = matchName(key, names);
    if (name === undefined) return { reason: `It has no argument ${quote(key)}. ${usage}` };
    const items = [value ?? []].flat();
    if (!items.every(isScalar)) return { reason: `Its argument ${quote(key)} must be text. ${usage}` };
    values.set(name, items.join(",").trim());
  }
  const missing = command.parameters.find(({ name, isOptional }) => !isOptional && !values.get(name));
  if (missing !== undefined) return { reason: `It lacks the argument "${missing.name}". ${usage}` };
  return { name: command.name, words: names.flatMap((name) => wordsOf(values.get(name) ?? "")) };
}

/**
 * Tool calls as an answer, with a line for each. One that is wrong, or whose words a line would not keep as they are,
 * stays JSON. An answer may hold that too, so the player gets the reason with its next prompt.
 */
export function linesOf(commands: readonly Command[], calls: readonly ToolCall[]): string {
  const lineOf = (call: ToolCall): string => {
    const reading = readToolCall(commands, call);
    const isPlain = "words" in reading && reading.words.every((word) => /^[\w+][\w,+-]*$/.test(word));
    return isPlain
      ? [reading.name, ...reading.words].join(" ")
      : JSON.stringify({ name: call.name, arguments: call.arguments });
  };
  return calls.map(lineOf).join("\n");
}
