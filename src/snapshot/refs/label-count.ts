// A label may carry a count, as "Inbox 19" and "Basket (2)" do. The count is state, and no part of what the control is.

/** A longer number is a record's, as in "Order 1001". */
const COUNT = String.raw`(?:\d{1,3}\+?|\d+(?:[.,]\d)?[kK])`;
const IN_BRACKETS = new RegExp(String.raw` ?[(\[]${COUNT}(?: \p{L}+)?[)\]]`, "u");
const AT_AN_END = new RegExp(String.raw`(?<=\p{L}[,:]?) ${COUNT}(?: (?:new|unread|items?))?$|^${COUNT} (?=\p{L})`, "u");

export function withoutCount(label: string): string {
  if (!/\d/.test(label)) return label;
  const rest = label.replace(IN_BRACKETS.test(label) ? IN_BRACKETS : AT_AN_END, "");
  return rest.replace(/[,:]$/, "").trim() || label;
}

/** What is counted is in the plural, or is a place where things gather. */
const COUNTED = /(?:[^su]s|inbox|spam|trash|cart|basket|bag|unread|new|mail|queue|wishlist)$/i;

/** Whether the words alone show that the number in a label is a count. */
export const isPlainlyCount = (label: string): boolean =>
  IN_BRACKETS.test(label) || (withoutCount(label) !== label && COUNTED.test(withoutCount(label)));
