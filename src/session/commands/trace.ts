import { chmod } from "node:fs/promises";
import type { BrowserContext } from "playwright-core";
import { z } from "zod";
import { PagedeltaError } from "../../index.js";
import { quote } from "../../snapshot/style.js";
import { defineCommand } from "../command.js";
import { saveNew, withExtension } from "../files/files.js";

const OWNER_ONLY = 0o600;

const traced = new WeakSet<BrowserContext>();

export const trace = defineCommand({
  name: "trace",
  input: z.strictObject({ action: z.enum(["start", "stop"]), path: z.string().optional().describe("For stop") }),
  async run({ action, path }, call): Promise<{ path?: string }> {
    if (Object.keys(call.session.settings.secrets).length > 0)
      throw new PagedeltaError(
        "not-allowed",
        "A trace holds all that is typed and sent, so a session with --secrets, or a secret header or password, records none.",
      );
    const file = call.path(withExtension(path ?? "trace", ".zip"));
    const context = await call.ownContext("whose other tabs a trace would record too");
    if (traced.has(context) === (action === "start"))
      throw new PagedeltaError(
        "bad-input",
        action === "start" ? "A trace is running already." : "No trace is running. Start one first.",
      );
    if (action === "start") {
      await context.tracing.start({ screenshots: true, snapshots: true });
      traced.add(context);
      return {};
    }
    const write = async (free: string): Promise<void> => {
      traced.delete(context);
      await context.tracing.stop({ path: free });
      await chmod(free, OWNER_ONLY);
    };
    return { path: await saveNew(file, { numbered: path === undefined, mode: OWNER_ONLY }, write) };
  },
  text: ({ path }) =>
    path
      ? `Saved ${quote(path)}. It holds cookies and all that was typed. View it with: npx playwright-core show-trace FILE`
      : "A trace is running, until it is stopped.",
});
