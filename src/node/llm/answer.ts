// What a completion means for the game, and how the model is reminded of it.
import { quote, reasonOf } from "../../core/errors.js";
import type { Answer, Command } from "../../core/text.js";
import { linesOf, readToolCall } from "../../runtime/text/tool-calls.js";
import { type Completion, type Message, usageOf } from "./chat.js";

/** Some servers leave a model's thoughts in its content. The template may have opened the tag, and a cut leaves it open. */
const THOUGHTS = /^\s*<think>([\s\S]*?)(?:<\/think>|$)|^([\s\S]*?)<\/think>/;
/** The API allows a function no longer name. */
const LONGEST_NAME = 64;
const TAKEN = "Passed to the game. The next prompt says if it was refused.";

function splitThoughts(content: string): { thoughts: string; lines: string[] } {
  const [whole = "", opened, unopened] = THOUGHTS.exec(content) ?? [];
  return { thoughts: opened ?? unopened ?? "", lines: content.slice(whole.length).split(/\r?\n/) };
}

/** Half a command may be another valid one: "j1" is half of "j12", and a call may be cut before its arguments. */
function takeUnfinished(lines: string[], toolCalls: Completion["toolCalls"]): string {
  if (toolCalls.length === 0) return (lines.pop() ?? "").trim();
  return toolCalls.at(-1)?.arguments === "{}" ? (toolCalls.pop()?.name ?? "") : "";
}

function faultOf({ finishReason, refusal }: Completion, cutLine: string, isEmpty: boolean): string | undefined {
  if (refusal !== "") return `The model declined to answer: ${reasonOf(new Error(refusal))}`;
  const unfinished = cutLine === "" ? "" : `, and its unfinished line ${quote(cutLine)} was left out`;
  if (finishReason === "content_filter") return `The server's content filter stopped the answer${unfinished}.`;
  if (finishReason === "length")
    return `The answer was cut short at its limit of tokens${unfinished}. Think less, and give the commands first.`;
  return isEmpty ? 'The answer was empty. Give a command, or "wait".' : undefined;
}

/** The answer for the game, and the messages that stand for it in the history. */
export function readCompletion(
  completion: Completion,
  commands: readonly Command[],
  turn: number,
): { answer: Answer; messages: Message[] } {
  const { thoughts, lines } = splitThoughts(completion.content);
  const toolCalls = [...completion.toolCalls];
  const isCut = completion.finishReason === "length" || completion.finishReason === "content_filter";
  const cutLine = isCut ? takeUnfinished(lines, toolCalls) : "";
  // Beside tool calls, a model's content is mostly talk.
  const isCommand = (line: string): boolean =>
    completion.toolCalls.length === 0 || commands.some(({ name }) => name === line.trim().split(/\s/)[0]);
  const text = [...lines.filter(isCommand), linesOf(commands, toolCalls)].join("\n").trim();
  const talk = lines.filter((line) => !isCommand(line)).join("\n");
  // Whatever is not played still shows in the replay.
  const reasoning = [completion.reasoning, thoughts, talk, cutLine].flatMap((part) => part.trim() || []).join("\n\n");
  const fault = faultOf(completion, cutLine, text === "");
  const answer = {
    text,
    ...(reasoning !== "" && { reasoning }),
    usage: usageOf(completion),
    ...(fault !== undefined && { faults: [fault] }),
  };

  // Servers refuse a history with an empty message, arguments that are not JSON, or ids that are missing or repeated.
  const content = lines.join("\n").trim();
  if (toolCalls.length === 0) return { answer, messages: [{ role: "assistant", content: content || "(no answer)" }] };
  const refusals = toolCalls.map((call) => {
    const reading = readToolCall(commands, call);
    return "reason" in reading ? `Refused: ${reading.reason}` : undefined;
  });
  const sent = toolCalls.map(({ id, name, arguments: given }, at) => ({
    id: id !== "" && toolCalls.findIndex((other) => other.id === id) === at ? id : `call_${turn}_${at}`,
    type: "function" as const,
    function: {
      name: name.replace(/[^\w-]/g, "_").slice(0, LONGEST_NAME) || "unnamed",
      arguments: refusals[at] ? "{}" : given,
    },
  }));
  const replies = sent.map(
    ({ id }, at): Message => ({ role: "tool", tool_call_id: id, content: refusals[at] ?? TAKEN }),
  );
  return { answer, messages: [{ role: "assistant", content, tool_calls: sent }, ...replies] };
}
