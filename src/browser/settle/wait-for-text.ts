import { setTimeout as sleep } from "node:timers/promises";
import type { Snapshot } from "../../model/line.js";
import { tidy } from "../../model/words.js";
import { quote } from "../../snapshot/style.js";
import { wordsOf } from "../../snapshot/text/line-parts.js";
import type { PageWatchdog } from "../frames/watchdog.js";
import { patternMatcherOf } from "../matcher.js";
import type { PageScanner } from "../probe/page-scanner.js";

/** Checking an idle page is cheap. */
const POLL_MS = 50;

/** A phrase may run over a link or a line break, so spaces are not compared. */
const bare = (text: string): string => tidy(text).toLowerCase().replaceAll(" ", "");

/** Waits until the page shows a text or a `/pattern/`, or has shown it briefly. Gives what is pending, as `settle` does. */
export async function waitForText(
  scanner: PageScanner,
  watchdog: PageWatchdog,
  text: string,
  ms: number,
): Promise<string[]> {
  const deadline = performance.now() + ms;
  const wanted = scanner.masker.mask(text);
  const matching = patternMatcherOf(wanted);
  const says = (lines: string[]): boolean =>
    bare(lines.join("")).includes(bare(wanted)) || (matching?.([...lines, lines.join(" ")]).length ?? 0) > 0;
  for (let searched: Snapshot | undefined; ; await sleep(POLL_MS)) {
    watchdog.signal?.throwIfAborted();
    const snapshot = await watchdog.unlessNavigating(() => scanner.refresh("check"));
    if (snapshot && snapshot !== searched && says(snapshot.lines.map(wordsOf))) return [];
    if (scanner.messages.some((message) => says([message]))) return [];
    if (performance.now() >= deadline) return [`the text ${quote(text)}`];
    searched = snapshot;
  }
}
