import { spawn } from "node:child_process";
import { once } from "node:events";
import { urlOf } from "../browser/navigation/address.js";
import { PagedeltaError } from "../model/errors.js";

/** Its output goes to stderr, so that `--json` stays one object. */
export async function runReset(command: string, url: string | undefined, signal: AbortSignal): Promise<void> {
  const env = { ...process.env, PAGEDELTA_URL: url && urlOf(url) };
  const [status] = await once(spawn(command, { shell: true, stdio: ["ignore", 2, 2], env, signal }), "exit");
  if (status !== 0) throw new PagedeltaError("bad-input", `The reset command ended with status ${status}.`);
}
