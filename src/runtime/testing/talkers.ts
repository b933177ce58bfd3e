// Players in text for tests of what is kept of them.
import type { PolicyDefinition } from "../../core/policy.js";
import type { Answer } from "../../core/text.js";
import { textPolicy } from "../../core/text-policy.js";

/** Gives the answer for each of its prompts, which it counts from 0. Each takes a call, 100 tokens in and 5 out. */
export function talker(name: string, answer: (turn: number) => Answer): PolicyDefinition {
  return textPolicy(name, "Answers as a test tells it to.", () => {
    let turn = 0;
    return { answer: async () => ({ usage: { calls: 1, inputTokens: 100, outputTokens: 5 }, ...answer(turn++) }) };
  });
}
