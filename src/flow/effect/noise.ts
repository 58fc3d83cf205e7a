// Marks what is known to vary, so that a flow is quiet about it before it has learnt anything.
import { type ExpectedRequest, type FlowStep, mapTexts } from "../format/format.js";
import { isToken, mark, marksIn, outsideHoles, replaceWord, TIME } from "../format/template.js";
import { DIGEST_OF_HEX } from "../secrets/shown.js";

const NOT_AN_AMOUNT = "(?![\\d]*[.,]\\d|\\s?[\\p{Sc}%])";
const NOISE = new RegExp(
  [
    TIME,
    DIGEST_OF_HEX,
    "(?<=^|ed |ed this \\w+ )now\\b",
    "\\b[\\da-f]{8}(?:-[\\da-f]{4}){3}-[\\da-f]{12}\\b",
    "\\b(?=[\\da-f]*\\d)(?=\\d*[a-f])[\\da-f]{7,}\\b",
    "(?<=\\b(?:order|invoice|ticket|receipt|booking|reference|confirmation|visitor|visits?|visitors|views|id)\\b[ :#.]{1,3}(?:(?:number|no|id)[ :#.]{1,3})?(?:is )?)" +
      `[a-z]{0,6}-?\\d(?:[\\w-]*|(?:,\\d{3})+)\\b${NOT_AN_AMOUNT}`,
    "(?<![\\w.,])\\d[\\d,]*(?= (?:visitors?|visits?|views?|(?:people|users?|others?) (?:online|viewing|are))\\b)",
    "(?<=#)\\d+\\b",
    `(?<![\\w.,]|\\p{Sc} ?)\\d{6,}\\b${NOT_AN_AMOUNT}`,
  ].join("|"),
  "giu",
);
const ID_IN_PATH = /(?<=[/=])\d+(?=[/?&#]|$)/g;
const ID_FIELD = /^sent (?:.*[_.[])?u?ids?\]?(?:\[\])?$|^sent .*[a-z]Ids?$/;
/** A shorter number turns up by chance. */
const SHORTEST_TOKEN = 3;

/** A page that was only loaded shows records that were there before, and none may stand in for another. */
export const makesValues = ({ effect }: FlowStep): boolean =>
  effect?.url === undefined || (effect.requests ?? []).some(({ method }) => method !== "GET");

/** What the flow itself typed or chose is no noise, unless an earlier step made it, as with an order's number. */
export function withNoiseMarked(steps: FlowStep[]): FlowStep[] {
  const chosen: string[] = [];
  const made = new Set<string>();
  /** Until the flow has written something, each id is that of a record that was there. */
  let hasWritten = false;
  const markMade = (text: string): string =>
    [...made].reduce((rest, token) => (rest.includes(token) ? replaceWord(rest, token, mark(token)) : rest), text);
  const markNoise = (template: string, key: string): string => {
    if (ID_FIELD.test(key) && /^\d+$/.test(template)) return mark(template);
    const marked = outsideHoles(markMade(template), (text) =>
      text.replace(NOISE, (noise) =>
        chosen.some((word) => word.includes(noise) || (/\d.{3}/.test(word) && noise.includes(word))) &&
        !/^\d\d?$/.test(noise)
          ? noise
          : mark(noise),
      ),
    );
    return hasWritten && (key === "url" || key === "tabs")
      ? outsideHoles(marked, (text) => text.replace(ID_IN_PATH, mark))
      : marked;
  };
  return steps.map(({ effect, ...given }) => {
    const step: FlowStep = mapTexts(given, markMade);
    chosen.push(...[step.value ?? [], step.target?.label ?? [], step.target?.text ?? []].flat());
    if (!effect) return step;
    const isWrite = ({ method, sent = {} }: ExpectedRequest): boolean =>
      method !== "GET" && !Object.keys(sent).some((name) => /passw|pwd/i.test(name));
    const requests = effect.requests?.map((request) => {
      const marked = mapTexts(request, markNoise);
      hasWritten ||= isWrite(request);
      return marked;
    });
    step.effect = { ...mapTexts(effect, markNoise), requests, varies: effect.varies };
    const shown = [step.effect.url, ...(step.effect.shows ?? []).flatMap(({ text, label }) => [text, label])];
    for (const token of makesValues(step) ? shown.flatMap((text) => marksIn(text ?? "")) : [])
      if (isToken(token) && token.length >= SHORTEST_TOKEN) made.add(token);
    return step;
  });
}
