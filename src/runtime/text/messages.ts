import type { Command, Message } from "../../core/text.js";
import { counted } from "../../core/words.js";
import { SAY } from "./read-answer.js";

/** In characters, for all that one player says in one tick. */
export const LONGEST_MESSAGE = 200;
/** The characters of messages in one prompt: room for nine teammates' longest. */
const ROOM = 2100;

export const SAY_COMMAND: Command = {
  name: SAY,
  about: `Tell your teammates something, in up to ${LONGEST_MESSAGE} characters. Those who play in text read it in their next prompt.`,
  parameters: [{ name: "message", about: "What to tell them." }],
};

/**
 * One player's end of the messages of an episode. What is said in a tick is read from the next tick on, in the order
 * of ticks and then of agents, so that it does not matter which player answers first.
 */
export class Mailbox {
  /** The first tick whose messages it has not read. */
  private unreadFrom = 0;

  constructor(
    private readonly messages: Message[],
    private readonly agents: readonly number[],
    private readonly teammates: readonly number[],
  ) {}

  /** Gives the reason if it is refused. */
  send(step: number, words: readonly string[]): string | undefined {
    const { messages, agents } = this;
    if (words.length === 0) return "Write the message after it.";
    const at = messages.findLastIndex((message) => message.step === step && message.from === agents);
    const text = [...(at < 0 ? [] : [messages[at].text]), ...words].join(" ").replace(/\p{Cc}/gu, "");
    const { length } = [...text];
    if (length > LONGEST_MESSAGE)
      return `You may say ${LONGEST_MESSAGE} characters at a time, and that makes ${length}.`;
    messages[at < 0 ? messages.length : at] = { step, from: agents, text };
    return undefined;
  }

  /** The lines of a prompt at this tick. */
  unread(step: number): string[] {
    const lines = this.messages
      .filter((each) => each.step >= this.unreadFrom && each.step < step && this.teammates.includes(each.from[0]))
      .sort((a, b) => a.step - b.step || a.from[0] - b.from[0])
      .map(
        ({ step, from, text }) => `Tick ${step}, agent${from.length > 1 ? "s" : ""} ${from.join(",")} said: ${text}`,
      );
    let size = 0;
    const leftOut =
      1 +
      lines.findLastIndex((line) => {
        size += line.length;
        return size > ROOM;
      });
    return leftOut === 0
      ? lines
      : [`There is no room for ${counted(leftOut, "earlier message")}.`, ...lines.slice(leftOut)];
  }

  markRead(step: number): void {
    this.unreadFrom = step;
  }
}
