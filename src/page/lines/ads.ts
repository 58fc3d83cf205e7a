import type { AdMark } from "../../model/line.js";
import { idOf } from "../dom/node-ids.js";
import { attribute } from "../dom/tree.js";
import type { Box } from "../walk/box.js";

/** An advert says little. A container with more is content, whatever its class. */
const AD_CHARACTERS = 400;
/** A whole word of a class or an id: `ad-slot` and `topAd`, but not `header`, `badge` or a hash. */
const AD_WORD =
  /(?<![a-z\d])(?:ads?|advert(?:s|ising|isement)?|ad(?:slot|unit|box|banner)|adsbygoogle|dfp|sponsored|tracker|tracking[-_]pixel)(?![a-z]|\d+[a-z])/;
/** Names such as `no-ads` and `ad-free` say the opposite. */
const NOT_AN_AD = /(?<![a-z])(?:no|has|with|without|hide)[-_]ads?(?![a-z])|ads?[-_]free/;
/** A tracker of orders or of progress is content. */
const TRACKS_CONTENT =
  /(?:order|progress|delivery|shipment|shipping|package|status|step|issue|bug|time|habit|price|budget|expense)[-_]+tracker|tracker[-_]+(?:step|stage|status)/;
const MIGHT_BE_AD = /ad|dfp|sponsor|track/i;

export function adMarkOf(box: Box): AdMark | undefined {
  if (box.characters > AD_CHARACTERS || box.tag === "body" || box.tag === "html") return undefined;
  const names = `${attribute(box.element, "class") ?? ""} ${attribute(box.element, "id") ?? ""}`;
  if (!MIGHT_BE_AD.test(names)) return undefined;
  const words = names.replace(/([a-z])([A-Z])/g, "$1-$2").toLowerCase();
  const marker = NOT_AN_AD.test(words) || TRACKS_CONTENT.test(words) ? undefined : AD_WORD.exec(words)?.[0];
  return marker === undefined ? undefined : { node: idOf(box.element), marker, holdsControl: box.controls > 0 };
}
