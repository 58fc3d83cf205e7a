// How the writes and the failed requests of an action differ. Which reads a version makes shows in its page.
import { isWrite } from "../../effect/compare-requests.js";
import { likeliest } from "../../effect/difference.js";
import { withoutNumbers } from "../../effect/marks.js";
import type { Noise } from "../../effect/noise.js";
import { requestText } from "../../effect/text.js";
import { type ActionLook, requestsOf, routeOf } from "../../explore/protocol/observed.js";
import type { SentRequest } from "../../model/effect.js";
import { shorten } from "../../model/words.js";
import { quote } from "../../snapshot/style.js";
import { type Contrast, contrastOf } from "./contrast.js";
import { areAlike, keysOf, spansOf } from "./spans.js";

const LONGEST_VALUE = 80;

const nameOf = ({ method, url }: SentRequest): string => `${method} ${url}`;

const hasFailed = ({ status, errors }: SentRequest): boolean => errors === true || status === 0 || (status ?? 0) >= 400;

export function contrastRequests(before: ActionLook, after: ActionLook, noise: Noise): Contrast[] {
  const left = new Set(requestsOf(after));
  const textOf = ({ url, sent }: SentRequest): string => JSON.stringify([url, sent ?? ""]);
  const closest = (old: SentRequest, isKin: (now: SentRequest) => boolean): SentRequest | undefined => {
    const found = likeliest(textOf(old), [...left].filter(isKin), textOf, 0);
    if (found) left.delete(found);
    return found;
  };
  const pairs = requestsOf(before)
    .map((old) => [old, closest(old, (now) => areAlike(nameOf(old), nameOf(now), noise, "parameter"))] as const)
    .map(
      ([old, now]) =>
        [old, now ?? closest(old, (one) => withoutNumbers(routeOf(one)) === withoutNumbers(routeOf(old)))] as const,
    );
  return [
    ...pairs.flatMap(([old, now]) => (now ? contrastPair(old, now, noise) : isWrite(old) ? unsent(old) : [])),
    ...[...left].flatMap((now) => (hasFailed(now) ? failed(undefined, now) : isWrite(now) ? newlySent(now) : [])),
  ];
}

/** `old` is expected again, with whatever fields. */
const detailsOf = (old: SentRequest | undefined, now: SentRequest | undefined): Partial<Contrast> => ({
  before: old && requestText(old),
  after: now && requestText(now),
  expected: old && { requests: [{ ...old, sent: undefined }] },
});

function failed(old: SentRequest | undefined, now: SentRequest): Contrast {
  const result = now.errors ? "has GraphQL errors" : now.status ? `answers ${now.status}` : "gets no reply";
  const cause = `${withoutNumbers(nameOf(now))} ${result}`;
  return contrastOf("broke", "failure", `${nameOf(now)} now ${result}`, detailsOf(old, now), cause);
}

const unsent = (old: SentRequest): Contrast =>
  contrastOf("went", "request", `${nameOf(old)} is no longer sent`, detailsOf(old, undefined));

const newlySent = (now: SentRequest): Contrast =>
  contrastOf("came", "request", `${nameOf(now)} is now sent`, detailsOf(undefined, now));

function contrastPair(old: SentRequest, now: SentRequest, noise: Noise): Contrast[] {
  const areAnswered = old.status !== undefined && now.status !== undefined;
  if (hasFailed(now) && areAnswered && (old.status !== now.status || old.errors !== now.errors))
    return [failed(old, now)];
  const details = detailsOf(old, now);
  if (hasFailed(old) && areAnswered && !hasFailed(now))
    return [contrastOf("differs", "request", `${nameOf(now)} no longer fails`, details)];
  if (!isWrite(old)) return [];
  const inAddress = spansOf(old.url, now.url, noise, "parameter").map((span) =>
    contrastOf("differs", "request", `${nameOf(old)} now goes to ${now.url}`, { ...details, ...keysOf(span) }),
  );
  const names = new Set([old, now].flatMap(({ sent = {} }) => Object.keys(sent)));
  return [...inAddress, ...[...names].flatMap((name) => contrastField(old, now, name, noise))];
}

function contrastField(old: SentRequest, now: SentRequest, name: string, noise: Noise): Contrast[] {
  const [was, is] = [old, now].map(({ sent = {} }) =>
    Object.hasOwn(sent, name) ? [sent[name]].flat().join(", ") : undefined,
  );
  const [before, after] = [was, is].map((value) =>
    value === undefined ? undefined : `${name}=${quote(shorten(value, LONGEST_VALUE))}`,
  );
  const expected = was === undefined ? undefined : { requests: [{ ...old, sent: { [name]: old.sent?.[name] ?? "" } }] };
  const details = { before: before && `sent ${before}`, after: after && `sent ${after}`, expected, field: name };
  const field = `field ${withoutNumbers(name)}`;
  if (is === undefined) return [contrastOf("went", "request", `${before} is no longer sent`, details, field)];
  if (was === undefined) return [contrastOf("came", "request", `${after} is now sent`, details, field)];
  if (areAlike(was, is, noise, "parameter")) return [];
  return spansOf(was, is, noise, "parameter").map((span) => {
    const keys = keysOf({ ...span, context: `${field} ${span.context}` });
    return contrastOf("differs", "request", `it sends ${after}, and no longer ${before}`, { ...details, ...keys });
  });
}
