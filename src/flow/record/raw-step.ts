// What is gathered while a person takes one step, and the step of a flow that is made of it.

import type { DialogAnswer, Outcome, PageItem } from "../../index.js";
import type { PersonInput } from "../../model/person-input.js";
import { effectOf } from "../effect/effect.js";
import { observedOf } from "../effect/observed.js";
import type { StepRequests } from "../effect/requests.js";
import type { FlowStep } from "../format/format.js";
import { controlSeenAs, targetSeenAs } from "../targets/seen-element.js";
import type { FlowDraft } from "./draft.js";

export interface WatchedTab {
  number: number;
  requests: StepRequests;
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
  requests?: ReturnType<StepRequests["between"]>;
}

export function addStep(draft: FlowDraft, raw: RawStep): void {
  const { input, tab, before, after, fromUrl, answer = false, closedTab } = raw;
  const step =
    typeof input === "string"
      ? { action: "open" as const, url: draft.localUrl(input) }
      : stepOf(input, [before, after]);
  const isPassword = typeof input === "object" && input.action === "fill" && input.element?.isPassword;
  const evidence = { isPassword, before, after };
  draft.note(step, evidence);
  const address = (url: string): string => tab.requests.address(url, draft.base);
  const seen = {
    ...observedOf({ outcomes: raw.outcomes, before, after, fromUrl, requests: raw.requests ?? [], address }),
    closesTab: closedTab === true,
  };
  const own =
    typeof input === "object" && input.element && input.action !== "click"
      ? controlSeenAs(input.element, after)
      : undefined;
  const effect = effectOf(seen, {
    keywords: draft.keywords,
    beneath: draft.modals.beneath(before),
    ownRef: own?.control.ref,
    isArrival: typeof input === "string",
  });
  const dialog = {
    dialog: answer === false ? undefined : ("accept" as const),
    promptText: typeof answer === "string" ? answer : undefined,
  };
  // The next input came before the page could be looked at. The first replay fills the effect in.
  draft.add(
    {
      ...step,
      tab: tab.number > 1 ? tab.number : undefined,
      ...dialog,
      effect: (raw.outcomes.length > 0 && raw.isSeen && !raw.isBlurred) || closedTab ? effect : undefined,
    },
    evidence,
  );
}

function stepOf({ action, element: seen, to, value, modifiers }: PersonInput, pages: PageItem[][]): FlowStep {
  const one = Array.isArray(value) && value.length === 1 && action === "select" ? value[0] : value;
  return {
    action,
    target: seen && targetSeenAs(seen, pages),
    to: to && targetSeenAs(to, pages),
    value: one,
    modifiers,
  };
}
