// Finds the commands in an answer as models write it. docs/reference/text.md says what is read, skipped and refused.
import { distance } from "fastest-levenshtein";
import { isPlainObject } from "../../core/config.js";
import type { Command } from "../../core/text.js";
import { findCommand, parsedOrUndefined, type Reading, readToolCall, unknownCommand, wordsOf } from "./tool-calls.js";

/** In characters, not counting `<think>` blocks. */
export const LONGEST_ANSWER = 20_000;

/** The command whose argument is free text, in which no sign has a meaning. */
export const SAY = "say";

export type Line = Reading & {
  /** As a refusal quotes it. */
  readonly text: string;
  /** It is somewhat like a command and somewhat like a sentence. */
  readonly mayBeProse?: boolean;
};

const FENCE = /^\s*(?:```|~~~)[\w+-]*\s*$/;
const TAGS = /<\/?(?:tool_call|answer|actions?|commands?)>/gi;
const BULLET = /^(?:[-*+•>]\s+|\(?\d{1,3}[.)]\s+)+/;
const LABEL = /^\**(?:final answer|answer|actions?|commands?)(?: \d+)?\**:\**\s*/i;
const SAYING = /^\s*say\b(?![,-]|\(\w+\s*=):?/i;
/** The words after an unknown first one that make a line talk, however it is written. */
const LONG_LINE = 8;
/** What follows a command to explain it: a comment, a dash, or words in brackets. */
const REMARK = /\s(?:#|\/\/)\s.*$|\s(?:--|[-–—]) \p{L}\S* \S.*$|\s\((?=[^()]*\p{L}{2} \p{L})[^()]*\)\.?$/u;
/** Agents that are addressed before their command, as in "Agents 0-2: mine" or "3: explore". */
const ADDRESS =
  /^(?:agents?[ _]?)?(\d+(?:(?:[ ,–-]|\band\b)+\d+)*|all|idle)(?: agents)? ?(?::|->|→|,| -)? (\S+)(.*)$/is;

export function withoutThinking(answer: string): string {
  // Some chat templates open the block themselves, and a cut answer never closes it.
  const parts = answer.split(/<(\/?)think(?:ing)?>/i);
  let kept = [parts[0]];
  for (let at = 1; at < parts.length; at += 2) {
    if (parts[at] === "") continue;
    if (at === 1) kept = [];
    kept.push(parts[at + 1]);
  }
  return kept.join("\n");
}

function readJson(commands: readonly Command[], text: string): Line[] | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  const data = parsedOrUndefined(text);
  if (data === undefined) return undefined;
  const items = isPlainObject(data) ? (data.commands ?? data.tool_calls ?? data) : data;
  return [items].flat().flatMap((item): Line[] => {
    if (typeof item === "string") return readLine(commands, item);
    const call = isPlainObject(item) && isPlainObject(item.function) ? item.function : item;
    if (!isPlainObject(call) || typeof call.name !== "string") {
      return [{ text: text.trim(), reason: 'A command in JSON is {"name": ..., "arguments": {...}}.' }];
    }
    const reading = readToolCall(commands, { name: call.name, arguments: call.arguments ?? call.parameters });
    return [{ text: "words" in reading ? [reading.name, ...reading.words].join(" ") : call.name, ...reading }];
  });
}

function unquoted(text: string): string {
  return text.trim().replace(/^(["'`])([^"`]*)\1$/, "$2");
}

/** The arguments of `name(a, b)` or `name(key=a)`. A comma between digits is part of a place or a list. */
function readCall(commands: readonly Command[], command: Command, inside: string): Reading {
  const parts = (inside.match(/(?:"[^"]*"|\[[^[\]]*\]|\([^()]*\)|(?<=\d),(?=-?\d)|[^,])+/g) ?? []).map((part) =>
    part.trim(),
  );
  const tidy = (part: string): string =>
    /^[[(].*[\])]$/.test(part) ? part.slice(1, -1).split(",").map(unquoted).join(",") : unquoted(part);
  if (!parts.some((part) => /^\w+\s*=/.test(part)))
    return { name: command.name, words: parts.map(tidy).flatMap(wordsOf) };
  const entries = parts.map((part, at) => {
    const [, key = command.parameters[at]?.name ?? part, value = part] = /^(\w+)\s*=\s*(.*)$/.exec(part) ?? [];
    return [key, tidy(value)];
  });
  return readToolCall(commands, { name: command.name, arguments: Object.fromEntries(entries) });
}

function isTypo(commands: readonly Command[], word: string): boolean {
  const letters = (text: string): string => [...text.toLowerCase()].sort().join("");
  const isNear = (name: string): boolean =>
    distance(word.toLowerCase(), name.toLowerCase()) <= 1 || letters(word) === letters(name);
  return word.length >= 4 && word.length <= 40 && commands.some(({ name }) => isNear(name));
}

/** Puts agents that a line addresses where its command takes them. Any other line stays as it is. */
function withAgentsAfterName(commands: readonly Command[], text: string): string {
  const [, agents, word = "", rest] = ADDRESS.exec(text) ?? [];
  const command = findCommand(commands, word.replace(/[.!]$/, ""));
  if (command?.parameters[0]?.name !== "agents") return text;
  if (wordsOf(rest)[0] === agents) return `${command.name}${rest}`;
  // Before a command with agents of its own, a number may be that of a list.
  return /^ +(?:\d|all\b|idle\b|agent)/i.test(rest) ? text : `${command.name} ${agents}${rest}`;
}

function readCommand(commands: readonly Command[], given: string): Line[] {
  const marked = /^(`{1,3}|\*\*)(.+?)\1(.*)$/.exec(given);
  // Marks may be around the name alone, or around the whole command with its explanation after them.
  const bare = given.replace(/`|\*\*/g, "");
  const ordered = withAgentsAfterName(commands, bare);
  const isWhole = marked !== null && ordered === bare && (/[\s(]/.test(marked[2]) || /^\s*[:.]/.test(marked[3]));
  const unmarked = isWhole ? marked[2] : ordered;
  const text = unquoted(unmarked.replace(REMARK, ""));
  if (!/[\p{L}\p{N}]/u.test(text) || /^(?:#|\/\/|\|)/.test(text)) return [];
  const [, first = "", rest = ""] = /^\/?([\p{L}\p{N}_'’-]*)(.*)$/su.exec(text) ?? [];
  const command = findCommand(commands, first);
  const words = wordsOf(rest.replace(/^[:,]|[.!]{1,3}$/g, "")).map(unquoted);
  const isCapitalised = /^\p{Lu}(?!\p{Lu})/u.test(first);
  const isHeading = text.endsWith(":") || (given.startsWith("**") && command === undefined);
  if (command !== undefined) {
    const inside = /^\((.*)\)[.,]?$/.exec(rest)?.[1];
    if (inside !== undefined) return [{ text, ...readCall(commands, command, inside) }];
    if (isCapitalised && (isHeading || /^,|\?$/.test(rest))) return [];
    const isWordy = words.length > command.parameters.length + 1 || (words.length >= 2 && /[.!]$/.test(rest));
    return [{ text, name: command.name, words, mayBeProse: isCapitalised && isWordy }];
  }
  const isSentence = isCapitalised && (/^[:,]|[.!?]/.test(rest) || words.length === 0);
  const isProse = isSentence || words.length >= LONG_LINE || /^(?:ok|okay)$/i.test(first);
  if (isHeading || (isProse && !(words.length <= 3 && isTypo(commands, first)))) return [];
  const mayBeProse = isCapitalised && words.length >= (isSentence ? 2 : 3);
  return [{ text, ...unknownCommand(commands, first || text), mayBeProse }];
}

function readLine(commands: readonly Command[], line: string): Line[] {
  const text = line
    .trim()
    .replace(BULLET, "")
    .replace(LABEL, "")
    .replace(/^(`{1,3})([^`]+)\1$/, "$2");
  const json = readJson(commands, text.replace(/,$/, ""));
  if (json !== undefined) return json;
  const pieces = text.replace(/^;+/, "").split(";");
  const lines: Line[] = [];
  for (const [at, piece] of pieces.entries()) {
    if (SAYING.test(piece) && findCommand(commands, SAY) !== undefined) {
      const said = pieces.slice(at).join(";").trim();
      const message = said.replace(SAYING, "").replace(/^\((.*)\)$/, "$1");
      return [...lines, { text: said, name: SAY, words: wordsOf(unquoted(message)) }];
    }
    const read = readCommand(commands, piece.trim());
    // A semicolon within a sentence or a remark starts no command.
    const isSentence =
      at === 0 && /^\p{Lu}.*[.!?]$/u.test(text) && !read.some((each) => "name" in each && !each.mayBeProse);
    if (isSentence) return readCommand(commands, text);
    if (at === 0 && read.length === 0) return [];
    lines.push(...read);
    if (/\s(?:#|\/\/)\s/.test(piece)) break;
  }
  return lines;
}

function readBlock(commands: readonly Command[], lines: readonly string[]): Line[] {
  return readJson(commands, lines.join("\n")) ?? lines.flatMap((line) => readLine(commands, line));
}

/** The lines that are meant as commands, from an answer without its thinking. */
export function readAnswer(commands: readonly Command[], answer: string): Line[] {
  // Every second block lies between fences.
  const blocks: string[][] = [[]];
  for (const line of answer.replace(TAGS, "\n").split(/\r\n|[\n\r\u2028\u2029]/)) {
    if (FENCE.test(line)) blocks.push([]);
    else blocks[blocks.length - 1].push(line);
  }
  const read = blocks.map((lines) => readBlock(commands, lines));
  const fenced = read.filter((_, at) => at % 2 === 1).flat();
  return fenced.some((line) => "name" in line) ? fenced : read.flat();
}
