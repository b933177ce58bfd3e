import { hostname } from "node:os";
import { createInterface } from "node:readline";
import { InputError } from "../../core/errors.js";
import type { Played } from "../../evaluate/ledger.js";
import type { Task as RunTask } from "../../learn/run/tasks.js";
import { startCrew } from "../crew.js";
import { GuardedWorker } from "../worker-guard.js";
import type { Job } from "../worker-messages.js";
import type { Answer, EvaluationKit, Kit } from "./messages.js";
import { Mirror } from "./policy-files.js";

const HEARTBEAT_MS = 1000;

interface Trade {
  perform(task: never): Promise<unknown>;
  /** Has the last word on the text of an answer. */
  revise?(text: string): string;
}

function evaluator({ setup, timeout, files }: EvaluationKit): Trade {
  const mirror = files.sources.length === 0 ? undefined : new Mirror(files);
  if (mirror !== undefined) {
    process.chdir(mirror.folder);
    process.on("exit", () => mirror.remove());
  }
  const worker = new GuardedWorker(setup, timeout);
  const loaded = new Set<string>();

  /** A policy that loads on the driver and not here is the cluster's fault, and must not score 0 for it. */
  async function load(spec: string, agentCount: number): Promise<void> {
    if (loaded.has(spec)) return;
    await worker.load(spec, agentCount).catch((cause) => {
      if (!(cause instanceof InputError)) throw cause;
      throw new InputError(`A policy loads here, but not on the cluster's machine ${hostname()}: ${cause.message}`);
    });
    loaded.add(spec);
  }

  return {
    async perform(jobs: readonly Required<Job>[]) {
      const results: Played[] = [];
      for (const { venue, lineup, seed } of jobs) {
        const sides = lineup.sides.map((spec) => mirror?.locate(spec) ?? spec);
        for (const spec of sides) await load(spec, lineup.seats.length);
        results.push(await worker.play(venue, { ...lineup, sides }, seed));
      }
      return results;
    },
    revise: (text) => mirror?.conceal(text) ?? text,
  };
}

async function tradeOf(kit: Kit): Promise<Trade> {
  if (!("plan" in kit)) return evaluator(kit);
  const crew = await startCrew(kit.plan, 1);
  return { perform: (task: RunTask) => crew.run(0, task) };
}

async function answer(trade: Trade, task: string): Promise<Answer> {
  const start = performance.now();
  try {
    const result = await trade.perform(JSON.parse(task) as never);
    return { result, seconds: (performance.now() - start) / 1000 };
  } catch (thrown) {
    const { name, message } = thrown instanceof Error ? thrown : new Error(String(thrown));
    return { error: { name, message } };
  }
}

/**
 * What a worker of a cluster keeps running. It reads a kit and then tasks, a JSON line each, and writes an answer to
 * each. Games are played on another thread, so that this one can write a blank line every second as a sign of life,
 * and can end as soon as its input does.
 */
export async function serveTasks(): Promise<void> {
  const lines = createInterface({ input: process.stdin }).on("close", () => process.exit());
  process.on("SIGTERM", () => process.exit());
  setInterval(() => process.stdout.write("\n"), HEARTBEAT_MS).unref();
  let trade: Trade | undefined;
  for await (const line of lines) {
    if (trade === undefined) {
      trade = await tradeOf(JSON.parse(line));
    } else {
      const text = JSON.stringify(await answer(trade, line));
      process.stdout.write(`${trade.revise?.(text) ?? text}\n`);
    }
  }
}
