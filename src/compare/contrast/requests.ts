// How the writes and the failed requests of an action differ. Which reads a version makes shows in its page.
import { isWrite } from "../../effect/compare-requests.js";
import { likeliest } from "../../effect/difference.js";
import { withoutNumbers } from "../../effect/marks.js";
import type { Noise } from "../../effect/noise.js";
import { requestText } from "../../effect/text.js";
import type { ActionLook } from "../../explore/protocol/observed.js";
import type { SentRequest } from "../../model/effect.js";
import { shorten } from "../../model/words.js";
import { quote } from "../../snapshot/style.js";
import { type Contrast, plainContrast } from "./contrast.js";
import { areAlike, keysOf, spansOf } from "./spans.js";

const LONGEST_VALUE = 80;

const nameOf = ({ method, url }: SentRequest): string => `${method} ${url}`;
const routeOf = ({ method, url }: SentRequest): string => `${method} ${url.replace(/\?.*/s, "")}`;

/** One that was withheld has no status. */
export const requestsOf = ({ effect, withheld }: ActionLook): SentRequest[] =>
  (effect.requests ?? []).map((request) =>
    !request.status && withheld.includes(routeOf(request)) ? { ...request, status: undefined } : request,
  );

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

function failed(old: SentRequest | undefined, now: SentRequest): Contrast {
  const result = now.errors ? "has GraphQL errors" : now.status ? `answers ${now.status}` : "gets no reply";
  const texts = { before: old && requestText(old), after: requestText(now) };
  const expected = old && { requests: [{ ...old, sent: undefined }] };
  const parts = { words: `${nameOf(now)} now ${result}`, ...texts, expected };
  return plainContrast({ kind: "broke", subject: "failure", ...parts }, `${withoutNumbers(nameOf(now))} ${result}`);
}

function unsent(old: SentRequest): Contrast {
  const expected = { requests: [{ ...old, sent: undefined }] };
  const parts = { words: `${nameOf(old)} is no longer sent`, before: requestText(old), expected };
  return plainContrast({ kind: "went", subject: "request", ...parts }, withoutNumbers(nameOf(old)));
}

function newlySent(now: SentRequest): Contrast {
  const parts = { words: `${nameOf(now)} is now sent`, after: requestText(now) };
  return plainContrast({ kind: "came", subject: "request", ...parts }, withoutNumbers(nameOf(now)));
}

function contrastPair(old: SentRequest, now: SentRequest, noise: Noise): Contrast[] {
  const areAnswered = old.status !== undefined && now.status !== undefined;
  if (hasFailed(now) && areAnswered && (old.status !== now.status || old.errors !== now.errors))
    return [failed(old, now)];
  const texts = {
    before: requestText(old),
    after: requestText(now),
    expected: { requests: [{ ...old, sent: undefined }] },
  };
  if (hasFailed(old) && areAnswered && !hasFailed(now)) {
    const words = `${nameOf(now)} no longer fails`;
    return [plainContrast({ kind: "differs", subject: "request", words, ...texts }, withoutNumbers(words))];
  }
  if (!isWrite(old)) return [];
  const inAddress = spansOf(old.url, now.url, noise, "parameter").map((span): Contrast => {
    return {
      kind: "differs",
      subject: "request",
      words: `${nameOf(old)} now goes to ${now.url}`,
      ...texts,
      ...keysOf(span),
    };
  });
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
  const parts = {
    subject: "request",
    before: before && `sent ${before}`,
    after: after && `sent ${after}`,
    expected,
  } as const;
  const field = `field ${withoutNumbers(name)}`;
  if (is === undefined) return [plainContrast({ kind: "went", words: `${before} is no longer sent`, ...parts }, field)];
  if (was === undefined) return [plainContrast({ kind: "came", words: `${after} is now sent`, ...parts }, field)];
  if (areAlike(was, is, noise, "parameter")) return [];
  return spansOf(was, is, noise, "parameter").map((span) => ({
    ...{ kind: "differs", words: `it sends ${after}, and no longer ${before}`, ...parts },
    ...keysOf({ ...span, context: `${field} ${span.context}` }),
  }));
}
