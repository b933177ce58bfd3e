import type { Place } from "../../../../src/core/policy.js";
import type { Command } from "./command.js";

/** What the controls last had to say to a person. */
export interface Notice {
  readonly text: string;
  readonly tone: "plain" | "refusal" | "alarm";
  /** A command that was refused for its price alone. Giving it again queues it. */
  readonly unaffordable?: Command;
  /** Where the news happened. */
  readonly tile?: Place;
  /** Whether it tells of a battle that goes on. */
  readonly isFighting?: boolean;
}
