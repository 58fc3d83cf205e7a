import type { ActionRecord, StateRecord } from "../../protocol/result.js";
import { appLink, hasRoles, local, pictureOf, result, stateLink, stateName, states, statusText } from "./data.js";
import { type Child, count, facts, h, soft } from "./dom.js";
import { endpointTable } from "./endpoints.js";
import { heldTable } from "./gaps.js";
import { list, table } from "./list.js";
import { requestTable } from "./requests.js";
import { hrefOf } from "./route.js";

export const kindOf = ({ dialog, status = 0 }: StateRecord): string =>
  dialog !== undefined ? "dialog" : status >= 400 ? "failed" : "page";

/** By state, the action that first led to it. */
export const firstActions = new Map(
  result.actions
    .toReversed()
    .flatMap((action) => (action.to && action.to !== action.from ? [[action.to, action]] : [])),
);

const card = (state: StateRecord): Child =>
  h(
    "li",
    {},
    h(
      "a",
      { href: hrefOf("states", state.id) },
      pictureOf(state) ?? h("span", { class: "blank" }, "No screenshot"),
      h("code", {}, stateName(state)),
    ),
    h("div", { class: "soft" }, state.title),
  );

export const statesView = (): Child =>
  list({
    noun: "states",
    items: result.states,
    textOf: (state) => local(`${stateName(state)} ${state.url} ${state.title} ${state.id}`),
    patternOf: ({ pattern }) => pattern,
    filters: [
      { name: "kind", valuesOf: (state) => [kindOf(state)] },
      hasRoles && { name: "role", valuesOf: ({ roles }) => roles },
    ],
    draw: (items) => h("ul", { class: "states" }, items.map(card)),
  });

/** From the start page, by the actions that first led from state to state. */
function stepsTo(state: StateRecord): string[] {
  const steps: string[] = [];
  const seen = new Set<StateRecord>();
  let at = state;
  for (let parent = states.get(at.parent ?? ""); parent && !seen.has(parent); parent = states.get(at.parent ?? "")) {
    const action = firstActions.get(at.id);
    steps.unshift(...(action?.steps.length ? action.steps : [`open ${at.url}`]));
    seen.add(parent);
    at = parent;
  }
  return [`open ${at.url}`, ...steps];
}

function zoomable(state: StateRecord): Child {
  const [small, large] = [pictureOf(state), pictureOf(state)];
  if (!small) return soft("It has no screenshot, as it showed a secret or could not be drawn.");
  const dialog = h(
    "dialog",
    { "aria-label": "Screenshot" },
    h("form", { method: "dialog" }, h("button", {}, "Close")),
    large,
  ) as HTMLDialogElement;
  const button = h("button", { class: "picture", type: "button", "aria-label": "Enlarge the screenshot" }, small);
  button.addEventListener("click", () => dialog.showModal());
  return [button, dialog];
}

const effectOf = ({ from, to, appeared, vanished, error }: ActionRecord): Child => [
  to !== from && to && h("div", {}, "leads to ", stateLink(to)),
  error && h("div", { class: "bad" }, local(error)),
  appeared.map((name) => h("div", { class: "good" }, `+ ${name}`)),
  vanished.map((name) => h("div", { class: "soft" }, `- ${name}`)),
];

export function stateView(id: string): Child {
  const state = states.get(id);
  if (!state) return soft("This run has no such state.");
  const part = <T>(title: string, items: T[], draw: (all: T[]) => Child): Child =>
    items.length > 0 && [h("h3", {}, title), draw(items)];
  const roleColumn = hasRoles && (({ role }: ActionRecord): Child => role);
  const arrivals = result.actions.filter(({ from, to }) => to === id && from !== id);
  const controls = state.controls.map(({ name, roles }) =>
    h("li", {}, name, roles.length < state.roles.length && ` (only ${roles.join(", ")})`),
  );
  return [
    h(
      "div",
      { class: "columns" },
      h("div", {}, zoomable(state)),
      h(
        "div",
        {},
        facts({
          Address: appLink(state.url),
          Title: state.title,
          Status: state.status ? statusText(state.status) : undefined,
          Roles: hasRoles && state.roles.join(", "),
        }),
        h("h3", {}, "Steps that lead here"),
        h(
          "ol",
          {},
          stepsTo(state).map((step) => h("li", {}, local(step))),
        ),
        soft("As a flow: ", h("code", {}, `pagedelta flow from-run FOLDER ${id}`)),
      ),
    ),
    part(
      "Failures",
      result.failures.filter((one) => one.state === id),
      requestTable,
    ),
    part(
      "Actions",
      result.actions.filter(({ from }) => from === id),
      (all) =>
        table<ActionRecord>(
          { Action: ({ description }) => local(description), Effect: effectOf, Role: roleColumn },
          all,
        ),
    ),
    part(
      "Endpoints",
      result.endpoints.filter(
        ({ causedBy, method, pattern }) => causedBy.state === id || (method === "GET" && pattern === state.pattern),
      ),
      endpointTable,
    ),
    part("Reached from", arrivals, (all) =>
      table<ActionRecord>(
        { State: ({ from }) => stateLink(from), Action: ({ description }) => local(description), Role: roleColumn },
        all,
      ),
    ),
    part(
      "Held back",
      result.heldBack.filter((one) => one.state === id),
      heldTable,
    ),
    h(
      "details",
      { class: "more" },
      h("summary", {}, count(controls.length, "control")),
      h("ul", { class: "lines" }, controls),
    ),
  ];
}
