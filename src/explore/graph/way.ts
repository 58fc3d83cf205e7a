// The way to a state, as result.json has it and as a flow.

import { type Flow, flowOf } from "../../flow/format/format.js";
import { withMasksNamed } from "../../flow/secrets/inputs.js";
import { PagedeltaError } from "../../index.js";
import type { StoredStep } from "../../model/step.js";
import { quote } from "../../snapshot/style.js";
import { nameOf } from "../../snapshot/targets/describe.js";
import { stepText } from "../../snapshot/targets/text.js";
import type { ObservedAction } from "../protocol/observed.js";
import type { TaskStep } from "../protocol/plan.js";
import type { ActionRecord, ExploreResult } from "../protocol/result.js";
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

/** A step of a way, with its text. A way holds only the explorer's own samples, and placeholders for the user's values. */
export const described = (step: StoredStep): StoredStep & { description: string } => ({
  description: stepText(step),
  ...step,
});

/** By the id of a state, the steps by which it was first reached, from as near the start page as the actions go back. */
export function pathsOf(observed: ObservedAction[], actions: ActionRecord[]): Map<string, StoredStep[]> {
  const ends = new Map(actions.map(({ id, to }) => [id, to]));
  const [toStates, toAddresses] = [new Map<string, StoredStep[]>(), new Map<string | undefined, StoredStep[]>()];
  for (const { action, task, looks, isInput, hasWritten } of observed) {
    const [look] = looks;
    const state = action === undefined ? task.state : ends.get(action);
    if (!look || !state) continue;
    // A link whose address was loaded is told as the click that a person makes, after whatever opened its menu.
    const { route, task: own } = task;
    const [start, ...rest] =
      isInput || own.steps.length === 0 ? look.way : wayOf({ ...route, steps: [...route.steps, ...own.steps] });
    const path = [...(toAddresses.get(start?.url) ?? [start as StoredStep]), ...rest];
    if (!toStates.has(state)) toStates.set(state, path);
    const address = new URL(look.effect.url ?? "", task.place.page.url).href;
    if (look.effect.url !== undefined && !hasWritten && !toAddresses.has(address)) toAddresses.set(address, path);
  }
  return toStates;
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
  return flowOfWay(startUrl, [
    ...role.signIn,
    ...(state.way.length > 0 ? state.way : [{ action: "open", url: state.url } as const]),
  ]);
}

/** Its placeholders, and the masks in its addresses, become the flow's secrets. */
export function flowOfWay(startUrl: string, way: (StoredStep & { description?: string })[]): Flow {
  const { origin } = new URL(startUrl);
  const local = (url?: string): string | undefined => (url?.startsWith(`${origin}/`) ? url.slice(origin.length) : url);
  const steps = way.map(({ description: _, url, ...step }) => ({ ...step, url: local(url) }));
  const secrets = new Set(way.flatMap(({ value }) => /^\{\{(\w+)\}\}$/.exec(String(value))?.[1] ?? []));
  return withMasksNamed(flowOf({ baseUrl: origin, secrets: [...secrets], steps }));
}
