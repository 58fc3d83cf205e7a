// Turns what an observer gives into replies, each with what it saved against a whole default reading.
import { estimateTokens, type Observer, type Reading } from "../index.js";
import type { Saving } from "./metrics.js";
import type { Reply } from "./tool.js";

export function readingReply({ text, meta }: Reading): Reply {
  return {
    text,
    paged: true,
    profile: meta.planningProfile,
    saved: { bytes: meta.savedBytes, tokens: meta.savedTokens },
  };
}

/** For the text of one or more outcomes, each of which stands in for a reading. */
export function savingOf(texts: string[], observer: Observer): Saving {
  const { meta } = observer.recall({ planningProfile: "default" });
  const sum = (saved: (text: string) => number): number => texts.reduce((all, text) => all + saved(text), 0);
  return {
    bytes: sum((text) => meta.bytes - Buffer.byteLength(text)),
    tokens: sum((text) => meta.estimatedTokens - estimateTokens(text)),
  };
}
