import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["scripts/package-check/*.check.ts"],
    testTimeout: 180_000,
    hookTimeout: 600_000,
    reporters: "verbose",
  },
});
