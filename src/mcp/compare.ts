// The tool with which a coding agent asks what its edit has changed. It sends no write, and runs no command.
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { hasLogins } from "../browser/launch/context-options.js";
import type { ComparisonResult } from "../compare/format.js";
import { briefOf } from "../compare/text.js";
import { PagedeltaError } from "../index.js";
import type { Call, SessionParts } from "../session/call.js";
import { defineCommand } from "../session/command.js";
import { placeOf } from "../session/commands/navigate.js";
import { count, quote } from "../snapshot/style.js";

/** Most clients give a call up after a minute. */
const SECONDS = { usual: 30, most: 3600 };

/** By address, the folder of the run that a session has stored. */
const baselines = new WeakMap<SessionParts, Map<string, string>>();

type Data = { stored: number } | { result: ComparisonResult; out: string };

export const compare = defineCommand({
  name: "compare",
  input: z.strictObject({
    url: z.string(),
    old: z.string().optional().describe("The URL of the old version, if it runs too"),
    login: z.string().optional().describe("A file that the login tool saved"),
    seconds: z.number().min(1).max(SECONDS.most).optional(),
    accept: z.boolean().optional().describe("Compare with this version from now on"),
  }),
  async run({ login, seconds: maxTime = SECONDS.usual, accept, ...given }, call): Promise<Data> {
    const { session, signal } = call;
    const [url, old] = [addressOf(given.url, call), given.old && addressOf(given.old, call)];
    const storageState = login === undefined ? session.settings.login?.path : call.path(login);
    const out = await mkdtemp(join(tmpdir(), "pagedelta-"));
    const options = { ...session.settings.context, roles: [{ name: "user", storageState }], maxTime, out, signal };
    const stored = baselines.get(session) ?? new Map<string, string>();
    baselines.set(session, stored);
    const baseline = old ?? stored.get(url);
    // The explorer is loaded only for a session that uses it.
    if (baseline)
      return { result: await (await import("../compare.js")).compare(baseline, url, { ...options, accept }), out };
    const { actions } = await (await import("../explore.js")).explore(url, { ...options, readOnly: true });
    signal.throwIfAborted();
    stored.set(url, out);
    return { stored: actions.length };
  },
  text: (data) =>
    "stored" in data
      ? `Stored what ${count(data.stored, "action")} do now. Edit the app, and call compare again.`
      : [...briefOf(data.result), `Report: ${join(data.out, "report.html")}`].join("\n"),
});

/** An exploration sends the user's headers and credentials to the origin that it starts at. */
function addressOf(typed: string, call: Call): string {
  const url = placeOf(typed, call);
  const { context, fence } = call.session.settings;
  if (!hasLogins(context) || fence.trusted?.has(url)) return url;
  throw new PagedeltaError("not-allowed", `The user's headers may not go to ${quote(url)}. Ask for --allow-origin.`);
}
