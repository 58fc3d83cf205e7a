// Where a version is served. A task moves from one mount to another, and what it saw is compared without either.
import { allTexts, isAddress, mapTexts } from "../effect/marks.js";
import { idsIn, samplesIn } from "../explore/graph/patterns.js";
import type { ActionObservation } from "../explore/protocol/observed.js";
import type { QueuedTask } from "../explore/protocol/task.js";
import { withPlaceholders } from "../flow/format/parameters.js";
import { literal } from "../model/fit.js";

export class Mount {
  /** `path` is empty unless the two versions are in different folders, as `/v1` and `/v2`. */
  private constructor(
    readonly origin: string,
    private readonly path: string,
  ) {}

  static pair(oldUrl: string, newUrl: string): [Mount, Mount] {
    const urls = [new URL(oldUrl), new URL(newUrl)] as const;
    const [a = [], b = []] = urls.map(({ pathname }) => pathname.replace(/\/$/, "").split("/"));
    while (a.length > 1 && a.at(-1) === b.at(-1)) [a, b].map((segments) => segments.pop());
    return [new Mount(urls[0].origin, a.join("/")), new Mount(urls[1].origin, b.join("/"))];
  }

  get base(): string {
    return this.origin + this.path;
  }

  /** An address of this version as a path below its mount. Any other stays as it is. */
  local(url: string): string {
    const own = url.startsWith("/") ? this.path : this.base;
    return url.startsWith(own) && /^(?:[/?#]|$)/.test(url.slice(own.length))
      ? url.slice(own.length).replace(/^(?!\/)/, "/")
      : url;
  }

  /** Something with addresses of another version, with this one's. */
  adopt<T>(part: T, from: Mount): T {
    return replacedIn(part, new RegExp(`${literal(from.base)}(?![\\w.:-])`, "g"), () => this.base);
  }

  /** With paths for its addresses, and `{{host}}` where its texts name the host. */
  neutral({ looks, ...rest }: ActionObservation): ActionObservation {
    const { host } = new URL(this.origin);
    const neutral = <T>(part: T): T =>
      withPlaceholders(
        mapTexts(part, (text, key) => (isAddress(key) ? this.local(text) : text)),
        { host },
      );
    const routes = (all: string[]): string[] =>
      all.map((route) => route.replace(/(?<= ).*/s, (url) => this.local(url)));
    return {
      ...rest,
      looks: looks.map(({ way, effect, status, withheld }) => ({
        ...neutral({ way, effect }),
        status,
        withheld: routes(withheld),
      })),
    };
  }
}

const replacedIn = <T>(part: T, pattern: RegExp, replace: (found: string, ...groups: string[]) => string): T =>
  JSON.parse(JSON.stringify(part), (_, value: unknown) =>
    typeof value === "string" ? value.replace(pattern, replace) : value,
  );

/** The ids of the records that writes have made: as the baseline has them, and as one version has them now. */
export class MadeIds {
  private readonly ids = new Map<string, string>();

  /** Takes one write, as both have seen it. A record's address is where the write led, or a link that bears its sample. */
  learn(baseline: ActionObservation, now: ActionObservation): void {
    const addressesOf = ({ looks: [first, ...later] }: ActionObservation): (string | undefined)[] => {
      const shows = [first, ...later].flatMap((look) => look?.effect.shows ?? []);
      const links = shows.filter(
        (shown) => shown.url && samplesIn(String(allTexts(shown))).some((one) => baseline.samples.includes(one)),
      );
      return [first?.effect.url, links[0]?.url];
    };
    const [was, is] = [baseline, now].map((one) =>
      addressesOf(one).map((url) => (url ? idsIn(new URL(url, "http://app").href) : [])),
    );
    for (const [at, ids] of (was ?? []).entries())
      for (const [nth, { name, value }] of ids.entries()) {
        const other = is?.[at]?.[nth];
        if (other?.name === name && other.value !== value) this.ids.set(`${name} ${value}`, other.value);
      }
  }

  applyTo(task: QueuedTask): QueuedTask {
    if (this.ids.size === 0) return task;
    return replacedIn(task, /([\w-]*)([=/])(?=([\w-]*\d[\w-]*))\3/g, (whole, name, joint, value) => {
      const now = this.ids.get(`${name} ${value}`);
      return now === undefined ? whole : `${name}${joint}${now}`;
    });
  }

  clear(): void {
    this.ids.clear();
  }
}
