// Keeps each answer in a file of its own, named by a digest of all that decides it.
import { createHash } from "node:crypto";
import { accessSync, constants, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { InputError } from "../../core/errors.js";
import { parsedOrUndefined } from "../../runtime/text/tool-calls.js";
import { isFolder, makeFolder, withFile, writeOutput } from "../files/files.js";
import { type ChatRequest, COMPLETION, type Completion } from "./chat.js";

const FORMAT = "marchland-answer";
const VERSION = 1;
const HEADER = z.object({ format: z.literal(FORMAT), version: z.int() });
const ENTRY = HEADER.extend({ key: z.string(), completion: COMPLETION });

/** Tells apart calls that send the same words, so that each gets a sample of its own. */
export interface Occasion {
  /** Drawn from the episode's seed. */
  readonly episode: number;
  readonly agents: readonly number[];
  /** How many prompts the player has answered before. */
  readonly turn: number;
}

/** A change here, or in the messages, makes users pay again for the answers that they have kept. */
export function keyOf(address: string, { episode, agents, turn }: Occasion, request: ChatRequest): string {
  const { model, system, history, prompt, tools, temperature, reasoningEffort, answerTokens } = request;
  const settings = [address, model, temperature, reasoningEffort, answerTokens, tools];
  const all = JSON.stringify([settings, [episode, agents, turn], system, history, prompt]);
  return createHash("sha256").update(all).digest("hex");
}

export class AnswerCache {
  /** Whether this run has read or written any answer. */
  isUsed = false;

  constructor(
    readonly folder: string,
    private readonly warn: (message: string) => void,
  ) {}

  /** Call it before paying for an answer. It refuses a folder that could not keep it. */
  prepare(): void {
    const { folder } = this;
    withFile(folder, () => {
      if (existsSync(folder) && !isFolder(folder)) throw new InputError("This is a file, and cache takes a folder.");
      makeFolder(folder);
      accessSync(folder, constants.W_OK);
    });
  }

  read(key: string): Completion | undefined {
    const path = this.pathOf(key);
    if (!existsSync(path)) return undefined;
    const json = parsedOrUndefined(withFile(path, () => new TextDecoder().decode(readFileSync(path))));
    if ((HEADER.safeParse(json).data?.version ?? VERSION) > VERSION)
      throw new InputError(`${path}: A newer Marchland wrote this answer. Upgrade, or give another folder as cache.`);
    const { data } = ENTRY.safeParse(json);
    this.isUsed = true;
    if (data?.key === key) return data.completion;
    this.warn(`${path}: This answer is damaged, so the model is asked again.`);
    return undefined;
  }

  /** Gives the answer to play. That is another process's if it was quicker, so that a repeat agrees with both. */
  write(key: string, model: string, completion: Completion): Completion {
    const earlier = this.read(key);
    if (earlier !== undefined) return earlier;
    const entry = { format: FORMAT, version: VERSION, key, model, completion };
    this.prepare();
    writeOutput(this.pathOf(key), `${JSON.stringify(entry, null, 2)}\n`, true);
    this.isUsed = true;
    return completion;
  }

  private pathOf(key: string): string {
    return join(this.folder, `${key}.json`);
  }
}
