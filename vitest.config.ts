import { defineConfig } from "vitest/config";

/**
 * These start dozens of processes or pages, or play hundreds of games, and would take `npm test` past five minutes.
 * `npm run test:slow` has them.
 */
const SLOW = [
  "examples/games/hill.test.ts",
  "src/cli/eval.test.ts",
  "src/cli/live-episode.test.ts",
  "src/cli/starters.test.ts",
  "src/cli/stopping.test.ts",
  "src/cli/train-rivals.test.ts",
  "src/cli/train-scenarios.test.ts",
  "src/cli/train.test.ts",
  "src/cli/unused-options.test.ts",
  "src/games/cogsguard/policies/marshal/marshal.test.ts",
  "src/games/cogsguard/training/trained.test.ts",
  "src/games/empire/policies/marshal/index.test.ts",
  "src/node/server/live-site.test.ts",
  "src/node/workers/cluster/cluster.test.ts",
  "src/node/workers/worker.test.ts",
  "{src,web}/**/*.slow.test.ts",
  "web/**/*.browser.test.ts",
  "web/app/app.test.ts",
  "web/dropped-map.test.ts",
  "web/games/cogsguard/play.test.ts",
  "web/games/empire/play.test.ts",
  "web/games/general/general.test.ts",
  "web/served.test.ts",
  "web/session/take-over.test.ts",
  "web/sharing.test.ts",
];

export default defineConfig(({ mode }) => ({
  test: {
    include: mode === "slow" ? SLOW : ["{src,web,bench,scripts,examples}/**/*.test.ts"],
    exclude: mode === "quick" ? SLOW : [],
    testTimeout: 120_000,
    maxWorkers: 2,
    // Loading the product anew for each file would take a fifth of the time. No test changes what modules share.
    isolate: false,
    // Each child Node would read these certificates as it starts, and no test needs them.
    env: { NODE_EXTRA_CA_CERTS: "" },
    // Vite's module runner reads every import through a getter, which makes the engine several times slower.
    experimental: { viteModuleRunner: false, nodeLoader: false },
    execArgv: ["--import", "tsx"],
  },
}));
