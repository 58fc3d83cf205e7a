// What an agent is told of a person's steps, and what is kept from it. No word list could tell every secret, so all typing is one.
import { runsOf } from "../../change/text/runs.js";
import type { PageItem } from "../../model/item.js";
import { stepText } from "../../snapshot/targets/text.js";
import { stepOf } from "../record/raw-step.js";
import type { LoggedInput } from "../record/timeline.js";

/** A box of a code holds no more. */
const BOX_LENGTH = 2;
const CODE_BOXES = [4, 5, 6, 8];
/** Several tries at a long code. */
const ENTRIES_KEPT = 64;

function typedBy({ action, value, element }: LoggedInput): string | undefined {
  if (action === "press") return /^(?:Shift\+)?(.)$/u.exec(String(value))?.[1];
  return (action === "fill" || action === "type") && element?.role !== "slider" ? String(value ?? "") : undefined;
}

/**
 * Each entry; and short entries that follow each other as one text, as a code in several boxes is. The characters of
 * such a code are not given alone, which would mask most digits on every page.
 */
export function typedTexts(steps: LoggedInput[]): string[] {
  const entries = steps.flatMap((step) => typedBy(step)?.trim() || []);
  const alone = runsOf(entries, ({ length }) => length === 1).flatMap(({ kind: isSingle, items }) =>
    isSingle && items.length >= Math.min(...CODE_BOXES) ? [] : items,
  );
  const joined = runsOf(entries, ({ length }) => length <= BOX_LENGTH).flatMap(({ kind: isShort, items }) =>
    isShort ? items.join("") : [],
  );
  return [...alone, ...joined, ...codesIn(entries)];
}

/** The boxes may have been filled twice, or follow another short entry, so any few entries in a row may be the code. */
function codesIn(entries: string[]): string[] {
  const latest = entries.filter(({ length }) => length <= BOX_LENGTH).slice(-ENTRIES_KEPT);
  return CODE_BOXES.flatMap((boxes) => latest.slice(boxes - 1).map((_, at) => latest.slice(at, at + boxes).join("")));
}

/** `page` is the page before the handover, which tells like controls apart. */
export function toldStep(input: LoggedInput, page: PageItem[]): string {
  const { action, target, value } = stepOf(input, [page]);
  if (typedBy(input) === undefined) return stepText({ action, target, value });
  return stepText({ action: action === "fill" ? action : "type", target });
}
