// Measures each kind of job at its usual size and at ten times that, and then memory over a million resets and snapshots.
// Exits with 1 if a cost grows much faster than its job, or if memory grows. Usage: npm run bench:scaling [-- WORD]
import { CLI, LIBRARY, type Measured, measureNode } from "./measured.js";

const GROWTH = 10;
/** Twice the job's growth, since a larger job leaves the processor's caches. Quadratic growth would be a hundredfold. */
const MOST_GROWTH = 2 * GROWTH;
const LEAST_CPU_SECONDS = 0.5;
const CYCLES = 1_000_000;
const CYCLES_BETWEEN_SAMPLES = 100_000;
const MOST_LEAKED_BYTES = 1_000_000;

type Cost = Pick<Measured, "cpuSeconds" | "peakMegabytes">;

function succeeded(nodeArguments: readonly string[]): Measured {
  const run = measureNode(nodeArguments, {});
  if (run.status !== 0) throw new Error(run.stderr);
  return run;
}

function runScript(script: string): Measured {
  const imports = `import { encodeReplay, make, makeBatch, runEpisode } from "${LIBRARY}";`;
  return succeeded(["--expose-gc", "--input-type=module", "--eval", imports + script]);
}

/** The mean cost of `work` in a process of its own, after a warm-up. */
function repeated(work: string, setup = ""): Cost {
  const { stdout, peakMegabytes } = runScript(`${setup}
    const now = () => Object.values(process.cpuUsage()).reduce((sum, part) => sum + part / 1e6, 0);
    async function meanSeconds() {
      const start = now();
      let seed = 0;
      for (; now() - start < ${LEAST_CPU_SECONDS}; seed++) { ${work} }
      return (now() - start) / seed;
    }
    await meanSeconds();
    console.log(Math.min(await meanSeconds(), await meanSeconds()));`);
  return { cpuSeconds: Number(stdout), peakMegabytes };
}

function episode(game: string, policy: string, config: object): Cost {
  const options = JSON.stringify({ game, policy, config, record: true });
  return repeated(`encodeReplay((await runEpisode({ ...${options}, seed })).replay);`);
}

function onMap(policy: string, times: number): Cost {
  const side = Math.round(88 * Math.sqrt(times));
  return episode("cogsguard", policy, { generator: { width: side, height: side } });
}

function batch(game: string, count: number): Cost {
  return repeated(
    "batch.reset(seed); for (let step = 0; step < 100; step++) batch.step(actions[step % 7]);",
    `const batch = makeBatch("${game}", {}, ${count});
    const actions = Array.from({ length: 7 }, (_, turn) => Uint8Array.from(batch.rewards, (_, at) => (at + turn) % 5));`,
  );
}

function evaluation(game: string, episodes: number): Cost {
  return succeeded([CLI, ...`eval ${game} --policy random --seeds 1..${episodes} --workers 1 --json`.split(" ")]);
}

/** Each takes 1 for the usual size, or the growth. */
const JOBS: Readonly<Record<string, (times: number) => Cost>> = {
  "cogsguard: 1,000 steps, random": (times) => episode("cogsguard", "random", { maxSteps: 1000 * times }),
  "cogsguard: 1,000 steps, marshal": (times) => episode("cogsguard", "marshal", { maxSteps: 1000 * times }),
  // Idle seats never win, so the game lasts to its limit.
  "empire: 1,000 steps, noop": (times) => episode("empire", "noop", { agents: 2, maxSteps: 1000 * times }),
  "cogsguard: 88 x 88 cells, random": (times) => onMap("random", times),
  "cogsguard: 88 x 88 cells, marshal": (times) => onMap("marshal", times),
  "cogsguard: a batch of 256": (times) => batch("cogsguard", 256 * times),
  "empire: a batch of 256": (times) => batch("empire", 256 * times),
  "cogsguard: eval of 100 episodes": (times) => evaluation("cogsguard", 100 * times),
  "empire: eval of 100 episodes": (times) => evaluation("empire", 100 * times),
};

function compare(name: string, job: (times: number) => Cost): boolean {
  const [usual, large] = [job(1), job(GROWTH)];
  const [time, memory] = [large.cpuSeconds / usual.cpuSeconds, large.peakMegabytes / usual.peakMegabytes];
  const isMet = time <= MOST_GROWTH && memory <= GROWTH;
  const milliseconds = [usual, large].map(({ cpuSeconds }) => (cpuSeconds * 1000).toFixed(1)).join(" -> ");
  const megabytes = [usual, large].map(({ peakMegabytes }) => peakMegabytes.toFixed(0)).join(" -> ");
  console.log(
    `${name.padEnd(35)} ${milliseconds} CPU ms (x ${time.toFixed(1)}), ${megabytes} MB${isMet ? "" : " MISSED"}`,
  );
  return isMet;
}

/** A cycle is a reset to a new seed, a snapshot and a restore. */
function churn(name: string, game: string): boolean {
  const { stdout, cpuSeconds, peakMegabytes } = runScript(`const env = make("${game}");
    const samples = [];
    for (let seed = 1; seed <= ${CYCLES}; seed++) {
      env.reset(seed);
      env.restore(env.snapshot());
      if (seed % ${CYCLES_BETWEEN_SAMPLES} !== 0) continue;
      // Buffers are freed some time after their collection.
      for (let pass = 0; pass < 3; pass++) { gc(); await new Promise((resolve) => setTimeout(resolve, 20)); }
      const { heapUsed, external } = process.memoryUsage();
      samples.push(heapUsed + external);
    }
    console.log(JSON.stringify(samples));`);
  const samples: number[] = JSON.parse(stdout);
  const isMet = Math.max(...samples) - samples[0] < MOST_LEAKED_BYTES;
  const live = samples.map((bytes) => (bytes / 1e6).toFixed(2)).join(" ");
  const costs = `peak ${peakMegabytes.toFixed(0)} MB, ${cpuSeconds.toFixed(0)} CPU s`;
  console.log(`${name.padEnd(35)} live MB at each tenth: ${live}; ${costs}${isMet ? "" : " MISSED"}`);
  return isMet;
}

const isChosen = (name: string): boolean => name.includes(process.argv[2] ?? "");
for (const [name, job] of Object.entries(JOBS)) {
  if (isChosen(name) && !compare(name, job)) process.exitCode = 1;
}
for (const game of ["cogsguard", "empire"]) {
  const name = `${game}: a million resets`;
  if (isChosen(name) && !churn(name, game)) process.exitCode = 1;
}
