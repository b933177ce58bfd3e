// Sessions without a browser: the worker's side runs in this thread.
import { readFileSync } from "node:fs";
import type { ConfigInput } from "../../../src/core/game.js";
import { decodePolicy } from "../../../src/networks/policy-file.js";
import { make } from "../../../src/runtime/env.js";
import { Episode } from "../../../src/runtime/episode.js";
import { groupsOf } from "../../../src/runtime/groups.js";
import type { Lineup } from "../../../src/runtime/lineups.js";
import type { Replay } from "../../../src/runtime/replay.js";
import { decodeReplay, encodeReplay } from "../../../src/runtime/replay-bytes.js";
import { loggerOf } from "../events.js";
import { findPolicy } from "../page-policies.js";
import type { Connection, Trained } from "../protocol.js";
import { serve } from "../serve.js";
import { Session } from "../session.js";

const stored = (path: string) => decodePolicy(readFileSync(new URL(`../../../src/${path}`, import.meta.url)));

export const TRAINED: Trained = new Map([
  ["cogs.json", stored("games/cogsguard/fixtures/trained-v1-layers.json")],
  ["neat.json", stored("cli/fixtures/run-v4-neat/best.json")],
  ["ppo.json", stored("cli/fixtures/run-v4-ppo/best.json")],
]);

export function connect(trained = TRAINED): Connection {
  const take = serve(
    () => (env) => loggerOf(env, () => []),
    // As from a worker, each report comes in a task of its own.
    (report) => setImmediate((copy) => connection.onReport(copy), structuredClone(report)),
  );
  const connection: Connection = { onReport() {}, request: take, close() {} };
  take({ type: "sources", sources: { trained } });
  return connection;
}

export function until(session: Session, condition: () => boolean): Promise<Session> {
  return new Promise((resolve) => {
    const check = (): void => void (condition() && resolve(session));
    session.subscribe(check);
    check();
  });
}

/** An episode as `run` records it or, with `areApart`, as a round robin does, in which no two agents share a memory. */
export async function record(
  game: string,
  config: ConfigInput,
  seed: number,
  specs: readonly string[],
  areApart = false,
): Promise<Replay> {
  const env = make(game, config);
  const definitions = new Map(specs.map((spec) => [spec, findPolicy(env.game, spec, TRAINED)]));
  const lineup = specs.flatMap((spec) => definitions.get(spec) ?? []);
  const groups = groupsOf(lineup, undefined, areApart ? specs.map((_, agent) => [agent]) : []);
  return (await new Episode(env, { seed, groups, record: true }).play()).replay as Replay;
}

/** Opens a replay from its file's bytes. */
export function watch(replay: Replay): Promise<Session> {
  return Session.watch(connect(), decodeReplay(encodeReplay(replay)));
}

interface BranchOptions {
  readonly later?: readonly Lineup[];
  readonly trained?: Trained;
}

/** Takes a session over at a tick, with new players for some agents, and waits until the branch has ended. */
export async function takeOver(
  session: Session,
  tick: number,
  changes: Readonly<Record<number, string>>,
  { later, trained }: BranchOptions = {},
): Promise<Session> {
  session.seek(tick);
  const chosen = session.players.map((spec, agent) => changes[agent] ?? spec);
  const branch = await session.branch(connect(trained), chosen, later);
  return until(branch, () => branch.ended);
}

export function lastHash(session: Session): string | undefined {
  return session.toReplay().hashes.at(-1)?.hash;
}
