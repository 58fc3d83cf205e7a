// Whether what a step did is what it is expected to do.
import { quote } from "../../snapshot/style.js";
import { type Effect, type ExpectedRequest, mapTexts, type Shown } from "../format/format.js";
import { filled, fit, loosened, marksIn } from "../format/template.js";
import { effectLines, requestText, shownText } from "../format/wording.js";
import { controlsFor, nameOf } from "../targets/targets.js";
import { countOf, type Observed } from "./effect.js";
import { matchesOf } from "./page-text.js";

export interface Difference {
  expected: string;
  actual: string;
  /** The part of the effect that did not recur. Without one, something happened that should not. */
  part?: { key: keyof Effect; index: number };
  /** If only some of its words or numbers differ: each as recorded, and as it is now. */
  changes?: [recorded: string, now: string][];
  /** Waiting will not mend it. */
  isFinal?: boolean;
}

const pairsOf = (template: string, marks: string[]): [string, string][] =>
  marksIn(template).map((recorded, index) => [recorded, marks[index] ?? ""]);

/** Compares one step's effect, and notes what its marks stand for this time. */
export class Comparison {
  readonly differences: Difference[] = [];
  readonly values = new Map<string, string>();

  constructor(
    effect: Effect,
    private readonly seen: Observed,
  ) {
    for (const error of seen.errors)
      if (!effect.errors?.some((known) => fit(loosened(known), error)))
        this.differences.push({ expected: "no script error", actual: `script error: ${quote(error)}`, isFinal: true });
    this.compareRequests(effect.requests ?? []);
    // A pop-up may close just after its step was recorded. If a later step needs the tab, that one fails.
    if (seen.closesTab) return;
    if (effect.closesTab) this.differences.push({ expected: "the tab closes", actual: "it stays open" });
    this.compareAddress(effect.url);
    for (const key of ["dialogs", "tabs", "downloads"] as const)
      for (const [index, text] of (effect[key] ?? []).entries()) this.compareEvent(key, index, text);
    for (const [index, shown] of (effect.shows ?? []).entries()) this.compareShown(shown, index);
    for (const [index, shown] of (effect.hides ?? []).entries()) {
      const left = countOf(
        mapTexts(shown, (text) => filled(text)),
        seen.after,
      );
      const hasGone =
        left === 0 ||
        (shown.again &&
          left <
            countOf(
              mapTexts(shown, (text) => filled(text)),
              seen.before,
            ));
      if (!hasGone)
        this.differences.push({
          expected: `- ${shownText(shown)}`,
          actual: "it is still there",
          part: { key: "hides", index },
        });
    }
  }

  private fits(template: string, text: string): boolean {
    const marks = fit(template, text);
    if (marks) this.note(template, marks);
    return marks !== undefined;
  }

  private note(template: string, marks: string[]): void {
    for (const [recorded, now] of pairsOf(template, marks))
      if (!this.values.has(recorded)) this.values.set(recorded, now);
  }

