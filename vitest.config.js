import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";

/** These folders need a Redis server and the package registry. Each runs alone, with its name as `--mode`. */
const APART = ["redis", "package"];

/**
 * These files test what Chromium has around its pages: windows, profiles, downloads, preloading and its processes.
 * They run in the browser that users get. The others run in the headless shell, if `scripts/test.mjs` has found one.
 */
const IN_FULL_BROWSER = [
  "tests/browser/{attach,faults,launch,running-browser,profile,screenshot,settle,unsaved}.test.js",
  "tests/cli/{browser-flags,doctor,shell-life}.test.js",
  "tests/examples/*.test.js",
  "tests/explore/harm.test.js",
  "tests/flow/handover.test.js",
  "tests/mcp/{guards,life}.test.js",
  "tests/session/fence.test.js",
];

/** These folders have the longest files. One that started last would leave the other workers idle. */
const SLOW = /tests\/(?:compare|explore|flow|cli|mcp|session|limits|properties)\//;

class SlowFirst extends BaseSequencer {
  /** A worker and its browser are kept only while the next file is of the same project. */
  async sort(files) {
    const rank = ({ moduleId }) => (SLOW.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).sort((a, b) => a.project.name.localeCompare(b.project.name) || rank(a) - rank(b));
  }
}

const project = (name, options) => ({ extends: true, test: { name, ...options } });

function projectsOf(mode) {
  if (APART.includes(mode)) return [project(mode, { include: [`tests/${mode}/*.test.js`] })];
  const elsewhere = [...["frameworks", ...APART].map((name) => `tests/${name}/**`), ...IN_FULL_BROWSER];
  const { PAGEDELTA_HEADLESS_SHELL: shell } = process.env;
  // Node parses extra certificates each time that it starts. These tests start it often, and stay on the loopback.
  const env = { NODE_EXTRA_CA_CERTS: "" };
  const inShell = { ...env, ...(shell && { CHROME_PATH: shell }) };
  return [
    project("full", { include: IN_FULL_BROWSER, env }),
    project("shell", { include: ["tests/**/*.test.js"], exclude: elsewhere, env: inShell }),
  ];
}

export default defineConfig(({ mode }) => ({
  test: {
    projects: projectsOf(mode),
    // The limits only end a test that hangs; no test asserts on time.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // A worker loads the source and starts a browser once, for all its files. A test undoes what it changes in the process.
    isolate: false,
    setupFiles: ["tests/support/setup.js"],
    // A test often waits for a page, so it takes more than two workers to keep two cores busy.
    maxWorkers: 4,
    sequence: { sequencer: SlowFirst },
  },
}));
