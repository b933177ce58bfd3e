import { describe, expect, it } from "vitest";
import { readCompletion } from "./answer.js";
import { readResponse } from "./response.js";
import { says } from "./testing/stand-in.js";

const COMMANDS = [
  { name: "go", about: "", parameters: ["who", "where"].map((name) => ({ name, about: "" })) },
  { name: "wait", about: "", parameters: [] },
];

function read(message, finishReason) {
  const body = JSON.stringify(says(message, finishReason).body);
  return readCompletion(readResponse({ status: 200, headers: {}, body }), COMMANDS, 7);
}

const call = (id, name, given) => ({ id, type: "function", function: { name, arguments: given } });

describe("a model's answer", () => {
  it.each([
    [{ content: "wait", reasoning_content: "Hm." }],
    [{ content: [{ type: "text", text: "wait" }], reasoning: "Hm." }],
    ["<think>\nHm.\n</think>\nwait"],
    ["Hm.</think>wait"],
    [{ content: "Hm.", tool_calls: [call("a", "wait", "")] }],
  ])("has its reasoning apart: %j", (message) => {
    const { answer } = read(message);
    expect(answer).toEqual({
      text: "wait",
      reasoning: "Hm.",
      usage: { calls: 1, inputTokens: 1000, outputTokens: 10 },
    });
  });

  it.each([
    ["wait\ngo 1 j1", "length", "wait", /cut short.*"go 1 j1" was left out/],
    ["<think>go 1 j1\nand", "length", "", /cut short/],
    [{ content: null }, "content_filter", "", /content filter/],
    [{ content: null, refusal: "I will not." }, "stop", "", /declined to answer: I will not\./],
    [{ content: null, tool_calls: null }, "stop", "", /empty/],
    [" \n", null, "", /empty/],
  ])("says what is wrong with %j, ending in %s", (message, finishReason, text, fault) => {
    const { answer, messages } = read(message, finishReason);
    expect(answer).toMatchObject({ text, faults: [expect.stringMatching(fault)] });
    expect(messages).toEqual([{ role: "assistant", content: text || "(no answer)" }]);
  });

  it("leaves out a tool call that was cut before its arguments", () => {
    const calls = [call("a", "go", { who: 1, where: "j2" }), call("b", "wait", "")];
    const { answer, messages } = read({ content: null, tool_calls: calls }, "length");
    expect(answer).toMatchObject({ text: "go 1 j2", faults: [expect.stringContaining('"wait" was left out')] });
    expect(messages).toMatchObject([{ tool_calls: [{ id: "a" }] }, { tool_call_id: "a" }]);
  });

  it("is sent back with no tool name that the API forbids", () => {
    const { messages } = read({ tool_calls: [call("a", "go there! ".repeat(20), "{}")] }, "tool_calls");
    expect(messages[0].tool_calls[0].function.name).toMatch(/^[\w-]{1,64}$/);
  });

  it("takes lines and several tool calls together, and replies to each call", () => {
    const calls = [
      call("a", "go", '{"where": "j2", "who": 1}'),
      call("a", "go", { who: "2", where: "j3" }),
      call(undefined, "go", '{"who": '),
    ];
    const { answer, messages } = read({ content: "go 0 j1", tool_calls: calls }, "tool_calls");
    expect(answer.text.split("\n").slice(0, 3)).toEqual(["go 0 j1", "go 1 j2", "go 2 j3"]);
    const [{ tool_calls: sent }, ...replies] = messages;
    expect(sent.map(({ id }) => id)).toEqual(["a", "call_7_1", "call_7_2"]);
    expect(replies.map(({ tool_call_id }) => tool_call_id)).toEqual(["a", "call_7_1", "call_7_2"]);
    expect([sent[2].function.arguments, replies[2].content]).toEqual(["{}", expect.stringContaining("not a JSON")]);
  });
});
