// How an exploration scales: `node bench/explore.mjs [concurrency] [rate] [growth] [workers]`, by default all four.
import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { Redis } from "ioredis";
import { startTree } from "./explore-apps.mjs";

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "pagedelta-bench-"));

/** Explores a tree in a process of its own, whose memory and CPU time are then the coordinator's. */
async function measure(shape, options) {
  const app = await startTree(shape);
  const out = mkdtempSync(join(scratch, "run-"));
  try {
    const settings = JSON.stringify({ out, maxTime: 3600, maxStates: 1e6, maxActions: 1e6, ...options });
    const { stdout } = await promisify(execFile)(process.execPath, [pathOf("explore-once.mjs"), app.url, settings]);
    const run = JSON.parse(stdout);
    const endpoints = shape.pages * (1 + (shape.buttons ?? 0));
    if (run.states !== shape.pages || run.endpoints !== endpoints)
      throw new Error(`Expected ${shape.pages} states and ${endpoints} endpoints, and got ${stdout}`);
    return { ...run, times: app.times, journalBytes: statSync(join(out, "journal.jsonl")).size };
  } finally {
    app.close();
  }
}

function judge(name, figure, target, isMet) {
  console.log(`${name}: ${figure} (target ${target}) ${isMet ? "met" : "MISSED"}`);
  if (!isMet) process.exitCode = 1;
}

const PARTS = {
  async concurrency() {
    const shape = { pages: 80, buttons: 4, delay: 200 };
    const [one, four] = [await measure(shape, { concurrency: 1 }), await measure(shape, { concurrency: 4 })];
    console.log(
      `${one.actions} tasks on an app that answers in 200 ms: ${one.seconds} s with 1 lane, ${four.seconds} s with 4`,
    );
    const ratio = one.seconds / four.seconds;
    judge("Speed-up", `${ratio.toFixed(2)}x`, "2.5x", ratio >= 2.5);
  },

  async rate() {
    const { times } = await measure({ pages: 10, buttons: 4 }, { concurrency: 4, maxRate: 5 });
    const most = Math.max(...times.map((from) => times.filter((time) => time >= from && time < from + 2000).length));
    // The ends of a window may both hold a request.
    judge("Most requests in 2 s, at a limit of 5 a second", most, 11, most <= 11);
  },

  async growth() {
    const runs = [];
    for (const pages of [200, 2000]) {
      const run = await measure({ pages }, { concurrency: 2 });
      runs.push({ ...run, msEach: (run.seconds * 1000) / pages });
      const journal = `${(run.journalBytes / pages / 1000).toFixed(1)} kB of journal`;
      console.log(
        `${pages} states: ${runs.at(-1).msEach.toFixed(0)} ms and ${journal} each, ${run.megabytes} MB at most`,
      );
    }
    const [small, large] = runs;
    const ratio = large.msEach / small.msEach;
    judge("Time for each state", `${ratio.toFixed(2)}x`, "1.5x", ratio <= 1.5);
    judge(
      "Memory of the coordinator, with its lanes' Playwright",
      `${large.megabytes} MB`,
      "500 MB",
      large.megabytes < 500,
    );
  },

  /** What one task costs the coordinator and Redis, when workers do the rest. */
  async workers() {
    if (spawnSync("redis-server", ["--version"]).error) return console.log("Skipped the workers: no redis-server.");
    const free = await startTree({ pages: 0 });
    free.close();
    const { port } = new URL(free.url);
    const url = `redis://127.0.0.1:${port}`;
    const server = spawn("redis-server", ["--bind", "127.0.0.1", "--port", port, "--save", ""], { cwd: scratch });
    const workers = [1, 2].map(() =>
      spawn(process.execPath, [pathOf("../dist/cli/main.js"), "worker", "--redis", url]),
    );
    try {
      await Promise.all(workers.map(({ stderr }) => once(stderr, "data")));
      const run = await measure({ pages: 200, buttons: 2 }, { redis: url });
      const client = new Redis(url);
      const info = await client.info().finally(() => client.disconnect());
      const field = (name) => Number(new RegExp(`^${name}:([\\d.]+)`, "m").exec(info)[1]);
      const each = (total) => (total / run.actions).toFixed(1);
      const [cpu, bytes] = [
        field("used_cpu_sys") + field("used_cpu_user"),
        field("total_net_input_bytes") + field("total_net_output_bytes"),
      ];
      console.log(`${run.actions} tasks through Redis, with 2 workers: ${run.seconds} s`);
      console.log(`Coordinator: ${each(run.cpuMs)} ms of CPU a task, ${run.megabytes} MB at most`);
      console.log(
        `Redis: ${each(cpu * 1000)} ms of CPU and ${each(bytes / 1000)} kB a task, ${(field("used_memory_peak") / 1e6).toFixed(1)} MB at most`,
      );
    } finally {
      for (const child of [...workers, server]) if (child.kill()) await once(child, "close");
    }
  },
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = names.find((name) => !Object.hasOwn(PARTS, name));
try {
  if (unknown) throw new Error(`There is no part ${unknown}. Choose from: ${Object.keys(PARTS).join(", ")}`);
  console.log(`${availableParallelism()} cores, Node ${process.versions.node}`);
  for (const name of names) await PARTS[name]();
} finally {
  rmSync(scratch, { recursive: true });
}
