import { z } from "zod";
import { PagedeltaError, urlOf } from "../../index.js";
import { readingReply } from "../replies.js";
import type { Tab } from "../tab.js";
import { type Call, defineTool, planningProfile, type Reply, tabId } from "../tool.js";

const MOVES = ["back", "forward", "reload"];

export const navigate = defineTool({
  name: "navigate",
  description: "Open a URL, wait for it to settle, and get the page's reading: its text, and its controls with refs.",
  input: z.strictObject({ url: z.string().describe("A URL, or back, forward or reload"), planningProfile, tabId }),
  run({ url, planningProfile, tabId }, call) {
    const place = placeOf(url, call);
    return call.workspace.on(tabId, call.signal, (tab) => visit(tab, place, call, planningProfile));
  },
});

/** Refuses what is not allowed before a browser is started for it. */
export function placeOf(typed: string, { workspace }: Call): string {
  const move = typed.trim().toLowerCase();
  if (MOVES.includes(move)) return move;
  const { fence } = workspace.settings;
  const url = urlOf(typed, fence.folder);
  const objection = fence.objection(url);
  if (objection) throw new PagedeltaError("not-allowed", `Cannot open ${workspace.urlText(url)}: ${objection}.`);
  return url;
}

export async function visit(
  tab: Tab,
  place: string,
  { workspace, signal }: Call,
  profile?: Reply["profile"],
): Promise<Reply> {
  const observer = await tab.observer();
  const { notes, settled } = await observer.goto(place, { signal });
  const view = { planningProfile: profile, maxTokens: workspace.settings.maxTokens };
  // A page that has settled has just been scanned.
  const reply = readingReply(settled ? observer.recall(view) : await observer.read(view));
  return notes.length > 0 ? { ...reply, text: [reply.text, "while it loaded:", ...notes].join("\n") } : reply;
}
