// The result, and the links to its parts.
import type { Endpoint, ExploreResult, StateRecord } from "../../../explore/protocol/result.js";
import * as wording from "../../../explore/report/wording.js";
import { type Child, h } from "../dom.js";
import { hrefOf } from "../route.js";
import { reportData } from "../shell.js";

export const result = reportData<ExploreResult>();
/** The failures that are not known to be the app's fault. */
export const troubles = result.failures.filter(({ finding }) => finding === undefined);
export const roleNames = result.roles.map(({ name }) => name);
export const hasRoles = roleNames.length > 1;

/** The column and the filter of a list whose items each belong to one role. */
export const roleColumn = hasRoles && (({ role }: { role: string }): Child => role);
export const roleFilter = hasRoles && { name: "role", valuesOf: ({ role }: { role: string }): string[] => [role] };

const { origin } = new URL(result.startUrl);
export const local = (text: string): string => text.replaceAll(`${origin}/`, "/");

export const states = new Map(result.states.map((state) => [state.id, state]));
export const stateName = (state: StateRecord): string => local(wording.stateName(state));
export const endpointName = (endpoint: Endpoint): string => local(wording.endpointName(endpoint));
export const endpoints = new Map(result.endpoints.map((endpoint) => [endpointName(endpoint), endpoint]));

/** A state's name and address, for a search. */
export function stateWords(id: string | undefined): string {
  const state = states.get(id ?? "");
  return state ? `${stateName(state)} ${local(state.url)}` : "";
}

export function stateLink(id: string | undefined): Child {
  const state = states.get(id ?? "");
  return state && h("a", { href: hrefOf("states", state.id) }, stateName(state));
}

export function endpointLink(fullName: string | undefined): Child {
  const name = local(fullName ?? "");
  return name !== "" && h("code", endpoints.has(name) ? h("a", { href: hrefOf("endpoints", name) }, name) : name);
}

export const appLink = (url: string): Child =>
  /^https?:/.test(url) ? h("a", { href: url, rel: "noreferrer", target: "_blank" }, url) : url;

/** What was done, and where. */
export const causeOf = ({ description, state }: { description: string; state?: string }): Child => [
  local(description),
  states.has(state ?? "") && h("small", "in ", stateLink(state)),
];

export function statusText(status: number): Child {
  const colour = status >= 500 ? "bad" : status >= 400 && "warn";
  return h("span", { class: colour }, `${status}${status >= 500 ? " error" : ""}`);
}
