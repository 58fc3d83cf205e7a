import { z } from "zod";
import type { LoggedRequest } from "../../browser/network/request-log.js";
import { shorten } from "../../model/words.js";
import { count, quote } from "../../snapshot/style.js";
import { NOTICE } from "../../snapshot/text/line-text.js";
import { defineCommand, tabId } from "../command.js";
import type { LoggedMessage } from "../tab-log.js";

const ENTRIES_SHOWN = 30;
const MESSAGE_LENGTH = 1000;

interface LogSection<Entry> {
  entries: Entry[];
  /** How many there are, with those that are left out at the start. */
  total: number;
  /** How many more the tab's earlier pages have. */
  earlier: number;
}

/** The status, or why there is none. */
export const resultOf = ({ status, failure }: LoggedRequest): number | string => status ?? failure ?? "unanswered";

const isNotable = ({ type, status = 400 }: LoggedRequest): boolean =>
  ["document", "fetch", "xhr"].includes(type) || status >= 400;

const isFault = ({ level }: LoggedMessage): boolean => ["error", "warning", "assert", "uncaught"].includes(level);

export const logs = defineCommand({
  name: "logs",
  passive: true,
  input: z.strictObject({
    kind: z.enum(["requests", "console"]).optional(),
    all: z.boolean().optional(),
    earlier: z.boolean().optional(),
    tabId,
  }),
  async run({ kind, all, earlier = false, tabId }, call) {
    const { log } = await call.tab(tabId);
    const { tabs } = call.session;
    const sectionOf = <T, Entry>(
      list: (earlier: boolean) => T[],
      matters: (one: T) => boolean,
      entryOf: (one: T) => Entry,
    ): LogSection<Entry> => {
      const [wanted = [], ever = []] = [earlier, true].map((pages) => list(pages).filter((one) => all || matters(one)));
      const shown = all ? wanted : wanted.slice(-ENTRIES_SHOWN);
      return { entries: shown.map(entryOf), total: wanted.length, earlier: ever.length - wanted.length };
    };
    const requests = sectionOf(
      (pages) => log.requests(pages),
      isNotable,
      (one) => ({ id: one.id, method: one.method, url: tabs.shownUrl(one.url), type: one.type, result: resultOf(one) }),
    );
    const messages = sectionOf(
      (pages) => log.messages(pages),
      isFault,
      ({ level, text }) => ({ level, text: shorten(tabs.mask(text), MESSAGE_LENGTH) }),
    );
    return { requests: kind === "console" ? undefined : requests, console: kind === "requests" ? undefined : messages };
  },
  text: ({ requests, console }) =>
    [
      NOTICE,
      ...sectionText(
        "requests",
        requests,
        ({ id, method, url, result }) => `${method} ${quote(url)} ${result} id=${id}`,
      ),
      ...sectionText("console", console, ({ level, text }) => `${level} ${quote(text)}`),
    ].join("\n"),
});

function sectionText<Entry>(
  name: string,
  section: LogSection<Entry> | undefined,
  write: (entry: Entry) => string,
): string[] {
  if (!section) return [];
  const { entries, total, earlier } = section;
  const part = entries.length < total ? `, the last ${entries.length} of ${total}` : "";
  const others = earlier > 0 ? `, without ${count(earlier, "line")} of earlier pages` : "";
  return [`${name}${part}${others}:${total === 0 ? " none" : ""}`, ...entries.map(write)];
}
