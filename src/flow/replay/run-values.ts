// Translates between a flow's texts and those of one run, which has its own parameters, secrets and made values.
import { dirname, resolve } from "node:path";
import { allTexts, filled, isAddress, mapTexts, PLACEHOLDER, replaceWord } from "../../effect/marks.js";
import { SHORTEST_ID } from "../../effect/noise.js";
import type { Observation } from "../../effect/observation.js";
import type { Effect } from "../../model/effect.js";
import { MASK } from "../../model/element.js";
import { PagedeltaError } from "../../model/errors.js";
import type { StoredStep } from "../../model/step.js";
import { quote } from "../../snapshot/style.js";
import { type BaseUrl, type Values, withFiles, withPlaceholders, withValues } from "../format/parameters.js";
import type { ReplayedSecrets } from "../secrets/replayed.js";
import { holdsDigest, textsOf } from "../secrets/shown.js";
import type { FlowBrowser } from "./replay-tabs.js";
import type { ReplayTab } from "./step-runner.js";

export type Made = ReadonlyMap<string, string | undefined>;

export class RunValues {
  /** `needed` names the flow's secrets, and `path` is its file. */
  constructor(
    readonly parameters: Values,
    private readonly secrets: ReplayedSecrets,
    private readonly needed: string[],
    private readonly base: BaseUrl,
    private readonly path: string,
  ) {}

  /** The step as it is to be taken now. */
  step({ effect: _, ...recorded }: StoredStep, made: Made, { observer }: ReplayTab, browser: FlowBrowser): StoredStep {
    const { allowUrl = String, allowFile = String } = browser;
    const madeNow = (value: string): string => {
      const now = made.get(value);
      if (now !== undefined) return now;
      throw new PagedeltaError(
        "not-found",
        `The step is for the record that was ${quote(value)} in the recording, and no earlier step has shown which one this run made.`,
      );
    };
    const own = mapTexts(withValues(recorded, this.parameters), (text) => filled(text, madeNow));
    const { target, to, ...step } = this.secrets.shown.revealed(own, () => textsOf(observer.items()));
    if (holdsDigest(step)) throw new PagedeltaError("not-found", "No page has shown the token that this step enters.");
    // The page's names are masked, and its bare words are not.
    const aimed = mapTexts(withValues({ target, to }, this.secrets.typed), (text, key) =>
      key === "text" ? text : observer.mask(text),
    );
    const typed = withFiles(this.secrets.filled(step), (file) => allowFile(resolve(dirname(this.path), file)));
    return { ...typed, ...aimed, url: typed.url && allowUrl(this.base.absolute(typed.url)) };
  }

  /** The effect in this run's words. */
  expected(effect: Effect, { url, before, after, requests, ...seen }: Observation, tab: ReplayTab): Effect {
    const texts = (): string[] => [
      url,
      ...textsOf([...before, ...after]),
      ...allTexts([requests, seen.messages, seen.dialogs, seen.tabs, seen.downloads]),
    ];
    return mapTexts(this.secrets.shown.revealed(withValues(effect, this.parameters), texts), (text, key) =>
      this.asShown(key === "text" || key === "label" ? text.replace(/\s+/g, " ") : text, key, tab),
    );
  }

  /** Something that this run has seen, in the flow's words. */
  stored<T>(part: T, made: Made): T {
    // In running text, a short number is as likely a quantity, unless it is written as a record's.
    const asRecorded = (text: string, key: string): string =>
      [...made].reduce((rest, [recorded, now]) => {
        if (now === undefined) return rest;
        const lead = now.length < SHORTEST_ID && !isAddress(key) && !/id\W*$/i.test(key) ? "#" : "";
        return replaceWord(rest, lead + now, lead + recorded);
      }, text);
    return mapTexts(withPlaceholders(part, this.parameters), (text, key) =>
      asRecorded(this.secrets.shown.conceal(text), key),
    );
  }

  /** As an effect has a text: with its secrets masked. A secret that this run was not given may be any text. */
  private asShown(text: string, key: string, { observer, traffic }: ReplayTab): string {
    if (!text.includes("{{")) return observer.mask(text);
    const { typed } = this.secrets;
    const known = text.replace(PLACEHOLDER, (placeholder, name: string) =>
      this.needed.includes(name) && !Object.hasOwn(typed, name) ? MASK : placeholder,
    );
    const whole = withValues({ [key]: known }, typed)[key] as string;
    if (whole === known) return observer.mask(known);
    if (key.startsWith("sent ")) return traffic.sent(key.slice("sent ".length), whole);
    return isAddress(key) ? traffic.masked(whole) : observer.mask(whole);
  }
}
