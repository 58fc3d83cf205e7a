import { z } from "zod";
import { PagedeltaError, type PlanningProfile, type Reading } from "../../index.js";
import { DownloadError, quote, StuckTabError, urlOf, within } from "../../internal.js";
import type { Call } from "../call.js";
import { defineCommand, planningProfile, tabId } from "../command.js";
import { fitReading } from "../fit-reading.js";
import type { Tab } from "../tab.js";

const MOVES = ["back", "forward", "reload"];
/** The browser announces a download a moment after it has given up the page. */
const DOWNLOAD_START_MS = 5000;

export interface Arrival {
  /** Absent if the address was a download, which leaves the tab as it was. */
  reading?: Reading;
  /** The text that stands for the reading, if the session gives overviews. */
  overview?: string;
  /** What happened while the page loaded. */
  notes: string[];
}

export const navigate = defineCommand({
  name: "navigate",
  input: z.strictObject({ url: z.string().describe("A URL, or back, forward or reload"), planningProfile, tabId }),
  run: async ({ url, planningProfile, tabId }, call) => visit(placeOf(url, call), tabId, call, planningProfile),
  text: arrivalText,
});

export function arrivalText({ reading, overview, notes }: Arrival): string {
  if (!reading) return "That address is a download, so the tab is as it was.";
  return [overview ?? reading.text, ...(notes.length > 0 ? ["while it loaded:", ...notes] : [])].join("\n");
}

/** Refuses what is not allowed before a browser is started for it. */
export function placeOf(typed: string, { session, cwd }: Call): string {
  const move = typed.trim().toLowerCase();
  if (MOVES.includes(move)) return move;
  const url = urlOf(typed, cwd);
  const objection = session.settings.fence.objection(url);
  if (objection)
    throw new PagedeltaError("not-allowed", `Cannot open ${quote(session.tabs.shownUrl(url))}: ${objection}.`);
  return url;
}

export async function visit(
  place: string,
  named: Tab | string | undefined,
  call: Call,
  planningProfile?: PlanningProfile,
): Promise<Arrival> {
  const { tab, observer } = await call.observer(named);
  call.session.browser.trust(place);
  let onDownload = (): void => {};
  const downloading = new Promise<void>((resolve) => {
    onDownload = resolve;
  });
  tab.page.on("download", onDownload);
  try {
    const { notes, settled } = await observer.goto(place, { planningProfile, signal: call.signal });
    const { overviewTokens } = call.options;
    const reading = await fitReading(call, undefined, (maxTokens) =>
      // A page that has settled has just been scanned.
      settled || overviewTokens
        ? observer.recall({ planningProfile, maxTokens })
        : observer.read({ planningProfile, maxTokens }),
    );
    const overview = overviewTokens && (await observer.overview({ planningProfile, overviewTokens }));
    return { reading, notes, ...(overview && { overview }) };
  } catch (error) {
    if (error instanceof StuckTabError && !tab.borrowed && !MOVES.includes(place))
      return await visit(place, await call.session.tabs.replace(tab, call.signal), call, planningProfile);
    if (!(error instanceof DownloadError)) throw error;
    await within(DOWNLOAD_START_MS, downloading);
    return { notes: [] };
  } finally {
    tab.page.off("download", onDownload);
  }
}
