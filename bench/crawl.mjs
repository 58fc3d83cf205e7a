// Scores the explorer, with `disposable` and by default, on two public crawler benchmarks. Their files stay outside the project.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { explore } from "../dist/explore.js";

const USAGE = `Usage: npm run bench:crawl -- CRAWLGROUND CRAWL_MAZE
  CRAWLGROUND  a work tree of zaproxy/crawlground, after npm ci
  CRAWL_MAZE   a work tree of google/security-crawl-maze; it needs python3 with Flask 3`;
const SECONDS = 240;
const START_TRIES = 100;

const BENCHMARKS = [
  {
    name: "zaproxy/crawlground",
    needs: "lib/registry.js",
    target: 59,
    command: () => [
      process.execPath,
      "--require",
      fileURLToPath(new URL("loopback.cjs", import.meta.url)),
      "server.js",
    ],
    prepare: (url) => fetch(`${url}set-tool?name=pagedelta`, { method: "POST" }),
    async score(url) {
      const { tests } = await (await fetch(`${url}results.json`)).json();
      return tests.map(({ id, tools }) => [id, tools.pagedelta.scored]);
    },
  },
  {
    name: "google/security-crawl-maze",
    needs: "blueprints/utils/resources/expected-results.json",
    target: 81,
    command: (port) => ["python3", "-B", "-m", "flask", "--app", "app", "run", "--host", "127.0.0.1", "--port", port],
    score(_, tree, log) {
      const requested = new Set([...log.matchAll(/[A-Z]+ (\/[^\s?]*)\S* HTTP/g)].map(([, path]) => path));
      return JSON.parse(readFileSync(join(tree, this.needs), "utf8")).map((path) => [path, requested.has(path)]);
    },
  },
];

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return String(port);
}

async function run(benchmark, tree, disposable) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}/`;
  const [program, ...args] = benchmark.command(port);
  const server = spawn(program, args, {
    cwd: tree,
    env: { ...process.env, PORT: port },
    stdio: ["ignore", "ignore", "pipe"],
  });
  let log = "";
  server.stderr.on("data", (chunk) => {
    log += chunk;
  });
  try {
    for (let tries = 0; !(await fetch(url).catch(() => undefined)); tries++) {
      if (tries === START_TRIES || server.exitCode !== null)
        throw new Error(`${benchmark.name} did not start:\n${log}`);
      await sleep(100);
    }
    await benchmark.prepare?.(url);
    const { seconds, stopReason } = await explore(url, { maxTime: SECONDS, disposable });
    const cases = await benchmark.score(url, tree, log);
    const missed = cases.filter(([, isFound]) => !isFound).map(([name]) => name);
    const score = cases.length - missed.length;
    console.log(
      `${benchmark.name}, ${disposable ? `disposable (target ${benchmark.target})` : "default"}: ${score} of ${cases.length} in ${seconds} s, ${stopReason}`,
    );
    for (const name of missed) console.log(`  missed ${name}`);
    return !disposable || score >= benchmark.target;
  } finally {
    server.kill();
  }
}

const trees = process.argv.slice(2);
const chosen = trees.map((tree) => BENCHMARKS.find(({ needs }) => existsSync(join(tree, needs))));
if (trees.length === 0 || chosen.includes(undefined)) {
  console.error(USAGE);
  process.exit(2);
}
for (const [index, benchmark] of chosen.entries())
  for (const disposable of [true, false]) if (!(await run(benchmark, trees[index], disposable))) process.exitCode = 1;
