import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{src,web,bench,scripts,examples}/**/*.test.ts"],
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
});