  private compareAddress(expected: string | undefined): void {
    const { url, fromUrl } = this.seen;
    const isElsewhere = url.replace(/[?#].*/s, "") !== fromUrl.replace(/[?#].*/s, "");
    if (expected === undefined ? !isElsewhere : this.fits(plainUrl(expected), plainUrl(url))) return;
    const part = expected === undefined ? undefined : ({ key: "url", index: 0 } as const);
    const changes = expected === undefined ? undefined : changesIn(plainUrl(expected), [plainUrl(url)]);
    this.differences.push({
      expected: `${expected ? "now" : "still"} at ${filled(expected ?? fromUrl)}`,
      actual: `${url === fromUrl ? "still" : "now"} at ${url}`,
      part,
      changes,
    });
  }

  private compareEvent(key: "dialogs" | "tabs" | "downloads", index: number, text: string): void {
    const all = this.seen[key];
    if (all.some((one) => this.fits(text, one))) return;
    const [expected = ""] = effectLines({ [key]: [text] });
    const actual = effectLines({ [key]: all }).join(", ") || "none came";
    this.differences.push({ expected, actual, part: { key, index }, changes: changesIn(text, all) });
  }

  private compareRequests(expected: ExpectedRequest[]): void {
    const { requests } = this.seen;
    const accounted = new Set<ExpectedRequest>();
    for (const [index, wanted] of expected.entries()) {
      const sameMethod = requests.filter(({ method }) => method === wanted.method);
      const sent = sameMethod.filter(({ url }) => fit(plainUrl(wanted.url), plainUrl(url)));
      for (const request of sent) accounted.add(request);
      const faults = sent.map((request) => this.faultOf(wanted, request));
      const times = expected.filter(({ method, url }) => method === wanted.method && url === wanted.url).length;
      const bodies = new Set(sent.map((request) => JSON.stringify([request.url, request.sent])));
      if (wanted.method !== "GET" && sent.length > times && bodies.size === 1 && !faults[0])
        this.differences.push({
          expected: requestText(wanted),
          actual: `it was sent ${sent.length} times`,
          isFinal: true,
        });
      if (faults.includes(undefined)) continue;
      const unsent = {
        expected: requestText(wanted),
        actual: "it was not sent",
        changes: changesIn(
          wanted.url,
          sameMethod.map(({ url }) => url),
        ),
      };
      this.differences.push({ ...(faults[0] ?? unsent), part: { key: "requests", index } });
    }
    for (const request of requests) {
      // A write that is refused has failed too, while a page may well look for something that is not there.
      const hasFailed = request.status === 0 || (request.status ?? 0) >= (request.method === "GET" ? 500 : 400);
      if (hasFailed && !accounted.has(request))
        this.differences.push({ expected: "no failed request", actual: requestText(request), isFinal: true });
    }
  }

  private faultOf(wanted: ExpectedRequest, request: ExpectedRequest): Difference | undefined {
    const expected = requestText(wanted);
    if (request.status === undefined && wanted.status !== undefined) return { expected, actual: "it has had no reply" };
    const kindOf = (status: number): number => (status === 304 ? 2 : status < 400 ? Math.floor(status / 100) : status);
    if (
      kindOf(request.status ?? 200) !==
      kindOf(wanted.status ?? (request.status && request.status < 400 ? request.status : 200))
    )
      return { expected, actual: requestText(request), isFinal: true };
    for (const [name, value] of Object.entries(wanted.sent ?? {})) {
      const now = request.sent && Object.hasOwn(request.sent, name) ? (request.sent[name] as string) : undefined;
      if (now !== undefined && this.fits(value, now)) continue;
      const fault = { expected: `${expected}, sending ${name}=${quote(filled(value))}`, isFinal: true };
      if (now === undefined) return { ...fault, actual: `it sent no ${name}` };
      return {
        ...fault,
        actual: `it sent ${name}=${quote(now)}`,
        changes: changesIn(value, [now]) ?? [[filled(value), now]],
      };
    }
    return undefined;
  }

  private compareShown(shown: Shown, index: number): void {
    const { before, after, messages } = this.seen;
    const isText = shown.role === undefined && shown.label === undefined;
    const template = (isText ? shown.text : shown.label) ?? "";
    const count = countOf(shown, after);
    const brief = isText ? matchesOf(template, messages.join("\n")) : [];
    if (brief.length > 0 || count > (shown.again ? countOf(shown, before) : 0)) {
      // Of several that fit, the one that was not there before is the step's doing.
      const old = new Set(matchesOf(template, before).map(({ text }) => text));
      const matches = [...brief, ...matchesOf(template, after)];
      const match = matches.find(({ text }) => !old.has(text)) ?? matches[0];
      if (match) this.note(template, match.marks);
      return;
    }
    const difference = { expected: `+ ${shownText(shown)}`, part: { key: "shows", index } as const };
    if (count > 0) this.differences.push({ ...difference, actual: "there is no more of it than before" });
    else
      this.differences.push({
        ...difference,
        ...(isText ? this.textInPlaceOf(template) : this.controlInPlaceOf(shown)),
      });
  }

  private textInPlaceOf(template: string): Pick<Difference, "actual" | "changes"> {
    const loose = loosened(template);
    const found = [...matchesOf(loose, this.seen.after), ...matchesOf(loose, this.seen.messages.join("\n"))];
    const [best] = found
      .map(({ text, marks }) => ({ actual: `| ${text}`, changes: differing(template, loose, marks) }))
      .sort((a, b) => a.changes.length - b.changes.length);
    if (best) return best;
    const old = new Set(this.seen.before.map(({ text }) => text));
    const fresh = [
      ...this.seen.messages,
      ...this.seen.after.flatMap(({ text, control }) => (control || old.has(text) ? [] : text)),
    ];
    return rewordingOf(filled(template), fresh) ?? { actual: "the page does not show it" };
  }

  private controlInPlaceOf(shown: Shown): Pick<Difference, "actual" | "changes"> {
    const [found] = controlsFor(
      mapTexts(shown, (text, key) => (key === "value" ? text : loosened(text))),
      this.seen.after,
    );
    if (!found) return { actual: "the page has no such control" };
    const { control } = found;
    const states = Object.keys(shown).flatMap((key) =>
      key in control && key !== "label" ? [[key, control[key as keyof typeof control]]] : [],
    );
    const inValue = shown.value === undefined ? [] : changesIn(shown.value, [control.value ?? ""]);
    const changes = inValue && [...(changesIn(shown.label ?? "", [control.label]) ?? []), ...inValue];
    return {
      actual: shownText({ ...nameOf(control), ...Object.fromEntries(states) }),
      changes: changes?.length ? changes : undefined,
    };
  }
}

/** A space in a query has two spellings. */
const plainUrl = (url: string): string => url.replaceAll("+", "%20");

/** The numbers that differ, if the text is otherwise one of the candidates. */
function changesIn(template: string, candidates: string[]): Difference["changes"] {
  const loose = loosened(template);
  const marks = candidates.map((text) => fit(loose, text)).find(Boolean);
  return marks && differing(template, loose, marks);
}

const differing = (template: string, loose: string, marks: string[]): [string, string][] =>
  pairsOf(loose, marks).filter(([recorded, now]) => recorded !== now && !marksIn(template).includes(recorded));

/** The text that shares at least half of its words with the expected one, at its two ends. */
function rewordingOf(expected: string, texts: string[]): Pick<Difference, "actual" | "changes"> | undefined {
  const old = expected.split(" ");
  const sharedRun = (a: string[], b: string[]): number =>
    [...a, undefined].findIndex((word, at) => word === undefined || word !== b[at]);
  const candidates = texts.map((text) => {
    const now = text.split(" ");
    const head = Math.min(sharedRun(old, now), old.length - 1);
    // At least one recorded word differs, so that there is something to mark.
    const tail = Math.min(sharedRun(old.toReversed(), now.toReversed()), old.length - head - 1, now.length - head);
    const middleOf = (words: string[]): string => words.slice(head, words.length - tail).join(" ");
    return {
      shared: head + tail,
      actual: `| ${text}`,
      changes: [[middleOf(old), middleOf(now)]] as [string, string][],
    };
  });
  const [best] = candidates.filter(({ shared }) => shared * 2 >= old.length).sort((a, b) => b.shared - a.shared);
  return best && { actual: best.actual, changes: best.changes };
}
