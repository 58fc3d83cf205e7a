// The one printer of effects, in the words of an outcome.
import { type Download, EFFECT_STATES, type Effect, type SentRequest, type Shown } from "../model/effect.js";
import { namesControl } from "../model/target.js";
import { quote } from "../snapshot/style.js";
import { targetText } from "../snapshot/targets/text.js";
import { filled, mapTexts } from "./marks.js";

/** With each mark as it was recorded. */
export const asRecorded = <T>(part: T): T => mapTexts(part, (text) => filled(text));

export function shownText(template: Shown): string {
  const shown = asRecorded(template);
  if (!namesControl(shown)) return `| ${shown.text}${shown.section ? `, in ${quote(shown.section)}` : ""}`;
  const states = EFFECT_STATES.flatMap((key) => {
    const state = shown[key];
    if (state === undefined) return [];
    return key === "value" ? `= ${quote(String(state))}` : state === false ? `not ${key}` : key;
  });
  return [targetText(shown), ...states, ...(shown.url ? ["to", shown.url] : [])].join(" ");
}

export const requestText = ({ method, url, status, errors }: SentRequest): string =>
  `request: ${method} ${filled(url)}${status === undefined ? "" : ` ${status || "failed"}`}${errors ? ", with GraphQL errors" : ""}`;

const downloadText = ({ name, bytes }: Download): string =>
  `download: ${quote(name)}${bytes === undefined ? "" : bytes === 0 ? ", empty or broken off" : `, ${bytes} bytes`}`;

export function effectLines(template: Effect): string[] {
  const { url, requests, shows, hides, dialogs, tabs, downloads, errors, closesTab } = asRecorded(template);
  return [
    dialogs?.map((text) => `dialog: ${quote(text)}`),
    requests?.map(requestText),
    tabs?.map((address) => `new tab: ${address}`),
    downloads?.map(downloadText),
    errors?.map((text) => `script error: ${quote(text)}`),
    url === undefined ? [] : `now at ${url}`,
    hides?.map((shown) => `- ${shownText(shown)}`),
    shows?.map((shown) => `${shown.kept ? " " : "+"} ${shownText(shown)}`),
    closesTab ? "the tab closes" : [],
  ].flatMap((lines) => lines ?? []);
}
