// The commands that manage tabs and their size.
import { z } from "zod";
import { bringToFront } from "../../browser/foreground.js";
import { PagedeltaError } from "../../index.js";
import { quote } from "../../snapshot/style.js";
import { defineCommand, tabId } from "../command.js";
import { LARGEST_VIEWPORT_PX } from "../settings.js";
import type { Tabs } from "../tabs.js";
import { type Arrival, arrivalText, placeOf, visit } from "./navigate.js";

export interface ListedTab {
  id: string;
  url: string;
  current: boolean;
  /** It is the user's own. */
  borrowed: boolean;
}

export const TAB_ACTIONS = ["list", "new", "select", "close"] as const;

export const tabs = defineCommand({
  name: "tabs",
  input: z.strictObject({
    action: z.enum(TAB_ACTIONS).optional(),
    url: z.string().optional().describe("For new"),
    tabId,
  }),
  async run(
    { url, action = url ? "new" : "list", tabId },
    call,
  ): Promise<{ tabs: ListedTab[] } | (Arrival & { tab: string })> {
    const { session, signal } = call;
    const place = action === "new" && url ? placeOf(url, call) : undefined;
    const { visiting } = await session.tabs.choose(signal, async () => {
      const tab = tabId === undefined ? session.tabs.current : session.tabs.named(tabId);
      if (action === "new") {
        const opened = await session.tabs.newTab(signal);
        // Its turn is taken now, before that of any call that is waiting to choose the new current tab.
        if (place) return { visiting: visit(place, opened, call).then((arrival) => ({ ...arrival, tab: opened.id })) };
      } else if (action === "select" && tab && tabId !== undefined) {
        session.tabs.current = tab;
        await bringToFront(tab.page);
      }
      // Out of turn, since closing is the way out of a tab that is stuck.
      else if (action === "close" && tab) await call.limited("Closing the tab", tab.close());
      else if (action !== "list") throw new PagedeltaError("bad-input", `Pass the id of the tab to ${action}.`);
      return {};
    });
    return visiting ?? { tabs: listOf(session.tabs) };
  },
  text(data, advice) {
    if ("tab" in data) return `the current tab is ${data.tab}\n${arrivalText(data)}`;
    const lines = data.tabs.map(({ id, url, current, borrowed }) =>
      [id, quote(url), current && "current", borrowed && "the user's own"].filter(Boolean).join(" "),
    );
    return lines.join("\n") || `No tab is open. To open one, ${advice.open}.`;
  },
});

export const listOf = (open: Tabs): ListedTab[] =>
  [...open.all.values()].map((tab) => ({
    id: tab.id,
    url: open.shownUrl(tab.page.url()),
    current: tab === open.current,
    borrowed: tab.borrowed,
  }));

const side = z.int().min(1).max(LARGEST_VIEWPORT_PX);

export const resize = defineCommand({
  name: "resize",
  input: z.strictObject({ width: side, height: side, tabId }),
  async run({ tabId, ...size }, call) {
    const { tab, observer } = await call.observer(tabId);
    const setSize = (): Promise<void> => call.limited("Resizing", tab.page.setViewportSize(size));
    const outcome = await observer.watch(setSize, { signal: call.signal });
    return { ...size, outcomes: [outcome] };
  },
  text: ({ width, height, outcomes }) => `resize to ${width}x${height}: ${outcomes[0]?.text}`,
});
