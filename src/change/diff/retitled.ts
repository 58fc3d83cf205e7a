// A pane may be reused for another record, and keep its buttons.
import type { Line } from "../../model/line.js";
import { wordsOf } from "../../snapshot/text/line-parts.js";
import { PlaceTracker } from "../text/place.js";

/** A shorter number is a count. */
const IDENTIFIER = /\d{3,}|(?<=#|[A-Z]-)\d+/g;

function titleOver(lines: Line[], ref: string): string {
  const place = new PlaceTracker();
  for (const line of lines) {
    if (line.pieces.some((piece) => piece.type === "control" && piece.element.ref === ref)) {
      const title = place.titleOf(line);
      return title && !title.ticking ? wordsOf(title) : "";
    }
    place.pass(line);
  }
  return "";
}

/** The title that a control now stands under, if that names another record than before, as "Invoice 2001" does. */
export function newRecordOver(ref: string, before: Line[], after: Line[]): string | undefined {
  const [old, now] = [titleOver(before, ref), titleOver(after, ref)];
  return old !== now && old.replace(IDENTIFIER, "0") === now.replace(IDENTIFIER, "0") ? now : undefined;
}
