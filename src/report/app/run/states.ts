import { effectLines } from "../../../effect/text.js";
import type { ActionRecord, Endpoint, StateRecord } from "../../../explore/protocol/result.js";
import { type Child, count, each, facts, h, lines, soft } from "../dom.js";
import { list, table } from "../list.js";
import { pictureOf, zoomable } from "../picture.js";
import { hrefOf } from "../route.js";
import type { ReportPage } from "../shell.js";
import {
  appLink,
  hasRoles,
  local,
  result,
  roleColumn,
  stateLink,
  stateName,
  states,
  statusText,
  troubles,
} from "./data.js";
import { endpointTable } from "./endpoints.js";
import { findingLink, findingTable } from "./findings.js";
import { heldTable } from "./gaps.js";
import { requestTable } from "./requests.js";

export const kindOf = ({ dialog, status = 0 }: StateRecord): string =>
  dialog !== undefined ? "dialog" : status >= 400 ? "failed" : "page";

/** By state, the action that first led to it. */
export const firstActions = new Map(
  result.actions
    .toReversed()
    .flatMap((action) => (action.to && action.to !== action.from ? [[action.to, action]] : [])),
);

const screenshotOf = ({ id, title }: StateRecord): HTMLElement | undefined =>
  pictureOf(id, `Screenshot of ${title || id}`);

function card(state: StateRecord): Child {
  const picture = screenshotOf(state) ?? h("span", { class: "blank" }, "No screenshot");
  const link = h("a", { href: hrefOf("states", state.id) }, picture, h("code", stateName(state)));
  return h("li", link, h("div", { class: "soft" }, state.title));
}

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

function effectCell({ id, from, to, appeared, vanished, effect, error, verdict }: ActionRecord): Child {
  // The runs of earlier releases have no effects.
  const named = [...appeared.map((name) => `+ ${name}`), ...vanished.map((name) => `- ${name}`)];
  const findings = result.findings.filter(({ places }) => places.some(({ action }) => action === id));
  const failures = result.failures.filter(({ action, endpoint, finding }) => action === id && endpoint && !finding);
  const parts = [
    ...findings.map((finding) => h("div", findingLink(finding))),
    ...[error, ...failures.map((one) => `${one.endpoint}: ${one.error}`)].map(
      (text) => text && h("div", { class: "bad" }, local(text)),
    ),
    to !== from && to && h("div", "leads to ", stateLink(to)),
    ...(effect ? effectLines(effect) : named).map((line) =>
      h("div", { class: line[0] === "+" ? "good" : "soft" }, line),
    ),
  ].filter(Boolean);
  const blank =
    verdict === undefined ? "not taken" : verdict === "skip" ? "nothing changed" : "no text or control changed";
  return parts.length > 0 ? parts : h("span", { class: "soft" }, blank);
}

const actionText = ({ description }: ActionRecord): Child => local(description);
const actionTable = table<ActionRecord>({ Action: actionText, Effect: effectCell, Role: roleColumn });
const arrivalTable = table<ActionRecord>({
  State: ({ from }) => stateLink(from),
  Action: actionText,
  Role: roleColumn,
});

export function statePage(id: string): ReportPage {
  const state = states.get(id);
  if (!state) return { title: id, body: soft("This run has no such state.") };
  const part = <T>(title: string, draw: (items: T[]) => Child, all: T[], belongs: (item: T) => boolean): Child =>
    all.some(belongs) && [h("h3", title), draw(all.filter(belongs))];
  const isCalledHere = ({ causedBy, method, pattern }: Endpoint): boolean =>
    causedBy.state === id || (method === "GET" && pattern === state.pattern);
  const controls = state.controls.map(({ name, roles }) =>
    roles.length < state.roles.length ? `${name} (only ${roles.join(", ")})` : name,
  );
  const summary = [
    facts({
      Address: appLink(state.url),
      Title: state.title,
      Status: state.status ? statusText(state.status) : undefined,
      Roles: hasRoles && state.roles.join(", "),
    }),
    h("h3", "Steps that lead here"),
    each(h("ol"), "li", (state.steps.length > 0 ? state.steps : [`open ${state.url}`]).map(local)),
    soft("As a flow: ", h("code", `pagedelta flow from-run FOLDER ${id}`)),
  ];
  const body = [
    each(h("div", { class: "columns" }), "div", [zoomable(() => screenshotOf(state)), summary]),
    part("Findings", findingTable, result.findings, ({ places }) => places.some((place) => place.state === id)),
    part("Not done", requestTable, troubles, (one) => one.state === id),
    part("Actions", actionTable, result.actions, ({ from }) => from === id),
    part("Endpoints", endpointTable, result.endpoints, isCalledHere),
    part("Reached from", arrivalTable, result.actions, ({ from, to }) => to === id && from !== id),
    part("Held back", heldTable, result.heldBack, (one) => one.state === id),
    h("details", { class: "more" }, h("summary", count(controls.length, "control")), lines(controls)),
  ];
  return { title: stateName(state), body };
}
