// A sign-in has worked when the app shows what it did not show before, and no longer asks.

import { isDeepStrictEqual } from "node:util";
import type { Control } from "../../../index.js";
import { takesText } from "../../graph/forms.js";
import { signatureOf } from "../../graph/labels.js";
import { destinationOf } from "../../graph/patterns.js";
import { CODE_PAGE_CONTROLS } from "./fields.js";

/** A page that waits for a second factor has a field or none, a button or two, and some links. */
const MOST_BESIDE_LINKS = 4;

/** What a tab shows. */
export interface Sight {
  url: string;
  controls: Control[];
  /** It has the sign-in form. */
  asks: boolean;
}

interface Sights {
  startUrl: string;
  /** The start page before the sign-in, and after it. */
  before: Sight;
  start: Sight;
  /** Where the sign-in has led, and that address when it is loaded again. */
  landing: Sight;
  again: Sight;
  /** No document was loaded during the sign-in, so a load may lose its token. */
  mayBeInMemory: boolean;
}

function mayWait({ controls, url }: Sight): boolean {
  const others = controls.filter(({ href }) => !destinationOf(href, url));
  return controls.length <= CODE_PAGE_CONTROLS && others.length <= MOST_BESIDE_LINKS;
}

/** Whether a page may be asking for a code, whatever its field is called. */
export const hasLoneField = (sight: Sight): boolean =>
  mayWait(sight) && sight.controls.filter((one) => takesText(one) && one.role !== "searchbox").length === 1;

/** `unsure`: the sign-in has led to a page that is so small that it may be waiting for a second factor. */
export function verdictOn(sights: Sights): "signed-in" | "unsure" | "refused" {
  const { startUrl, before, start, landing, again, mayBeInMemory } = sights;
  const accepted = mayWait(landing) ? "unsure" : "signed-in";
  const known = new Set(before.controls.map(signatureOf));
  // An app that waits for a second factor sends every address to the page that asks for it.
  if (!start.asks && !isDeepStrictEqual(new Set(start.controls.map(signatureOf)), known))
    return start.url !== startUrl && start.url === landing.url ? accepted : "signed-in";
  // The start page is the form itself, or is the same for everyone, or has lost the token.
  if (landing.controls.every((control) => known.has(signatureOf(control)))) return "refused";
  if (again.asks) return mayBeInMemory ? accepted : "refused";
  return start.asks && before.url !== startUrl ? "refused" : accepted;
}
