import { dirname, relative, resolve, sep } from "node:path";
import { PagedeltaError } from "../index.js";
import { MASK } from "../model/element.js";
import { spellingsOf } from "../secrets/spellings.js";
import { type Flow, type FlowStep, flowOf, MOST_STEPS, mapTexts } from "./format.js";
import { ModalMemory } from "./modal-memory.js";
import { withNoiseMarked } from "./noise.js";
import { BaseUrl, type Values, withParameters, withPlaceholders } from "./parameters.js";
import { outsideHoles, PLACEHOLDER, replaceWord } from "./template.js";

const KEYWORDS_KEPT = 40;

export interface SaveOptions {
  /** Values that become parameters, by name. */
  parameters?: Values;
  /** Where the flow will be saved. The paths of uploads are written from its folder. */
  path?: string;
}

/** The steps that have been recorded so far, and what is needed to make a flow of them. */
export class FlowDraft {
  base = new BaseUrl(undefined);
  /** What the flow has typed and aimed at, apart from a sign-in, whose name stands on every page. */
  keywords: string[] = [];
  readonly modals = new ModalMemory();
  private steps: FlowStep[] = [];
  private isOverfull = false;
  private readonly secrets: Values;

  constructor(secrets: Values = {}) {
    this.secrets = { ...secrets };
  }

  get isEmpty(): boolean {
    return this.steps.length === 0;
  }

  /** Call it with the first address. Gives the address as the flow writes it. */
  localUrl(url: string): string {
    if (this.base.prefix === "" && url.startsWith("http")) this.base = new BaseUrl(new URL(url).origin);
    return this.base.local(url);
  }

  /** Call it before the step's effect is worked out. A password gets a name, unless it has one. */
  note({ value, target }: FlowStep, isPassword: boolean): void {
    if (!isPassword) {
      const words = [value ?? [], target?.row ?? [], target?.role === "link" ? (target.label ?? []) : []].flat();
      this.keywords = [...this.keywords, ...words].slice(-KEYWORDS_KEPT);
      return;
    }
    this.keywords = this.keywords.slice(0, -1);
    if (typeof value !== "string" || value === "" || Object.values(this.secrets).includes(value)) return;
    let name = "PASSWORD";
    for (let copy = 2; Object.hasOwn(this.secrets, name); copy++) name = `PASSWORD_${copy}`;
    this.secrets[name] = value;
  }

  add(step: FlowStep): void {
    this.isOverfull ||= this.steps.length === MOST_STEPS;
    if (!this.isOverfull) this.steps.push(step);
  }

  clear(): void {
    [this.steps, this.keywords, this.isOverfull, this.base] = [[], [], false, new BaseUrl(undefined)];
  }

  flow({ parameters = {}, path = "flow.json" }: SaveOptions): Flow {
    if (this.isEmpty) throw new PagedeltaError("not-found", "No step has been recorded yet.");
    if (this.isOverfull)
      throw new PagedeltaError("too-large", `A flow has at most ${MOST_STEPS} steps. Start the recording anew.`);
    const fromFolder = (file: string): string => relative(dirname(resolve(path)), file).replaceAll(sep, "/");
    const hidden = this.steps.map((step) =>
      this.withoutSecrets(
        step.action === "upload" ? { ...step, value: [step.value ?? []].flat().map(fromFolder) } : step,
      ),
    );
    const used = hidden.flatMap(({ value, promptText }) =>
      [...String([value, promptText]).matchAll(PLACEHOLDER)].map(([, name]) => name),
    );
    const secrets = Object.keys(this.secrets).filter((name) => used.includes(name));
    const steps = withPlaceholders(hidden, { host: this.base.host });
    const flow = withParameters(flowOf({ baseUrl: this.base.prefix || undefined, secrets, steps }), parameters);
    return { ...flow, steps: withNoiseMarked(flow.steps) };
  }

  /** A password that is also a plain word of the page stays in its labels, as masking it there would give it away. */
  private withoutSecrets({ value, promptText, effect, ...rest }: FlowStep): FlowStep {
    const secrets = Object.entries(this.secrets).sort(([, a], [, b]) => b.length - a.length);
    const named = (typed: string): string =>
      secrets.reduce(
        (text, [name, secret]) => outsideHoles(text, (part) => part.replaceAll(secret, `{{${name}}}`)),
        typed,
      );
    const masked = (text: string, key: string): string =>
      secrets.reduce((done, [, secret]) => {
        const isPlain = /^\p{L}{0,11}$/u.test(secret) && !key.startsWith("sent") && key !== "value";
        return isPlain ? done : spellingsOf(secret).reduce((left, spelling) => replaceWord(left, spelling, MASK), done);
      }, text);
    return { ...mapTexts(rest, masked), ...mapTexts({ value, promptText }, named), effect: mapTexts(effect, masked) };
  }
}
