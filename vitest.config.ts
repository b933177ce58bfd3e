import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{src,web,bench,scripts,examples}/**/*.test.ts"],
    testTimeout: 120_000,
    maxWorkers: 2,
    // Vite's module runner reads every import through a getter, which makes the engine several times slower.
    experimental: { viteModuleRunner: false, nodeLoader: false },
    execArgv: ["--import", "tsx"],
  },
});
