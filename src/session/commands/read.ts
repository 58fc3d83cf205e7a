// The commands that give the page, or its changes, as text.
import { z } from "zod";
import {
  type Found,
  type Observer,
  type Outcome,
  PagedeltaError,
  type Reading,
  type SearchOptions,
} from "../../index.js";
import { NOTICE } from "../../snapshot/text/line-text.js";
import { Pager } from "../../snapshot/text/pager.js";
import type { Call } from "../call.js";
import { clipToFit } from "../clip.js";
import { type CommandData, defineCommand, planningProfile, tabId } from "../command.js";
import { savingOf } from "../metrics.js";

/** The rest of a cut reply leaves room for the news, and as JSON for its escapes. */
const SHARE_USED = { text: 0.97, json: 0.5 };

/** A reading, or Markdown, or the next part of another reply that was cut. */
type ReadData = { reading: Reading } | { text: string; nextCursor?: string };

export const read = defineCommand({
  name: "read_page",
  passive: true,
  input: z.strictObject({
    mode: z.literal("dom").optional(),
    planningProfile: planningProfile.describe("stable drops adverts and noise"),
    filter: z.enum(["all", "interactive"]).optional(),
    scope: z.string().optional().describe("A ref, gap (@3) or CSS selector"),
    urls: z.boolean().optional().describe("Show link targets"),
    maxTokens: z.number().optional(),
    cursor: z.string().optional(),
    markdown: z.boolean().optional(),
    tabId,
  }),
  async run({ tabId, maxTokens: asked, markdown, ...options }, call): Promise<ReadData> {
    const { budget } = call.session;
    const cursor = options.cursor?.trim() || undefined;
    const room = budget.tokens * SHARE_USED[call.format];
    const tokens = Math.min(asked ?? room, room);
    const rest = cursor && budget.rest(cursor, tokens);
    if (rest) return rest;
    const { observer } = await call.observer(tabId);
    if (markdown) {
      if (options.filter === "interactive" || options.planningProfile === "stable")
        throw new PagedeltaError("bad-input", "Markdown has no filter and no profile. Narrow it with a scope.");
      const text = await observer.markdown({ scope: options.scope, urls: options.urls });
      // A cursor is a digest of its text, so one from an earlier browser works if the page is the same.
      const pager = new Pager(text.split("\n"));
      const { text: part, nextCursor } = pager.part(cursor ? [`continued. ${NOTICE}`] : [], tokens, cursor);
      // Cutting a text makes the budget keep it, for a later call that gives only the cursor.
      if (nextCursor) budget.cut(text, 0);
      return { text: part, nextCursor };
    }
    const reading = await fitReading(call, asked, (maxTokens) => {
      // A longer part that did not fit has not been told.
      call.retract();
      return observer.read({ ...options, cursor, maxTokens });
    });
    return { reading };
  },
  text: (data) => ("reading" in data ? data.reading.text : data.text),
});

/** Left for the news and the notes of a reply, so that a long reading is seldom cut a second time. */
const SHARE_LEFT = 0.03;
/** As JSON, a reading has its controls a second time, and is mostly up to this many times as long. */
const JSON_GROWTH = 4;
const LEAST_TOKENS = 20;
/** As many options as the text shows. */
const LEAST_ITEMS = 25;

/** As much of a reading as fits in the reply. As JSON it has all the controls that its text has. */
export async function fitReading(
  call: Call,
  asked: number | undefined,
  read: (maxTokens: number | undefined) => Reading | Promise<Reading>,
): Promise<Reading> {
  const room = call.session.budget.tokens * (1 - SHARE_LEFT);
  const readWithin = async (tokens: number): Promise<Reading> => {
    const reading = await read(Number.isFinite(tokens) ? Math.floor(Math.min(asked ?? tokens, tokens)) : asked);
    const { planningProfile, savedBytes, savedTokens } = reading.meta;
    call.usage = { profile: planningProfile, saved: () => ({ bytes: savedBytes, tokens: savedTokens }) };
    return reading;
  };
  if (call.format === "text") return readWithin(room);
  for (let tokens = room / JSON_GROWTH; ; tokens /= 2) {
    const reading = await readWithin(tokens);
    const fitted = clipToFit(reading, room, { whole: ["text", "elements"], least: LEAST_ITEMS });
    if (fitted || tokens < LEAST_TOKENS) return fitted ?? reading;
  }
}

/** Clients give up on a call after a minute or so; a longer wait is several calls. */
const LONGEST_WAIT_MS = 300_000;

export const changes = defineCommand({
  name: "observe",
  passive: true,
  input: z.strictObject({
    waitFor: z.string().optional(),
    timeout: z.number().min(0).max(LONGEST_WAIT_MS).optional().describe("For waitFor, in ms; 10000 by default"),
    planningProfile,
    tabId,
  }),
  async run({ waitFor, timeout, planningProfile, tabId }, call): Promise<{ outcomes: Outcome[] } & CommandData> {
    const { observer } = await call.observer(tabId);
    const options = { planningProfile, ...call.options };
    const outcome = await (waitFor ? observer.waitFor(waitFor, { ...options, timeout }) : observer.changes(options));
    call.usage = { profile: planningProfile, saved: () => savingOf([outcome.text], observer) };
    if (!waitFor || outcome.settled) return { outcomes: [outcome] };
    const message = "The text did not appear in time. Wait again, or go by what has changed.";
    return { outcomes: [], error: { code: "not-found", message }, meanwhile: outcome };
  },
  text: ({ outcomes }) => outcomes.map(({ text }) => text).join("\n"),
});

/** For a command that has already acted. A search that is refused must not lose what that has told. */
export async function searchAfterwards(
  observer: Observer,
  search: SearchOptions,
): Promise<{ found?: Found } & CommandData> {
  try {
    return { found: await observer.find(search) };
  } catch (error) {
    if (!(error instanceof PagedeltaError)) throw error;
    return { error: { code: error.code, message: `That was done, but the search failed. ${error.message}` } };
  }
}

export const find = defineCommand({
  name: "find",
  passive: true,
  input: z.strictObject({ text: z.string(), tabId }),
  async run({ text, tabId }, call) {
    const { observer } = await call.observer(tabId);
    const found = await observer.find({ text });
    call.usage.saved = () => savingOf([found.text], observer);
    return found;
  },
  text: ({ text }) => text,
});
