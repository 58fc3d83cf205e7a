// A sign-in has worked when the app shows what it did not show before, and no longer asks.
import { isDeepStrictEqual } from "node:util";
import type { Control } from "../../../index.js";
import { takesText } from "../../graph/forms.js";
import { signatureOf } from "../../graph/labels.js";

/** A page that waits for a second factor has no more: a field or none, a button or two, and a link to help. */
const WAITING_PAGE = { controls: 4, links: 1 };

/** What a tab shows. */
export interface Sight {
  url: string;
  controls: Control[];
  /** It has the sign-in form. */
  asks: boolean;
}

export interface Sights {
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

export function verdictOn(sights: Sights): "signed-in" | "unsure" | "refused" {
  const { startUrl, before, start, landing, again, mayBeInMemory } = sights;
  const links = landing.controls.filter(({ href }) => href?.startsWith("http")).length;
  const isSmall = landing.controls.length <= WAITING_PAGE.controls && links <= WAITING_PAGE.links;
  const hasLoneField = isSmall && landing.controls.filter(takesText).length === 1;
  const leadsNowhere = isSmall && links === 0;

  const known = new Set(before.controls.map(signatureOf));
  if (!start.asks && !isDeepStrictEqual(new Set(start.controls.map(signatureOf)), known)) {
    // An app that waits for a second factor sends every address to the page that asks for it.
    const isDiverted = start.url !== startUrl && start.url === landing.url;
    return isDiverted && hasLoneField ? "refused" : isDiverted && leadsNowhere ? "unsure" : "signed-in";
  }
  // The start page is the form itself, or is the same for everyone, or has lost the token.
  if (landing.controls.every((control) => known.has(signatureOf(control))) || hasLoneField) return "refused";
  if (again.asks) return mayBeInMemory ? (leadsNowhere ? "unsure" : "signed-in") : "refused";
  const isSentBack = start.asks && before.url !== startUrl;
  return isSentBack ? "refused" : leadsNowhere ? "unsure" : "signed-in";
}
