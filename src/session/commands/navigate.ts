import { z } from "zod";
import { expecting } from "../../browser/frames/listen.js";
import { hasLogins } from "../../browser/launch/context-options.js";
import { urlOf } from "../../browser/navigation/address.js";
import { StuckTabError } from "../../browser/navigation/halt.js";
import { DownloadError } from "../../browser/navigation/load-error.js";
import { within } from "../../browser/time-limit.js";
import { type Found, PagedeltaError, type PlanningProfile, type Reading } from "../../index.js";
import { quote } from "../../snapshot/style.js";
import { withOneNotice } from "../../snapshot/text/line-text.js";
import type { Call } from "../call.js";
import { type CommandData, defineCommand, find, planningProfile, tabId } from "../command.js";
import type { Tab } from "../tab.js";
import { fitReading, searchAfterwards } from "./read.js";

const MOVES = ["back", "forward", "reload"];
/** The browser announces a download a moment after it has given up the page. */
const DOWNLOAD_START_MS = 5000;

export interface Arrival extends CommandData {
  /** Absent if the address was a download, which leaves the tab as it was. */
  reading?: Reading;
  /** The text that stands for the reading, if the session gives overviews. */
  overview?: string;
  found?: Found;
  /** What happened while the page loaded. */
  notes: string[];
  /** What the page was still doing when the wait for it ran out. */
  pending: string[];
}

export const navigate = defineCommand({
  name: "navigate",
  input: z.strictObject({
    url: z.string().describe("A URL, or back, forward or reload"),
    find,
    planningProfile,
    tabId,
  }),
  run: async ({ url, tabId, ...view }, call) => visit(placeOf(url, call), tabId, call, view),
  text: arrivalText,
});

export function arrivalText({ reading, overview, found, notes }: Arrival): string {
  if (!reading) return "That address is a download, so the tab is as it was.";
  return [
    ...withOneNotice([overview ?? reading.text, ...(found ? [found.text] : [])]),
    ...(notes.length > 0 ? ["while it loaded:", ...notes] : []),
  ].join("\n");
}

/** Refuses what is not allowed before a browser is started for it. */
export function placeOf(typed: string, { session, cwd }: Call): string {
  const move = typed.trim().toLowerCase();
  if (MOVES.includes(move)) return move;
  const url = urlOf(typed, cwd);
  const objection = session.settings.fence.admit(url, cwd);
  if (objection)
    throw new PagedeltaError("not-allowed", `Cannot open ${quote(session.tabs.shownUrl(url))}: ${objection}.`);
  return url;
}

const withheldNote = (trusted: string): string =>
  `the user's headers and credentials were not sent: they go only to ${trusted}. The user can name other origins with --allow-origin`;

export async function visit(
  place: string,
  named: Tab | string | undefined,
  call: Call,
  view: { planningProfile?: PlanningProfile; find?: string } = {},
): Promise<Arrival> {
  const { planningProfile, find: text } = view;
  const { tab, observer } = await call.observer(named);
  const { fence, context } = call.session.settings;
  const isForeign = place.startsWith("http") && !fence.trusted?.has(place);
  const withheld = isForeign && hasLogins(context) ? [withheldNote(String(fence.trusted))] : [];
  const load = async (): Promise<Arrival> => {
    const { overviewTokens } = call.optionsWith(text);
    const brief = text === undefined ? {} : { overviewTokens };
    const { notes, settled, pending } = await observer.goto(place, { planningProfile, signal: call.signal, ...brief });
    const reading = await fitReading(call, undefined, (maxTokens) =>
      // A page that has settled has just been scanned.
      settled || overviewTokens
        ? observer.recall({ planningProfile, maxTokens })
        : observer.read({ planningProfile, maxTokens }),
    );
    const overview = overviewTokens && (await observer.overview({ planningProfile, overviewTokens }));
    const searched = text === undefined ? {} : await searchAfterwards(observer, { text, planningProfile });
    return { reading, notes: [...notes, ...withheld], pending, ...(overview && { overview }), ...searched };
  };
  return expecting(tab.page, "download", (downloading) =>
    load().catch(async (error: unknown) => {
      if (error instanceof StuckTabError && !tab.borrowed && !MOVES.includes(place))
        return visit(place, await call.session.tabs.replace(tab, call.signal), call, view);
      if (!(error instanceof DownloadError)) throw error;
      await within(DOWNLOAD_START_MS, downloading);
      return { notes: [], pending: [] };
    }),
  );
}
