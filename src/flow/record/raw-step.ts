// What is gathered while a person takes one step, and the step of a flow that is made of it.

import type { DialogAnswer, Outcome, PageItem } from "../../index.js";
import type { PersonInput } from "../../model/person-input.js";
import type { StoredStep } from "../../model/step.js";
import type { TabTraffic } from "../traffic.js";
import type { FlowDraft } from "./draft.js";
import { controlSeenAs, targetSeenAs } from "./seen-element.js";

export interface WatchedTab {
  number: number;
  traffic: TabTraffic;
  /** The page as it last was. */
  items: PageItem[];
  url: string;
  /** The step whose effect is being gathered. */
  open?: RawStep;
}

export interface RawStep {
  tab: WatchedTab;
  input: PersonInput | string;
  startedAt: number;
  /** Until then, what the page does is its effect. */
  endsAt: number;
  /** When its latest input was made, and whether a look has begun since. An earlier look may show only a part of it. */
  inputAt: number;
  isSeen?: boolean;
  /** The step before it was not seen whole, so `before` lacks some of that step's effect. */
  isBlurred: boolean;
  before: PageItem[];
  after: PageItem[];
  fromUrl: string;
  outcomes: Outcome[];
  answer?: DialogAnswer;
  closedTab?: boolean;
}

export function addStep(draft: FlowDraft, raw: RawStep): void {
  const { input, tab, before, after, fromUrl, answer = false, closedTab, startedAt, endsAt } = raw;
  const isInput = typeof input === "object";
  const step: StoredStep = {
    ...(isInput ? stepOf(input, [before, after]) : { action: "open", url: draft.localUrl(input) }),
    tab: tab.number > 1 ? tab.number : undefined,
    dialog: answer === false ? undefined : "accept",
    promptText: typeof answer === "string" ? answer : undefined,
  };
  const own = isInput && input.element && input.action !== "click" ? controlSeenAs(input.element, after) : undefined;
  const caused = raw.outcomes.flatMap(({ requests }) => requests);
  const seen = {
    ...{ outcomes: closedTab ? [] : raw.outcomes, before, after, fromUrl, ownRef: own?.control.ref },
    time: performance.timeOrigin + startedAt,
    traffic: () => tab.traffic.during({ start: startedAt, end: endsAt }, draft.base, caused),
  };
  // If the next input came before the page could be looked at, the first replay fills the effect in.
  const isWhole = (raw.outcomes.length > 0 && raw.isSeen && !raw.isBlurred) || closedTab;
  const isPassword = isInput && input.action === "fill" && input.element?.isPassword;
  draft.add(step, isWhole ? seen : undefined, { isPassword, before, after });
}

function stepOf({ action, element: seen, to, value, modifiers }: PersonInput, pages: PageItem[][]): StoredStep {
  const one = Array.isArray(value) && value.length === 1 && action === "select" ? value[0] : value;
  return {
    action,
    target: seen && targetSeenAs(seen, pages),
    to: to && targetSeenAs(to, pages),
    value: one,
    modifiers,
  };
}
