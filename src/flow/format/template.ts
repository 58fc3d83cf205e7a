// A flow's texts have two kinds of hole: `{{name}}` is a parameter or a secret, and `{{~1042}}` varies from run to run.

import { MASK } from "../../model/element.js";
import { literal } from "../../model/fit.js";

const MARK = /\{\{~([^{}]*)\}\}/g;
export const PLACEHOLDER = /\{\{([\w.-]+)\}\}/g;
/** Stands between the cells of a row, and between a label and the number after it. */
export const CELL = " | ";

const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.?";
const WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?";
const CLOCK = "\\d{1,2}:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?(?:\\s?[ap]m\\b)?(?:Z| (?:UTC|GMT)| ?[+-]\\d\\d:?\\d\\d)?";
const DAY = `\\d{4}-\\d\\d-\\d\\d|\\d{1,2}[/.]\\d{1,2}[/.]\\d{4}|${MONTH} \\d{1,2},? \\d{4}|\\d{1,2}\\.? ${MONTH},? \\d{4}`;
const AGO =
  "(?:\\d+|an?|a few|less than a) ?(?:sec(?:ond)?|min(?:ute)?|hour|day|week|month|year|[smhd])s? ago|just now|yesterday";
export const TIME = `\\b(?:${WEEKDAY}(?:${DAY})(?:(?:T|,? (?:at )?)${CLOCK})?|${CLOCK}|${AGO}|\\d+(?:\\.\\d+)? ?ms\\b)`;

export const mark = (text: string): string => `{{~${text}}}`;

export const marksIn = (template: string): string[] => [...template.matchAll(MARK)].map(([, text = ""]) => text);

const isTime = (text: string): boolean => new RegExp(`^(?:${TIME}|now)$`, "i").test(text);

/** One word with a digit in it, such as an order's number. It stands for the same thing wherever it comes again. */
export const isToken = (text: string): boolean => /^\S*\d\S*$/.test(text) && !isTime(text);

/** The text with each mark replaced, by default with what it was when recorded. */
export const filled = (template: string, fill = (recorded: string): string => recorded): string =>
  template.replace(MARK, (_, recorded: string) => fill(recorded));

/** Changes the parts of a text that are in no hole. */
export const outsideHoles = (template: string, change: (text: string) => string): string =>
  template
    .split(/(\{\{[^{}]*\}\})/)
    .map((part, index) => (index % 2 === 0 ? change(part) : part))
    .join("");

/** Replaces a value where it stands as a whole word. */
export function replaceWord(template: string, word: string, replacement: string): string {
  const whole = new RegExp(`(?<![\\p{L}\\p{N}]|\\d[.,])${literal(word)}(?![\\p{L}\\p{N}]|[.,]\\d)`, "gu");
  return outsideHoles(template, (text) => text.replace(whole, () => replacement));
}

/** The source of a pattern with one group for each mark. `words` gives the source for the text between them. */
export function sourceOf(template: string, words: (text: string) => string = literal): string {
  const parts = template.split(MARK).map((part, index) => {
    if (index % 2 === 0) return part.split(MASK).map(words).join(".*?");
    if (isTime(part)) return "(.*?(?:\\d|now|ago|day).*?)";
    if (!isToken(part)) return "(.*?)";
    // A random code may happen to have no digit.
    return /[a-z].*[a-z]/i.test(part) ? "((?!undefined|null|NaN)[^\\s/]+)" : "([^\\s/]*\\d[^\\s/]*)";
  });
  return parts.join("");
}

/** What the marks stand for in a text, if all of it fits. */
export const fit = (template: string, text: string): string[] | undefined =>
  template === text ? marksIn(template) : new RegExp(`^${sourceOf(template)}$`, "s").exec(text)?.slice(1);

/** The same text with each number marked, to find what stands in its place. */
export const loosened = (template: string): string =>
  outsideHoles(template, (text) => text.replace(/[\w-]*\d(?:[\w-]|[.,](?=\d))*/g, mark));
