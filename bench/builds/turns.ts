import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

/** A program that plays a round for each line that it reads, and answers with the seconds that it took. */
export interface Server {
  readonly command: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
}

/** The seconds of each of two servers in each round. They take turns, and change places, so that noise hits both alike. */
export async function inTurns(servers: readonly Server[], rounds: number, warmRounds: number): Promise<number[][]> {
  const children = servers.map(({ command: [program, ...words], env }) =>
    spawn(program, words, { env: { ...process.env, ...env }, stdio: ["pipe", "pipe", "inherit"] }),
  );
  const answers = children.map(({ stdout }) => createInterface(stdout)[Symbol.asyncIterator]());
  const times: number[][] = [];
  for (let round = 0; round < warmRounds + rounds; round++) {
    const seconds = [0, 0];
    for (const at of round % 2 === 0 ? [0, 1] : [1, 0]) {
      children[at].stdin.write("\n");
      const { value, done } = await answers[at].next();
      if (done) throw new Error(`${servers[at].command.join(" ")} has failed.`);
      seconds[at] = Number(value);
    }
    times.push(seconds);
  }
  for (const { stdin } of children) stdin.end();
  await Promise.all(children.map((child) => once(child, "exit")));
  return times.slice(warmRounds);
}
