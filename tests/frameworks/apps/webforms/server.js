// Mono's ASP.NET behind lighttpd. Mono's own web server, xsp, crashes at start on Debian.
import { spawn } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { vi } from "vitest";
import { deadUrl } from "../../../support/site.js";

export async function startWebForms() {
  const root = mkdtempSync(join(tmpdir(), "pagedelta-"));
  const [origin, socket] = [await deadUrl(), join(root, "mono.socket")];
  cpSync(new URL("Default.aspx", import.meta.url), join(root, "Default.aspx"));
  writeFileSync(
    join(root, "lighttpd.conf"),
    `server.modules = ("mod_fastcgi")
     server.document-root = "${root}"
     server.bind = "127.0.0.1"
     server.port = ${new URL(origin).port}
     fastcgi.server = ("" => (("socket" => "${socket}", "check-local" => "disable", "disable-time" => 0)))`,
  );
  const options = { stdio: "ignore", env: { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` } };
  const servers = [
    spawn("fastcgi-mono-server4", [`/applications=/:${root}`, `/socket=unix:${socket}`], options),
    spawn("lighttpd", ["-D", "-f", join(root, "lighttpd.conf")], options),
  ];
  const close = () => {
    for (const server of servers) server.kill("SIGKILL");
    rmSync(root, { recursive: true, force: true });
  };
  const url = `${origin}/Default.aspx`;
  const answers = async () => {
    const reply = await fetch(url);
    if (!reply.ok) throw new Error(await reply.text());
  };
  await vi.waitFor(answers, { timeout: 60_000, interval: 500 }).catch((error) => {
    close();
    throw error;
  });
  return { url, close };
}
