import type { Cause, Causes, WorkPeriod } from "./causes.js";
import { patch, type Undo } from "./patch.js";

/** A period may last for hours on a page that polls. Requests past this count are of unknown cause. */
const REQUESTS_KEPT = 500;
const BODY_READERS = ["json", "text", "arrayBuffer", "blob", "formData"];

/** The browser reports requests but not their cause. This notes it, and carries it on to their replies. */
export function followRequests(causes: Causes): Undo[] {
  const opened = new WeakMap<object, unknown>();

  function note(cause: Cause, resource: unknown): WorkPeriod["requests"][number] {
    const link = document.createElementNS("http://www.w3.org/1999/xhtml", "a") as HTMLAnchorElement;
    link.href = resource instanceof Request ? resource.url : String(resource);
    link.hash = "";
    const known = cause.period !== causes.period ? "earlier" : cause.fromInput ? "input" : "unknown";
    const origin = { url: link.href, cause: known } as const;
    if (causes.period.requests.length < REQUESTS_KEPT) causes.period.requests.push(origin);
    return origin;
  }

  return [
    patch(window, "fetch", (call, args) => {
      const cause = causes.current();
      const origin = note(cause, args[0]);
      return causes.follow(call(), cause, (response) => {
        if (response instanceof Response) origin.response = response;
      });
    }),
    ...BODY_READERS.map((name) =>
      patch(Response.prototype, name, (call) => {
        const cause = causes.current();
        const body = call();
        causes.hold(cause, body, "the body of a reply");
        return causes.follow(body, cause);
      }),
    ),
    patch(ReadableStreamDefaultReader.prototype, "read", (call) => causes.follow(call(), causes.current())),
    patch(XMLHttpRequest.prototype, "open", (call, args, request) => {
      const result = call();
      opened.set(request, args[1]);
      return result;
    }),
    patch(XMLHttpRequest.prototype, "send", (call, _, request) => {
      const cause = causes.current();
      if (opened.has(request)) {
        note(cause, opened.get(request));
        causes.ofTarget.set(request, cause);
      }
      return call();
    }),
  ];
}
