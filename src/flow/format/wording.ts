// Steps and what they are expected to do, in the words of an outcome.
import { quote } from "../../snapshot/style.js";
import type { Effect, ExpectedRequest, FlowStep, FlowTarget, Shown } from "./format.js";
import { filled } from "./template.js";

const words = (template: string): string => quote(filled(template));

export function targetText({
  role,
  label,
  beside,
  placeholder,
  hint,
  id,
  testId,
  row,
  column,
  section,
  nth,
  text,
  css,
}: FlowTarget): string {
  const parts = Object.entries({
    "": label,
    "beside ": beside,
    "placeholder=": placeholder,
    "hint=": hint,
    "id=": id,
    "testid=": testId,
    "for ": row,
    "under ": column,
    "in ": section,
  });
  const control = [
    role === "generic" ? "clickable" : role,
    ...parts.map(([lead, value]) => value !== undefined && lead + words(value)),
    nth && `number ${nth}`,
  ];
  const named = control.filter(Boolean).join(" ");
  return [text !== undefined && words(text), named].filter(Boolean).join(" in ") || quote(css?.[0] ?? "");
}

export function stepText({ action, url, target, value, at, to }: FlowStep): string {
  const values = [value ?? []].flat().map(words);
  return [
    action,
    url && filled(url),
    target && targetText(target),
    at && `at ${at.x},${at.y}`,
    to && `to ${targetText(to)}`,
    ...values,
  ]
    .filter(Boolean)
    .join(" ");
}

export function shownText(shown: Shown): string {
  if (shown.role === undefined && shown.label === undefined) return `| ${filled(shown.text ?? "")}`;
  const flags = (["checked", "pressed", "expanded", "selected", "enabled"] as const).flatMap((key) =>
    shown[key] === undefined ? [] : shown[key] === false ? `not ${key}` : key,
  );
  return [targetText(shown), ...(shown.value === undefined ? [] : [`= ${words(shown.value)}`]), ...flags].join(" ");
}

export const requestText = ({ method, url, status }: ExpectedRequest): string =>
  `request: ${method} ${filled(url)}${status === undefined ? "" : ` ${status || "failed"}`}`;

export function effectLines({
  url,
  requests = [],
  shows = [],
  hides = [],
  dialogs = [],
  tabs = [],
  downloads = [],
  errors = [],
  closesTab,
}: Effect): string[] {
  return [
    ...dialogs.map((text) => `dialog: ${words(text)}`),
    ...requests.map(requestText),
    ...tabs.map((address) => `new tab: ${filled(address)}`),
    ...downloads.map((name) => `download: ${words(name)}`),
    ...errors.map((text) => `script error: ${words(text)}`),
    ...(url === undefined ? [] : [`now at ${filled(url)}`]),
    ...hides.map((shown) => `- ${shownText(shown)}`),
    ...shows.map((shown) => `+ ${shownText(shown)}`),
    ...(closesTab ? ["the tab closes"] : []),
  ];
}
