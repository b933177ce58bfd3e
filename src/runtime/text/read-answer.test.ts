import { describe, expect, test } from "vitest";
import type { Command } from "../../core/text.js";
import { SAY_COMMAND } from "./messages.js";
import { readAnswer, withoutThinking } from "./read-answer.js";
import { linesOf, toolsOf } from "./tool-calls.js";

const COMMANDS: Command[] = [
  {
    name: "build",
    about: "Builds.",
    parameters: [
      { name: "what", about: "A building." },
      { name: "place", about: "Where.", isOptional: true },
    ],
  },
  { name: "hunt", about: "Hunts.", parameters: [] },
  { name: "mine", about: "Mines.", parameters: [{ name: "agents", about: "Who." }] },
  SAY_COMMAND,
];

function read(answer: string): string[] {
  return readAnswer(COMMANDS, withoutThinking(answer)).map((line) => {
    const text = "reason" in line ? `refused: ${line.reason}` : [line.name, ...line.words].join("|");
    return line.mayBeProse ? `perhaps ${text}` : text;
  });
}

describe("reading an answer", () => {
  test.each([
    "build farm 4,2\nhunt",
    "\uFEFFbuild  farm\t4,2 \r\n\r\nHUNT\r\n",
    "build farm 4,2; hunt;",
    "- build farm 4,2\n* hunt",
    "1. Build farm 4,2\n2) Hunt.",
    "1. `build farm 4,2` for the food\n2. **hunt**: they are weak",
    "`build` farm 4,2 # for food; and more\nhunt - they are weak",
    "build farm 4,2 (we need food)\nAction: hunt",
    "```build farm 4,2; hunt```",
    "build(farm, 4,2)\nhunt()",
    'build(place=[4, 2], what="farm")\n/hunt',
    "Build first, I think.\nhunt later\n```text\nbuild farm 4,2\nhunt\n```\nGood luck",
    "Sure! Here is my plan:\n\n## Orders\n**Economy**\nbuild farm 4,2\n---\nhunt\n\nThat should do; hunt is risky, though.",
    "<think>\nbuild wall\n</think>\nbuild farm 4,2\nhunt\n<think>build tower",
    "build wall, perhaps</think>build farm 4,2\nhunt",
    "Hunt, or not? Let me see.\n<answer>build farm 4,2\nhunt</answer>",
    '<tool_call>\n{"name": "build", "arguments": {"what": "farm", "place": [4, 2]}}\n</tool_call><tool_call>{"name": "hunt"}</tool_call>',
    '```json\n{\n  "commands": [\n    "build farm 4,2",\n    "hunt"\n  ]\n}\n```',
  ])("finds both commands in %j", (answer) => {
    expect(read(answer)).toEqual(["build|farm|4,2", "hunt"]);
  });

  test.each(["biuld farm", "Biuld farm.", "BILD farm", "- buidl(farm)"])(
    "gives the typo in %j its reason",
    (answer) => {
      expect(read(answer)).toEqual([expect.stringMatching(/^refused: There is no such command. Did you mean "build"/)]);
    },
  );

  test.each([
    ["agent 3: mine carbon", "mine|3|carbon"],
    ["Agent 3: Mine.", "mine|3"],
    ["- **Agents 0-2:** mine carbon (we lack it)", "mine|0-2|carbon"],
    ["**Agent 3**: `mine carbon`", "mine|3|carbon"],
    ["Agent 3 - mine carbon", "mine|3|carbon"],
    ["0,2 mine", "mine|0,2"],
    ["all: mine", "mine|all"],
    ["Agent 3: mine 3 carbon", "mine|3|carbon"],
  ])("takes the agents that %j addresses", (answer, line) => {
    expect(read(answer)).toEqual([line]);
  });

  test("takes no number of a list for an agent", () => {
    expect(read("1: mine 3")).toEqual([expect.stringMatching(/^refused/)]);
  });

  test("leaves talk about agents alone", () => {
    expect(read("Agent 3 should mine soon.\nAgent 4 is idle.")).toEqual([]);
  });

  test("marks a sentence that begins like a command", () => {
    expect(read("Hunt is unwise now.")).toEqual(["perhaps hunt|is|unwise|now"]);
  });

  test("takes no argument for a remark", () => {
    expect(read("build farm (4, 2)\nbuild 0 - 3\nbuild farm - home")).toEqual([
      "build|farm|(4,|2)",
      "build|0|-|3",
      "build|farm|-|home",
    ]);
  });

  test("keeps a message whole", () => {
    expect(read('hunt; say Go north; hunt - if you can (or not). # 1\nsay("a, b")')).toEqual([
      "hunt",
      "say|Go|north;|hunt|-|if|you|can|(or|not).|#|1",
      "say|a,|b",
    ]);
  });
});

describe("tool calls", () => {
  test("have a schema for each command", () => {
    expect(toolsOf(COMMANDS)[0]).toEqual({
      name: "build",
      description: "Builds.",
      parameters: {
        type: "object",
        properties: {
          what: { type: "string", description: "A building." },
          place: { type: "string", description: "Where." },
        },
        required: ["what"],
        additionalProperties: false,
      },
    });
  });

  test("become lines that say the same", () => {
    const calls = [
      { name: "build", arguments: '{"place": "4,2", "what": "farm"}' },
      { name: "hunt", arguments: "" },
      { name: "build", arguments: { what: "farm;\nhunt", place: null } },
    ];
    expect(linesOf(COMMANDS, calls.slice(0, 2))).toBe("build farm 4,2\nhunt");
    expect(read(linesOf(COMMANDS, calls))).toEqual(["build|farm|4,2", "hunt", "build|farm;|hunt"]);
  });

  test.each([
    [{ name: "Fly away." }, "no such command"],
    [{ name: "build", arguments: '{"what": "fa' }, "not a JSON object. Write: build WHAT [PLACE]"],
    [{ name: "build", arguments: { place: "home" } }, 'lacks the argument "what"'],
    [{ name: "build", arguments: { what: "farm", size: 2 } }, 'no argument "size"'],
    [{ name: "build", arguments: { what: { kind: "farm" } } }, "must be text"],
  ])("get a reason for %j", (call, reason) => {
    expect(read(linesOf(COMMANDS, [call]))).toEqual([expect.stringContaining(reason)]);
  });
});
