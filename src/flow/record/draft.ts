import { dirname, relative, resolve, sep } from "node:path";
import { PagedeltaError } from "../../index.js";
import { ModalMemory } from "../effect/modal-memory.js";
import { withNoiseMarked } from "../effect/noise.js";
import { type Flow, type FlowStep, flowOf, MOST_STEPS } from "../format/format.js";
import { BaseUrl, type Values, withParameters, withPlaceholders } from "../format/parameters.js";
import { type Evidence, RecordedSecrets } from "../secrets/recorded.js";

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
  private readonly secrets: RecordedSecrets;

  constructor(secrets: Values = {}) {
    this.secrets = new RecordedSecrets(secrets);
  }

  get isEmpty(): boolean {
    return this.steps.length === 0;
  }

  /** Call it with the first address. Gives the address as the flow writes it. */
  localUrl(url: string): string {
    if (this.base.prefix === "" && url.startsWith("http")) this.base = new BaseUrl(new URL(url).origin);
    return this.base.local(url);
  }

  /** Call it before the step's effect is worked out. */
  note({ value, target }: FlowStep, { isPassword, keys = [] }: Evidence): void {
    const words = [value ?? [], target?.row ?? [], target?.role === "link" ? (target.label ?? []) : []].flat();
    const isSignIn = isPassword || keys.some(({ isSecret }) => isSecret);
    this.keywords = isSignIn ? this.keywords.slice(0, -1) : [...this.keywords, ...words].slice(-KEYWORDS_KEPT);
  }

  add(step: FlowStep, evidence: Evidence = {}): void {
    const hidden = this.secrets.hide(step, evidence);
    if (!hidden) return;
    this.isOverfull ||= this.steps.length === MOST_STEPS;
    if (!this.isOverfull) this.steps.push(hidden);
  }

  clear(): void {
    this.secrets.restart();
    [this.steps, this.keywords, this.isOverfull, this.base] = [[], [], false, new BaseUrl(undefined)];
  }

  flow({ parameters = {}, path = "flow.json" }: SaveOptions): Flow {
    if (this.isEmpty) throw new PagedeltaError("not-found", "No step has been recorded yet.");
    if (this.isOverfull)
      throw new PagedeltaError("too-large", `A flow has at most ${MOST_STEPS} steps. Start the recording anew.`);
    const fromFolder = (file: string): string => relative(dirname(resolve(path)), file).replaceAll(sep, "/");
    const { steps: sealed, secrets } = this.secrets.sealed(this.steps, parameters);
    const placed = sealed.map((step) =>
      step.action === "upload" ? { ...step, value: [step.value ?? []].flat().map(fromFolder) } : step,
    );
    const steps = withPlaceholders(placed, { host: this.base.host });
    const plain = Object.fromEntries(Object.entries(parameters).filter(([name]) => !secrets.includes(name)));
    const flow = withParameters(flowOf({ baseUrl: this.base.prefix || undefined, secrets, steps }), plain);
    return { ...flow, steps: withNoiseMarked(flow.steps) };
  }
}
