// The way to a state, as result.json has it and as a flow.

import { type Flow, flowOf } from "../../flow/format/format.js";
import { withMasksNamed } from "../../flow/secrets/inputs.js";
import { PagedeltaError } from "../../index.js";
import type { StoredStep } from "../../model/step.js";
import { quote } from "../../snapshot/style.js";
import { nameOf } from "../../snapshot/targets/describe.js";
import { stepText } from "../../snapshot/targets/text.js";
import type { TaskStep } from "../protocol/plan.js";
import type { ExploreResult } from "../protocol/result.js";
import type { Route } from "../protocol/task.js";
import { labelOf } from "./labels.js";

/** An address that was the answer to a form cannot be loaded, so the way to that form comes first. */
export function wayOf({ url, steps, via, isPosted }: Route): StoredStep[] {
  const start = via && isPosted ? wayOf(via) : [{ action: "open", url } as const];
  return [...start, ...steps.map((step) => wayStepOf(step))];
}

/** A value that the user gave may be secret, and stands as the placeholder `secret`, by default named for its field. */
export function wayStepOf(step: TaskStep, secret?: string): StoredStep {
  const { action, control, spot, value, replaces, at, to } = step;
  const label = control && labelOf(control).toUpperCase().replace(/\W+/g, "_").replace(/^_|_$/g, "");
  const name = secret ?? (replaces ? label || "VALUE" : undefined);
  // A link whose address was loaded in place of a click has no target from the observer.
  const { target = control ? nameOf(control) : spot && { text: spot.label } } = step;
  return { action, target, at, to: typeof to === "object" ? to : undefined, value: name ? `{{${name}}}` : value };
}

/** A step of a way, with its text. Typed values are left out of that. */
export function described(step: StoredStep): StoredStep & { description: string } {
  const isTyped = step.action === "fill" || step.action === "type";
  return { description: stepText(isTyped ? { ...step, value: undefined } : step), ...step };
}

/** Its first replay learns the effects. */
export function flowToState({ startUrl, states, roles }: ExploreResult, id: string, roleName?: string): Flow {
  const state = states.find((one) => one.id === id.trim());
  if (!state)
    throw new PagedeltaError("bad-input", `The run has no state ${quote(id)}. The report shows each state's id.`);
  const role = roles.find(({ name }) => name === (roleName ?? state.roles[0] ?? roles[0]?.name));
  if (!role) throw new PagedeltaError("bad-input", `The run has no role ${quote(roleName ?? "")}.`);
  if (state.way.length === 0 && state.dialog !== undefined)
    throw new PagedeltaError("not-found", "This run did not keep the steps that open a dialog. Explore again.");
  const { origin } = new URL(startUrl);
  const way = [...role.signIn, ...(state.way.length > 0 ? state.way : [described({ action: "open", url: state.url })])];
  const local = (url?: string): string | undefined => (url?.startsWith(`${origin}/`) ? url.slice(origin.length) : url);
  const steps = way.map(({ description: _, url, ...step }) => ({ ...step, url: local(url) }));
  const secrets = new Set(way.flatMap(({ value }) => /^\{\{(\w+)\}\}$/.exec(String(value))?.[1] ?? []));
  return withMasksNamed(flowOf({ baseUrl: origin, secrets: [...secrets], steps }));
}
