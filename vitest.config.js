import { defineConfig } from "vitest/config";

/** These need a Redis server, and run with `--mode redis`. */
const REDIS = "tests/redis/**";

export default defineConfig(({ mode }) => ({
  test: {
    include: [mode === "redis" ? `${REDIS}/*.test.js` : "tests/**/*.test.js"],
    exclude: mode === "redis" ? [] : ["tests/frameworks/**", REDIS],
    // The limits only end a test that hangs; no test asserts on time.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: 2,
  },
}));
