// Answers without a strategy, which show what the jobs achieve by themselves.
import type { Random } from "../../../../core/random.js";

const LINES = [
  ...["mine", "align", "scramble", "explore", "scout", "patrol", "assist", "stop"].map((job) => `${job} AGENT`),
  "go AGENT hub",
  "meanwhile AGENT explore",
  "meanwhile AGENT patrol",
];

/** Three commands that the standard rules take, each for one of the prompt's agents. */
export function randomCommands(prompt: string, random: Random): string {
  const pick = (items: readonly string[]): string => items[random.between(0, items.length - 1)];
  const agents = prompt.match(/^\d+(?= \()/gm) ?? [];
  return Array.from({ length: 3 }, () => pick(LINES).replace("AGENT", pick(agents))).join("\n");
}

/** A good split of ten agents, given at the start and never changed. */
export function fixedOpening(prompt: string): string {
  return prompt.startsWith("Tick 0 ") ? "mine 0-2\nalign 3-8\nscramble 9\nmeanwhile all explore" : "wait";
}
