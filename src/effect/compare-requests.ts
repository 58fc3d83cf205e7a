// Compares a step's requests with those of its effect.
import { unescape as decoded } from "node:querystring";
import type { Effect, SentRequest } from "../model/effect.js";
import { quote } from "../snapshot/style.js";
import { type Difference, failure, likeliest } from "./difference.js";
import { filled } from "./marks.js";
import type { Noise } from "./noise.js";
import type { SeenRequest } from "./observation.js";
import { requestText } from "./text.js";

/** A GraphQL query is a read, though it is posted. https://graphql.github.io/graphql-over-http/draft/#sec-POST */
export const isWrite = ({ method, sent }: SentRequest): boolean =>
  !/^(?:GET|HEAD|OPTIONS)$/.test(method) && !/^\s*(?:query\b|\{\s*\w)/.test(String(sent?.query));

function partsOf(url: string): { path: string; query: URLSearchParams } {
  const [, path = "", query = "", fragment = ""] = /^([^?#]*)(?:\?([^#]*))?(#.*)?$/s.exec(url) ?? [];
  return { path: decoded(path + fragment), query: new URLSearchParams(query) };
}

/** Apps spell a name in an address in many ways, as `Red_Beet`, `red-beet` or `Red+Beet`. */
const plainly = (path: string): string => path.toLowerCase().replace(/[ _+]/g, "-");

/** If an address fits, the made values in it. Parameters may be in any order, and more may have been added. */
export function madeInAddress(
  expected: string,
  actual: string,
  noise: Noise,
  writes = false,
): [string, string][] | undefined {
  const [wanted, seen] = [partsOf(expected), partsOf(actual)];
  const kind = writes ? "identity" : "parameter";
  const found = [
    noise.madeIn(wanted.path, seen.path, kind) ?? noise.madeIn(plainly(wanted.path), plainly(seen.path), "identity"),
    ...[...wanted.query].map(([name, value]) =>
      seen.query
        .getAll(name)
        .map((now) => noise.madeIn(value, now, kind))
        .find(Boolean),
    ),
  ];
  return found.every((pairs) => pairs !== undefined) ? found.flat() : undefined;
}

export function compareRequests(effect: Effect, seen: SeenRequest[], noise: Noise): Difference[] {
  const { requests = [], varies = [], partial } = effect;
  const differences: Difference[] = [];
  const left = new Set(seen);
  const goesTo = (wanted: SentRequest, request: SentRequest): boolean =>
    wanted.method === request.method && madeInAddress(wanted.url, request.url, noise, isWrite(wanted)) !== undefined;
  const faultOf = (wanted: SentRequest, request: SeenRequest): Difference | undefined =>
    statusFault(wanted, request) ?? fieldFault(wanted, request, noise, partial);

  // Those that fit in full are paired first, so that a changed request does not take another's partner.
  const unpaired = [...requests.entries()].filter(([, wanted]) => {
    const same = [...left].find((request) => goesTo(wanted, request) && !faultOf(wanted, request));
    if (same) noise.bind(madeInAddress(wanted.url, same.url, noise, isWrite(wanted)) ?? []);
    return !(same && left.delete(same));
  });
  for (const [index, wanted] of unpaired) {
    const part = { key: "requests", index } as const;
    const kin = [...left].filter(({ method }) => method === wanted.method);
    const text = ({ url, sent }: SentRequest): string => JSON.stringify([url, sent ?? ""]);
    const toSameAddress = kin.filter((request) => goesTo(wanted, request));
    const caused = kin.filter(({ isBackground }) => !isBackground);
    const sent = likeliest(text(wanted), toSameAddress, text, 0);
    const successor = sent ?? likeliest(wanted.url, caused, ({ url }) => url, 0.5);
    if (successor) left.delete(successor);
    const unsent = { expected: requestText(wanted), actual: successor ? requestText(successor) : "it was not sent" };
    differences.push({ ...((sent && faultOf(wanted, sent)) || unsent), part, successor });
  }

  const allowed = varies.filter((one): one is SentRequest => "method" in one);
  for (const request of left) {
    if (request.isBackground) continue;
    const known = allowed.find((one) => goesTo({ ...one, url: one.url.replace(/\?.*/s, "") }, request));
    const twin = requests.find((one) => goesTo(one, request));
    if (hasFailed(request, known ?? twin)) differences.push(failure("no failed request", requestText(request)));
    if (known || request.isForeign || request.method === "WS" || !isWrite(request)) continue;
    // An effect that lists only a part still shows that a write has been doubled.
    if (partial && !(twin && !faultOf(twin, request))) continue;
    const expected = twin ? `${requestText(twin)}, no more often than before` : "no other write";
    const actual = twin ? "it was sent once more" : requestText(request);
    differences.push({ expected, actual, successor: request, isFinal: true });
  }
  return differences;
}

/** A page may well look for something that is not there, and a blocker may stop a tracker that the recording never saw. */
function hasFailed(request: SeenRequest, recorded: SentRequest | undefined): boolean {
  const { status, errors, isForeign } = request;
  if (status === undefined || (recorded && recorded.status === status && recorded.errors === errors)) return false;
  if (status === 0) return !isForeign || recorded !== undefined;
  return errors === true || status >= (isWrite(request) || recorded ? 400 : 500);
}

function statusFault(wanted: SentRequest, request: SeenRequest): Difference | undefined {
  const expected = requestText(wanted);
  if (request.status === undefined)
    return wanted.status === undefined || request.isCutOff ? undefined : { expected, actual: "it has had no reply" };
  const kindOf = (status: number): number => (status === 304 ? 2 : status < 400 ? Math.floor(status / 100) : status);
  const isSame =
    wanted.status === undefined
      ? request.status > 0 && request.status < 400
      : kindOf(wanted.status) === kindOf(request.status);
  return isSame && !wanted.errors === !request.errors ? undefined : failure(expected, requestText(request));
}

/** An effect that is `partial` has only the last value of a list. */
function fieldFault(
  wanted: SentRequest,
  { sent = {} }: SeenRequest,
  noise: Noise,
  partial = false,
): Difference | undefined {
  const valuesText = (values: string[]): string => values.map((value) => quote(filled(value))).join(", ");
  // Any field of a write may say which record it is for. One that is new on each run has to be learnt.
  const kind = isWrite(wanted) ? "identity" : "parameter";
  const all = Object.values(wanted.sent ?? {}).flat();
  const fits = (recorded: string, now: string): boolean =>
    noise.fits(recorded, now, kind) ||
    (!noise.typed.includes(recorded) && noise.clock?.explainsPart(recorded, now, all) === true);
  for (const [name, value] of Object.entries(wanted.sent ?? {})) {
    const values = [value].flat();
    // A name may have a made value in it, as in `quantity[1042]`.
    const own = Object.hasOwn(sent, name)
      ? name
      : Object.keys(sent).find((other) => noise.fits(name, other, "identity"));
    const now = [own === undefined ? [] : (sent[own] ?? [])].flat().slice(partial ? -values.length : 0);
    if (now.length === values.length && values.every((one, at) => fits(one, now[at] as string))) continue;
    return {
      expected: `${requestText(wanted)}, sending ${name}=${valuesText(values)}`,
      actual: now.length === 0 ? `it sent no ${name}` : `it sent ${name}=${valuesText(now)}`,
      isFinal: isWrite(wanted),
    };
  }
  return undefined;
}
