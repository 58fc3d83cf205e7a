// Finds the user's browser by the file in which it names its debugging port. The file stays after the browser has quit.
import { once } from "node:events";
import { existsSync, readFileSync, statSync } from "node:fs";
import { connect } from "node:net";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { PagedeltaError } from "../../model/errors.js";
import { quote } from "../../snapshot/style.js";
import { BROWSER_NAMES, type UserDataFolder, userDataFolders } from "./user-data-folders.js";

const HOST = "127.0.0.1";

export const SWITCH_ON = "turn on remote debugging at chrome://inspect/#remote-debugging (Chrome 144 or later)";

interface RunningBrowser extends UserDataFolder {
  port: number;
  socketUrl: string;
  writtenAt: number;
}

/** `wanted` is a browser's name or its user data folder, or empty for any. Looking makes no browser ask its user. */
export async function findRunningBrowser(wanted: string): Promise<RunningBrowser> {
  const known = userDataFolders(process.platform, homedir(), process.env);
  const named = known.filter(({ name }) => wanted === "" || name === wanted.toLowerCase());
  if (named.length === 0 && !existsSync(wanted))
    throw new PagedeltaError(
      "bad-input",
      `${quote(wanted)} is neither a user data folder nor one of ${BROWSER_NAMES.join(", ")}.`,
    );
  const listed = (named.length > 0 ? named : [{ name: "the browser", folder: resolve(wanted) }]).flatMap(portFileIn);
  const all = known.flatMap(portFileIn);
  // Every browser tries port 9222 first. Of those that name one port, only the last to start can have it.
  const latest = listed.filter(
    (one) => !all.some((other) => other.port === one.port && other.writtenAt > one.writtenAt),
  );
  const running = (await Promise.all(latest.map(async (one) => ((await listens(one.port)) ? [one] : [])))).flat();
  if (running.length > 1) {
    const choices = running.map(({ name, folder }) => `${name} in ${quote(folder)}`).join(", ");
    const message = `Several browsers allow remote debugging: ${choices}. Pass one's name or folder to --attach-to.`;
    throw new PagedeltaError("ambiguous", message);
  }
  if (running[0]) return running[0];
  if (listed[0]) throw staleFault(listed[0]);
  const which = wanted === "" ? "No running Chrome, Chromium, Edge or Brave allows" : `${quote(wanted)} does not allow`;
  throw new PagedeltaError("no-browser", `${which} remote debugging. Start the browser, and ${SWITCH_ON}.`);
}

export const staleFault = ({ name, folder }: UserDataFolder): PagedeltaError =>
  new PagedeltaError(
    "no-browser",
    `Cannot attach: ${name} has quit, or no longer allows remote debugging (the port file in ${quote(folder)} is stale). Start it, and ${SWITCH_ON}.`,
  );

function portFileIn(place: UserDataFolder): RunningBrowser[] {
  const file = join(place.folder, "DevToolsActivePort");
  if (!existsSync(file)) return [];
  try {
    const [, port, path] = /^([1-9]\d*)\r?\n(\/devtools\/browser[\w/-]*)/.exec(readFileSync(file, "utf8")) ?? [];
    if (!port || Number(port) > 65_535) return [];
    const writtenAt = statSync(file).mtimeMs;
    return [{ ...place, port: Number(port), socketUrl: `ws://${HOST}:${port}${path}`, writtenAt }];
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    throw new PagedeltaError("no-browser", `Cannot attach: ${quote(file)} cannot be read (${code}).`, { cause });
  }
}

async function listens(port: number): Promise<boolean> {
  const socket = connect(port, HOST);
  const [{ status }] = await Promise.allSettled([once(socket, "connect")]);
  socket.destroy();
  return status === "fulfilled";
}
