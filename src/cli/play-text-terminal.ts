import { createInterface, type Interface } from "node:readline";
import { printable, printLines } from "./output.js";
import { stop, stopped } from "./stopping.js";

const PROMPT = "> ";

/** Reads a person's lines from a terminal or a pipe, and shows text to that person. */
export class Terminal {
  private readonly output: NodeJS.WriteStream;
  private readonly isInteractive: boolean;
  private readonly reader: Interface;
  private readonly lines: AsyncIterator<string>;
  private unread = 0;
  private isClosed = false;

  /** With `isAside`, all goes to standard error, so that standard output is free for JSON. */
  constructor(private readonly isAside: boolean) {
    this.output = isAside ? process.stderr : process.stdout;
    this.isInteractive = Boolean(process.stdin.isTTY && this.output.isTTY);
    this.reader = createInterface({
      input: process.stdin,
      output: this.isInteractive ? this.output : undefined,
      prompt: PROMPT,
      crlfDelay: Number.POSITIVE_INFINITY,
    });
    this.lines = this.reader[Symbol.asyncIterator]();
    this.reader.on("line", (line) => {
      if (line.trim() !== "") this.unread++;
    });
    this.reader.on("close", () => {
      this.isClosed = true;
    });
    this.reader.on("SIGINT", () => stop("SIGINT"));
    stopped.addEventListener("abort", () => this.close());
  }

  get hasUnreadLines(): boolean {
    return this.unread > 0;
  }

  show(text: string): void {
    const lines = [...text.split("\n").map(printable), ""];
    if (this.isAside) console.error(lines.join("\n"));
    else printLines(lines);
  }

  /** Undefined once the input has ended, or the command is to stop. */
  async read(): Promise<string | undefined> {
    const isPrompted = this.isInteractive && !this.isClosed;
    if (isPrompted) {
      process.stdin.setRawMode(true);
      this.reader.prompt();
    }
    // A terminal that has gone away ends the input with an error.
    const { done, value } = await this.lines.next().catch(() => ({ done: true, value: "" }));
    // While a turn is played the keys must send signals, or nothing could end a policy that hangs.
    if (isPrompted && !this.isClosed) process.stdin.setRawMode(false);
    if (isPrompted) this.output.write(done ? "\n\n" : "\n");
    if (done || stopped.aborted) return undefined;
    const line = value.trim();
    if (line !== "") this.unread--;
    if (!isPrompted) this.show(PROMPT + line);
    return line;
  }

  close(): void {
    this.reader.close();
    // An open pipe would keep the command alive.
    process.stdin.destroy();
  }
}
