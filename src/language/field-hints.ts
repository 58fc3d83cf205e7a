// English words by which the planner guesses what a form wants. A wrong guess costs a refused form, and allows no write.

export const PLACEHOLDER_OPTION = /^(?:[\s\-–—.…]*|[-–— ]*(?:please|select|choose|pick)\b.*)$/i;
export const CONSENT = /agree|accept|terms|consent|confirm|understand|acknowledge/i;
/** A field that must hold the same as the one before it. */
export const REPEATS = /confirm|repeat|again|re-?(?:type|enter)/i;
/** In the class or the name of a field that suggests records while one types. */
export const SUGGESTS = /auto ?complete|type ?ahead|suggest/;
/** A field whose value the app or its login may depend on, and that is therefore never replaced with a sample. */
export const VITAL_FIELD =
  /\b(?:user ?(?:name)?|login|account|nick ?name|e? ?mail|url|uri|host|domain|server|port|path|dir|folder|slug|prefix|key|token|secret|id|identifier|code|format|type|locale|language|(?:time ?)?zone|theme|role|query|filter|search)\b/;
/** A form with such a field may be about the account that is signed in. */
export const ACCOUNT_FIELD = /\b(?:user ?name|login|account|e? ?mail)\b/;
/** The whole name of a search field. */
export const SEARCH_FIELD = /^(?:q|s|query|search)$/i;

/** By a field's type or its label, in lower case. The first that fits counts. */
export const FIELD_KINDS = {
  email: /e-?mail/,
  url: /\b(?:url|website|homepage|link)\b/,
  telephone: /\b(?:tel|phone|mobile)\b/,
  colour: /colou?r/,
  card: /\bcard\b/,
  postcode: /\b(?:zip|postal|postcode)\b/,
  code: /\b(?:code|otp|pin|digits?)\b/,
  date: /\b(?:date|birthday)\b/,
  number: /\b(?:amount|quantity|qty|price|age|count|number|numeric|decimal|integer|port)\b/,
};
