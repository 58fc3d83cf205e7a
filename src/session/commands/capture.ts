// The commands that save a picture, a PDF or a trace.
import { chmod, writeFile } from "node:fs/promises";
import type { BrowserContext } from "playwright-core";
import { z } from "zod";
import { PagedeltaError, type Screenshot } from "../../index.js";
import { quote } from "../../snapshot/style.js";
import { defineCommand, tabId } from "../command.js";
import { saveNew } from "../files/files.js";

/** It has the picture, or the path at which that was saved. */
export type Picture = Omit<Screenshot, "png"> & { url: string; png?: Buffer; path?: string };

export const screenshot = defineCommand({
  name: "screenshot",
  passive: true,
  input: z.strictObject({
    ref: z.string().optional(),
    fullPage: z.boolean().optional(),
    marks: z.boolean().optional(),
    path: z.string().optional(),
    /** With a `path` that is taken, the file gets a number. */
    numbered: z.boolean().optional(),
    tabId,
  }),
  async run({ path, numbered = false, tabId, ...options }, call): Promise<Picture> {
    const file = path && call.path(path, ".png");
    const { tab, observer } = await call.observer(tabId);
    const { png, ...facts } = await call.limited("The screenshot", observer.screenshot(options));
    const url = call.session.tabs.shownUrl(tab.page.url());
    if (!file) return { ...facts, url, png };
    return { ...facts, url, path: await saveNew(file, { numbered }, (free) => writeFile(free, png)) };
  },
  text({ url, path, width, height, scale, cut }) {
    const scaled = scale < 1 ? `, scaled to ${Math.round(scale * 100)}%` : "";
    const size = `${width}x${height}${scaled}${cut > 0 ? `, without the last ${cut} px: scroll there to see them` : ""}`;
    return path ? `Saved ${quote(path)}, ${size}.` : `screenshot of ${quote(url)}, ${size}`;
  },
});

export const pdf = defineCommand({
  name: "pdf",
  passive: true,
  input: z.strictObject({ path: z.string().optional(), tabId }),
  async run({ path, tabId }, call) {
    const file = call.path(path ?? "page", ".pdf");
    const tab = await call.tab(tabId);
    const print = async (free: string): Promise<void> => {
      if (await (await tab.observer()).showsSecret())
        throw new PagedeltaError(
          "not-allowed",
          "The page shows a secret, which a PDF cannot hide. A screenshot paints over it.",
        );
      await tab.page.pdf({ path: free, printBackground: true, preferCSSPageSize: true });
    };
    return {
      path: await saveNew(file, { numbered: path === undefined }, (free) => call.limited("Printing", print(free))),
    };
  },
  text: ({ path }) => `Saved ${quote(path)}.`,
});

const OWNER_ONLY = 0o600;

const traced = new WeakSet<BrowserContext>();

export const isTraced = (context: BrowserContext): boolean => traced.has(context);

export const trace = defineCommand({
  name: "trace",
  input: z.strictObject({ action: z.enum(["start", "stop"]), path: z.string().optional().describe("For stop") }),
  async run({ action, path }, call): Promise<{ path?: string }> {
    if (Object.keys(call.session.settings.secrets).length > 0)
      throw new PagedeltaError(
        "not-allowed",
        "A trace holds all that is typed and sent, so a session with --secrets, or a secret header or password, records none.",
      );
    if (call.session.tabs.hasConcealed)
      throw new PagedeltaError("not-allowed", "A person has typed in this session, and a trace could not mask that.");
    const file = call.path(path ?? "trace", ".zip");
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
