import { spawn } from "node:child_process";
import { once } from "node:events";
import { tmpdir } from "node:os";
import { Redis } from "ioredis";
import { onTestFinished } from "vitest";
import { deadUrl } from "./site.js";

export const REDIS_PASSWORD = "gate-latch-55";

/** Resolves once a stream has written something that matches, from now on. */
export function heard(stream, pattern) {
  let text = "";
  return new Promise((resolve) =>
    stream.on("data", (chunk) => {
      text += chunk;
      if (pattern.test(text)) resolve();
    }),
  );
}

/** A Redis on a loopback port of its own, not yet started. It saves nothing, so a restart empties it. */
export async function ownRedis() {
  const { port } = new URL(await deadUrl());
  const url = `redis://:${REDIS_PASSWORD}@127.0.0.1:${port}`;
  let server;
  onTestFinished(() => void server?.kill("SIGKILL"));
  return {
    url,
    start(...more) {
      const flags = ["--bind", "127.0.0.1", "--port", port, "--save", "", "--requirepass", REDIS_PASSWORD];
      server = spawn("redis-server", [...flags, ...more], { cwd: tmpdir() });
      return heard(server.stdout, /Ready to accept/);
    },
    kill: () => server.kill("SIGKILL") && once(server, "close"),
    async keys() {
      const client = new Redis(url);
      return client.keys("*").finally(() => client.disconnect());
    },
  };
}
