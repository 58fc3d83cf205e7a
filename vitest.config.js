import { defineConfig } from "vitest/config";

/** These folders need a Redis server and the package registry. Each runs alone, with its name as `--mode`. */
const APART = ["redis", "package"];

export default defineConfig(({ mode }) => ({
  test: {
    include: [APART.includes(mode) ? `tests/${mode}/*.test.js` : "tests/**/*.test.js"],
    exclude: ["frameworks", ...APART].filter((name) => name !== mode).map((name) => `tests/${name}/**`),
    // The limits only end a test that hangs; no test asserts on time.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: 2,
  },
}));
