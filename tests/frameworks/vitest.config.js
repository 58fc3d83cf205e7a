import { defineConfig } from "vitest/config";

export default defineConfig({
  // The limits only end a build or a test that hangs.
  test: { include: ["*.test.js"], testTimeout: 120_000, hookTimeout: 300_000, maxWorkers: 2 },
});
