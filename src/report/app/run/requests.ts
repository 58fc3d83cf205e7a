// What failed, and what may have changed the app.
import type { ExploreResult } from "../../../explore/protocol/result.js";
import { type Child, h, soft } from "../dom.js";
import { list, table } from "../list.js";
import { causeOf, endpointLink, local, placeText, result, roleColumn, roleFilter, statusText } from "./data.js";

type RequestRow = ExploreResult["changes"][number] & { error?: string };

export const requestTable = table<RequestRow>({
  Action: causeOf,
  Request: ({ endpoint }) => endpointLink(endpoint),
  Result: ({ error, status }) =>
    error ? h("span", { class: "bad" }, local(error)) : status === undefined ? "no reply" : statusText(status),
  Role: roleColumn,
});

const kindOf = ({ status, endpoint }: RequestRow): string =>
  status ? String(status) : endpoint ? "no reply" : "action failed";

const requestList = (noun: string, items: RequestRow[]): Child =>
  list<RequestRow>({
    ...{ noun, items, draw: requestTable },
    textOf: ({ description, endpoint, url, error, status, state }) =>
      local([description, endpoint, url, error, status, placeText(state)].join(" ")),
    filters: [{ name: "result", valuesOf: (item) => [kindOf(item)] }, roleFilter],
  });

export const failuresView = (): Child => [
  soft("Server errors, requests that got no reply, and actions that could not be done."),
  requestList("failures", result.failures),
];

export const changesView = (): Child => [
  soft("The writes that were not refused, and the links with a token that were followed."),
  requestList("changes", result.changes),
];
