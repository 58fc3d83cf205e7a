// From a step that a person took, and what was seen of it, to the step of a flow.
import type { DialogAnswer, PageItem } from "../../index.js";
import { LONGEST_HOLD_MS, type StoredStep } from "../../model/step.js";
import { keyRunsOf } from "../secrets/keys.js";
import type { TabTraffic } from "../traffic.js";
import type { AssembledStep } from "./assemble.js";
import type { FlowDraft } from "./draft.js";
import { controlSeenAs, targetSeenAs } from "./seen-element.js";
import type { LoggedInput } from "./timeline.js";

/** What the step's tab knows of it. */
export interface TabFacts {
  traffic: TabTraffic;
  viewport?: StoredStep["viewport"];
  answer?: DialogAnswer;
  closedTab: boolean;
}

export function addStep(draft: FlowDraft, assembled: AssembledStep, facts: TabFacts): void {
  const { input, looks, end, isWhole } = assembled;
  const { traffic, viewport, answer = false, closedTab } = facts;
  const before = assembled.before?.items ?? [];
  const after = looks.at(-1)?.items ?? before;
  const step: StoredStep = {
    ...(input.action === "open"
      ? { action: "open", url: draft.localUrl(String(input.value)) }
      : stepOf(input, [before, after])),
    tab: input.tab > 1 ? input.tab : undefined,
    viewport,
    dialog: answer === false ? undefined : "accept",
    promptText: typeof answer === "string" ? answer : undefined,
  };
  const own = input.element && !input.at ? controlSeenAs(input.element, after) : undefined;
  const outcomes = looks.map(({ outcome }) => outcome);
  const caused = outcomes.flatMap(({ requests }) => requests);
  const seen = {
    ...{ outcomes: closedTab ? [] : outcomes, before, after, ownRef: own?.control.ref },
    fromUrl: assembled.before?.outcome.url ?? "about:blank",
    time: performance.timeOrigin + input.time,
    traffic: () => traffic.during({ start: input.time, end }, draft.base, caused),
  };
  const isPassword = input.element?.isPassword;
  // Keys on an element that is no field may have gone into a password field in its closed shadow root.
  const isBlind = /^(?:type|press)$/.test(step.action) && (isPassword || input.element?.role === "generic");
  const keys = isBlind ? keyRunsOf(step, { before, after, ref: isPassword ? own?.control.ref : undefined }) : undefined;
  const evidence = { isPassword: isPassword && step.action === "fill", keys, before, after };
  draft.add(step, isWhole || closedTab ? seen : undefined, evidence);
}

export function stepOf(input: LoggedInput, pages: PageItem[][]): StoredStep {
  const { element, frame, value, modifiers, via = [] } = input;
  const hold = input.hold && Math.min(input.hold, LONGEST_HOLD_MS);
  const action = input.action as StoredStep["action"];
  const hasPoint = input.at !== undefined && (element?.isSurface === true || action === "drag");
  const target = element && targetSeenAs(element, pages, { frame, hasPoint });
  // A replay would click on anything but a control to give it the focus, and the earlier steps have done that.
  if (/^(?:type|press)$/.test(action) && element?.role === "generic" && !target?.role) return { action, value };
  const step = { action, target, value, at: hasPoint ? input.at : undefined, hold, modifiers };
  if (action !== "drag") return step;
  const { to } = input;
  // Something that came only with the press, such as an overlay, is not there when a replay looks for it.
  const wasThere = to && pages[0]?.some(({ text }) => text !== "" && to.element.label.startsWith(text));
  return {
    ...step,
    via: element?.isSurface && !wasThere && via.length > 1 ? via.slice(0, -1) : undefined,
    to: wasThere ? { ...targetSeenAs(to.element, pages, { frame, hasPoint }), ...to.at } : via.at(-1),
  };
}
