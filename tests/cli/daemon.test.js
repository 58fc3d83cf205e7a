import { once } from "node:events";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { expect, vi } from "vitest";
import { expectOneError } from "../support/command.js";
import { test } from "../support/shell.js";

const EVENTUALLY = { timeout: 20_000 };

test("an idle session ends, and one whose browser does not start is not kept", async ({ shell }) => {
  const { ask, run, begin, sockets } = shell;
  expectOneError(await begin(["open", "about:blank"], { CHROME_PATH: "/no/chrome" }).ended, /No browser at/);
  await ask("open", "about:blank", "--idle-timeout", "1");
  await vi.waitFor(() => expect(statSync(join(sockets, "default.sock")).isSocket()).toBe(false), EVENTUALLY);
  expect(await ask("sessions")).toBe("No browser is open.");
  expectOneError(await run("changes"), /no command for 1 s/);
});

test("a command waits for the one before it, and one that is killed loses nothing", async ({ shell, site }) => {
  const { ask, begin } = shell;
  let onRequest;
  const held = site.add((_, response) => onRequest(response));
  const request = () => new Promise((resolve) => (onRequest = resolve));
  await ask(
    "open",
    site.add(`<button onclick="fetch('${held}').then(() => this.after('Done'))">Slow</button>
      <button onclick="this.after('Quick one'); alert('Hello')">Quick</button>`),
  );
  const asked = request();
  // A click would stop waiting after 3 s, which a busy machine may need for the two commands that follow.
  const first = ask("eval", `fetch("${held}").then(() => (document.body.append("Done"), "Done"))`);
  const response = await asked;
  const second = ask("eval", "document.body.innerText.includes('Done')");
  await ask("sessions");
  response.end();
  expect([await first, await second]).toEqual([expect.stringContaining("Done"), "true"]);

  const again = request();
  const { child, ended } = begin(["do", "click Quick", "click Slow"]);
  await again;
  child.kill("SIGKILL");
  await ended;
  expect(await ask("changes")).toMatch(/alert dialog, accepted: "Hello".*Quick one/s);
});

test("with no user ids, as on Windows, a session is on a pipe whose two ends prove themselves", async ({
  shell,
  site,
  folder,
}) => {
  // Here the pipe's name is that of a socket in the working folder.
  writeFileSync(join(folder, "windows.cjs"), "delete process.getuid");
  const env = { NODE_OPTIONS: `--require ${join(folder, "windows.cjs")}`, PAGEDELTA_NO_SANDBOX: "1" };
  const run = (args, more) => shell.begin(args, { ...env, PAGEDELTA_SOCKETS: "", LOCALAPPDATA: folder, ...more }).ended;
  expectOneError(await run(["sessions"], { PAGEDELTA_SOCKETS: shell.sockets }), /outside your user profile/, 2);
  expect((await run(["open", site.add("Hello"), "--idle-timeout", "60"])).stdout).toContain("Hello");
  expect((await run(["sessions"])).stdout).toMatch(/^default: 1 tab/);

  const file = join(folder, "pagedelta/default.sock");
  const pipe = JSON.parse(readFileSync(file, "utf8"));
  const keyless = connect(join(folder, pipe.path));
  keyless.write('"status"\n');
  expect(await keyless.toArray()).toEqual([]);
  expect((await run(["close"])).stdout).toContain("Closed");
  expect(readdirSync(join(folder, "pagedelta"))).toEqual([]);

  // A killed process leaves its file, and another program may have the pipe's name by then.
  let heard = "";
  const other = createServer((socket) =>
    socket.on("data", (part) => {
      heard += part;
      socket.write("hello\n");
    }),
  );
  await once(other.listen(join(folder, "other")), "listening");
  writeFileSync(file, JSON.stringify({ ...pipe, path: "other" }));
  expectOneError(await run(["fill", "Password", "hunter2"]), /was killed/);
  other.close();
  expect(heard).toContain(pipe.clientKey);
  expect(heard).not.toContain("hunter2");
});
