import type { Reading } from "../index.js";
import type { Call } from "./call.js";
import { clipToFit } from "./clip.js";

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
