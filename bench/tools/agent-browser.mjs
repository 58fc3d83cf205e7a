import { execFile } from "node:child_process";
import { chmodSync } from "node:fs";
import { promisify } from "node:util";
import { AS_ROOT, BROWSER, connectTo, peer, VIEWPORT } from "./launch.mjs";

/** Its installer puts this binary on the path, so it is timed without the script that otherwise starts it. */
export const AGENT_BROWSER = peer(`agent-browser/bin/agent-browser-${process.platform}-${process.arch}`);

/** Over MCP a snapshot is a string in JSON, where its quotes are escaped. */
const control = /- (?<role>\w+) \\?"(?<label>[^"\\]*)\\?" \[[^\]]*ref=(?<ref>\w+)/g;

/** Starts a daemon of its own, apart from any session of the user's. */
async function startDaemon(folder) {
  chmodSync(AGENT_BROWSER, 0o755);
  const env = {
    ...{ ...process.env, HOME: folder, AGENT_BROWSER_SOCKET_DIR: folder, AGENT_BROWSER_IDLE_TIMEOUT_MS: "300000" },
    ...{ AGENT_BROWSER_EXECUTABLE_PATH: BROWSER, AGENT_BROWSER_ARGS: AS_ROOT ? "--no-sandbox" : "" },
  };
  const run = async (...args) => (await promisify(execFile)(AGENT_BROWSER, args, { cwd: folder, env })).stdout;
  await run("set", "viewport", ...VIEWPORT.split("x"));
  return { env, run };
}

/** Its MCP server, whose snapshots hold only controls by default. */
export const agentBrowserMcp = {
  control,
  tellsOutcome: false,
  async connect(folder) {
    const { env, run } = await startDaemon(folder);
    const { client, ask } = await connectTo([AGENT_BROWSER, "mcp"], folder, env);
    return {
      open: (url) => ask("agent_browser_open", { url }),
      click: (ref) => ask("agent_browser_click", { selector: `@${ref}` }),
      fill: (ref, text) => ask("agent_browser_fill", { selector: `@${ref}`, text }),
      look: () => ask("agent_browser_snapshot", { delta: true }),
      close: () => client.close().then(() => run("close")),
    };
  },
};

/** Its command line, which its MCP server runs for each call. Its `diff snapshot` has no refs to act on. */
export const agentBrowserCli = ({ delta }) => ({
  control,
  tellsOutcome: false,
  async connect(folder) {
    const { run } = await startDaemon(folder);
    return {
      open: (url) => run("open", url),
      click: (ref) => run("click", `@${ref}`),
      fill: (ref, text) => run("fill", `@${ref}`, text),
      look: () => run("snapshot", "--interactive", ...(delta ? ["--delta"] : [])),
      close: () => run("close"),
    };
  },
});
