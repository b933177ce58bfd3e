// `npm run test:model`
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["scripts/real-model/*.check.ts"], testTimeout: 600_000, reporters: "verbose" },
});
