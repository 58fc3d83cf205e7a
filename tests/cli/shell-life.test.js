import { chmodSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, vi } from "vitest";
import { expectOneError } from "../support/command.js";
import { childrenOf, stillRunning } from "../support/processes.js";
import { test } from "../support/shell.js";

const EVENTUALLY = { timeout: 20_000 };

/** The background process comes first, and its browser second. */
async function processesOf({ json }) {
  const [{ pid }] = (await json("sessions")).sessions;
  return [pid, ...childrenOf(pid, true)];
}

const expectEnded = (processes) => vi.waitFor(() => expect(stillRunning(processes)).toEqual([]), EVENTUALLY);

test("sessions are apart, only their user can reach them, and close leaves no browser", async ({ shell, site }) => {
  const { ask, begin, run, sockets } = shell;
  const url = site.add("<script>document.write('Seen ' + document.cookie); document.cookie = 'a=1'</script>");
  await Promise.all([ask("open", url), ask("open", url)]);
  expect(await ask("reload")).toContain("Seen a=1");
  const processes = await processesOf(shell);
  expect((await begin(["open", url], { PAGEDELTA_SESSION: "other" }).ended).stdout).toMatch(/Seen\n/);
  expect(await ask("sessions")).toMatch(/^default: 1 tab.*\nother: 1 tab/);
  expect(statSync(join(sockets, "other.sock")).mode & 0o077).toBe(0);
  await ask("close");
  await expectEnded(processes);
  expect(await ask("--session", "other", "read")).toContain("Seen");

  chmodSync(sockets, 0o777);
  expectOneError(await run("--session", "other", "read"), /only you can open/, 2);
  chmodSync(sockets, 0o700);
});

test("a killed background process leaves no browser or profile and gives way to a new one, which ends when its browser is killed", async ({
  shell,
  site,
  folder,
}) => {
  const { ask, run } = shell;
  let victim;
  const kill = site.add(() => process.kill(victim, "SIGKILL"));
  const url = site.add(`<button onclick="fetch('${kill}')">Go</button>`);
  await shell.begin(["open", url], { TMPDIR: folder }).ended;
  const leftovers = () => readdirSync(folder).filter((name) => /^(?:playwright|pagedelta)/.test(name));
  expect(leftovers().join()).toContain("profile");
  let processes = await processesOf(shell);
  victim = processes[0];
  expectOneError(await run("click", "Go"), /background process ended during this command/);
  await expectEnded(processes);
  await vi.waitFor(() => expect(leftovers()).toEqual([]), EVENTUALLY);
  expect(await ask("sessions")).toBe("No browser is open.");
  expect(await run("open", url)).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/was killed. Starting another/),
  });

  processes = await processesOf(shell);
  victim = processes[1];
  expect((await run("click", "Go")).status).toBe(1);
  await expectEnded(processes);
  expectOneError(await run("changes"), /is gone with its tabs, as it crashed/);
});
