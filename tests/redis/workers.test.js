import { once } from "node:events";
import { createServer as createTlsServer } from "node:tls";
import { expect, onTestFinished } from "vitest";
import { test } from "../support/browser.js";
import { expectOneError, start } from "../support/command.js";
import { endpointsOf, FARM_ENDPOINTS, repeatsIn, resultIn, startFarm } from "../support/farm.js";
import { startLedger } from "../support/ledger.js";
import { childrenOf } from "../support/processes.js";
import { heard, ownRedis, REDIS_PASSWORD } from "../support/redis.js";

function startWorker(redis, ...flags) {
  const worker = start(["worker", "--redis", redis.url, ...flags]);
  onTestFinished(() => void worker.child.kill("SIGKILL"));
  return worker;
}

const told = ({ child }, pattern) => heard(child.stderr, pattern);

test("two workers, one killed halfway, find the same endpoints as one process, and no key is left", async ({
  folder,
}) => {
  const [farm, redis] = [await startFarm(), await ownRedis()];
  await redis.start();
  const doomed = startWorker(redis);
  // The held page must not time out while the second worker starts and signs in.
  const run = farm.explore(folder, "--redis", redis.url, "--timeout", "60000");
  // The second worker joins while the first is known to hold this task, and is at work before the first dies.
  let survivor;
  farm.hangAt("/barn", () => {
    survivor = startWorker(redis);
    farm.intercept = (path) => void (path === "/meadow" && doomed.child.kill("SIGKILL"));
  });
  const { status, stderr } = await run.ended;
  expect([status, stderr]).toEqual([0, expect.stringContaining("A worker was lost")]);
  const result = resultIn(folder);
  expect(endpointsOf(result)).toEqual(FARM_ENDPOINTS);
  expect([repeatsIn(farm), result.actions.filter(({ error }) => error)]).toEqual([[], []]);
  expect(result.heldBack.map(({ reason }) => reason).sort()).toEqual(["destructive", "sign-out"]);
  expect(await redis.keys()).toEqual([]);

  survivor.child.kill("SIGTERM");
  expect((await survivor.ended).status).toBe(143);
});

test("a comparison is spread over two workers", async ({ folder }) => {
  const [old, now, redis] = [await startLedger(), await startLedger({ killsButton: true }), await ownRedis()];
  await redis.start();
  const workers = [startWorker(redis), startWorker(redis)];
  await Promise.all(workers.map((worker) => told(worker, /Waiting for runs/)));
  const { status, stdout } = await start(["compare", old.url, now.url, "--redis", redis.url, "--out", folder]).ended;
  expect([status, stdout.match(/^c\d.*/gm)]).toEqual([
    1,
    ['c1 broke: After click button "Hilfe" on /summe, nothing happens. (2 places)'],
  ]);
  expect(await redis.keys()).toEqual([]);
});

test("with no Redis, no worker, and a Redis that loses everything, the user is told and the run goes on", async ({
  folder,
}) => {
  const [farm, redis] = [await startFarm(), await ownRedis()];
  const run = farm.explore(folder, "--redis", redis.url, "--max-rate", "50");
  await told(run, /does not answer/);
  await Promise.all([redis.start(), told(run, /No worker is connected/)]);
  const worker = startWorker(redis, "--concurrency", "2");
  await new Promise((resolve) => {
    farm.intercept = (path) => path === "/barn" && new Promise((answer) => resolve(answer)).then(() => false);
  }).then(async (answer) => {
    farm.intercept = () => false;
    await Promise.all([told(run, /does not answer/), told(worker, /does not answer/), redis.kill()]);
    answer();
  });
  await redis.start();

  const { status, stdout, stderr } = await run.ended;
  expect([status, endpointsOf(resultIn(folder))]).toEqual([0, FARM_ENDPOINTS]);
  expect(await redis.keys()).toEqual([]);
  worker.child.kill("SIGINT");
  expect(stdout + stderr + (await worker.ended).stderr).not.toContain(REDIS_PASSWORD);
});

test("a coordinator that is killed is resumed, and a worker clears what it left", async ({ folder }) => {
  const [farm, redis] = [await startFarm(), await ownRedis()];
  await redis.start();
  const worker = startWorker(redis);
  const cleared = told(worker, /A run has ended.*A run has ended/s);
  const run = farm.explore(folder, "--redis", redis.url);
  farm.hangAt("/meadow", () => run.child.kill("SIGKILL"));
  await run.ended;
  expect((await farm.explore(folder, "--redis", redis.url, "--resume").ended).status).toBe(0);
  expect([endpointsOf(resultIn(folder)), repeatsIn(farm)]).toEqual([FARM_ENDPOINTS, []]);
  await cleared;
  expect([await redis.keys(), childrenOf(worker.child.pid)]).toEqual([[], []]);
});

test("Ctrl-C ends a coordinator and a worker that wait for Redis", async ({ folder }) => {
  const [farm, redis] = [await startFarm(), await ownRedis()];
  for (const waiting of [() => farm.explore(folder, "--redis", redis.url), () => startWorker(redis)]) {
    const run = waiting();
    await told(run, /does not answer/);
    run.child.kill("SIGINT");
    expect(await run.ended).toMatchObject({ status: 130, stderr: expect.not.stringContaining("error") });
  }
});

test("a wrong password and a URL that cannot be read are errors that show neither", async ({ folder }) => {
  const [farm, redis] = [await startFarm(), await ownRedis()];
  await redis.start();
  for (const [password, message, status] of [
    ["wrong-latch", /refuses this client .WRONGPASS/, 1],
    ["wrong/latch", /cannot be read/, 2],
  ]) {
    const url = redis.url.replace(REDIS_PASSWORD, password);
    for (const ended of await Promise.all([farm.explore(folder, "--redis", url).ended, startWorker({ url }).ended])) {
      expectOneError(ended, message, status);
      expect(ended.stderr).not.toContain("latch");
    }
  }
});

test("a Redis user who may not run INFO can coordinate and work", async ({ folder, site }) => {
  const redis = await ownRedis();
  await redis.start("--user", "crawler", "on", ">plain-key", "~*", "&*", "+@all", "-info");
  const url = redis.url.replace(`:${REDIS_PASSWORD}`, "crawler:plain-key");
  startWorker({ url });
  const { status } = await start(["explore", site.add("<p>Hello"), "--out", folder, "--redis", url]).ended;
  expect([status, resultIn(folder).states.length]).toEqual([0, 1]);
});

test("rediss:// names its server in the handshake", async () => {
  const server = createTlsServer({ SNICallback: (name) => server.emit("named", name) }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  startWorker({ url: `rediss://localhost:${server.address().port}` });
  expect(await once(server, "named")).toEqual(["localhost"]);
});
