import type { Page } from "playwright-core";
import { countOn } from "../effect/count.js";
import { mapTexts } from "../effect/marks.js";
import { PagedeltaError } from "../model/errors.js";
import { mentions } from "../model/fit.js";
import type { Snapshot } from "../model/line.js";
import type { StoredStep } from "../model/step.js";
import type { Masker } from "../secrets/masker.js";
import { itemsOf } from "../snapshot/items.js";
import { count as counted } from "../snapshot/style.js";
import { targetText } from "../snapshot/targets/text.js";
import { countBySelector } from "./actions/by-selector.js";
import { patternMatcherOf } from "./matcher.js";

/** Throws unless the page is as an `expect` step says. The last step's `messages` count as shown, as a toast may go before it is asked for. */
export async function assertShown(
  step: StoredStep,
  page: Page,
  snapshot: Snapshot,
  messages: string[],
  masker: Masker,
): Promise<void> {
  const target = mapTexts(step.target ?? {}, (text) => masker.mask(text));
  const found = target.css
    ? await countBySelector(page, target)
    : countOn(itemsOf(snapshot), target, patternMatcherOf(target.text ?? ""));
  const wanted = step.absent ? 0 : step.count;
  const { text: words, in: place } = target;
  const wasSaid =
    words !== undefined &&
    place === undefined &&
    (patternMatcherOf(words)?.(messages) ?? messages.filter((text) => mentions(text, words))).length > 0;
  if (wanted === undefined ? found > 0 || wasSaid : found === wanted) return;
  const times = wanted === undefined || wanted === 0 ? "" : `, and not ${counted(wanted, "time")}`;
  const fact =
    found === 0
      ? `does not show ${targetText(target)}`
      : `shows ${targetText(target)} ${counted(found, "time")}${times}`;
  throw new PagedeltaError("not-found", `The page ${fact}.`);
}
