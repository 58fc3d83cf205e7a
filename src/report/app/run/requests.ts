// What failed, and what may have changed the app.
import type { ExploreResult } from "../../../explore/protocol/result.js";
import { type Child, h, soft } from "../dom.js";
import { list, table } from "../list.js";
import {
  causeOf,
  endpointLink,
  local,
  result,
  roleColumn,
  roleFilter,
  stateWords,
  statusText,
  troubles,
} from "./data.js";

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
      local([description, endpoint, url, error, status, stateWords(state)].join(" ")),
    filters: [{ name: "result", valuesOf: (item) => [kindOf(item)] }, roleFilter],
  });

export const failuresView = (): Child => [
  soft(
    "What the explorer could not do, as when it could not reach a control or the app was busy. None of it is known to be a fault of the app.",
  ),
  requestList("what was not done", troubles),
];

export const changesView = (): Child => [
  soft("The writes that were not refused, and the links with a token that were followed."),
  requestList("changes", result.changes),
];
