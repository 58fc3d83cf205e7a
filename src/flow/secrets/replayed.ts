// The secrets of one replay: what it types for each name, and what it keeps out of its verdict and of the flow it gives.

import { PLACEHOLDER } from "../../effect/marks.js";
import type { PageItem } from "../../index.js";
import { MASK } from "../../model/element.js";
import type { StoredStep } from "../../model/step.js";
import { isDistinctive, Masker } from "../../secrets/masker.js";
import { typedFor } from "../../secrets/one-time-code.js";
import type { Flow } from "../format/format.js";
import { inputsOf, type Values, withValues } from "../format/parameters.js";
import { showsPassword } from "./keys.js";
import { SecretNames } from "./names.js";
import { ShownSecrets } from "./shown.js";

export class ReplayedSecrets {
  readonly shown = new ShownSecrets();
  readonly names: SecretNames;
  /** By name, what a page has of each secret. For an `otpauth://` URL that is the code that was last typed. */
  readonly typed: Values;
  /** The steps that turned out to fill a password field. */
  private readonly passwordSteps = new Set<number>();
  /** The steps that were taken while a field held a password. */
  private readonly besidePassword = new Set<number>();
  private readonly masker: Masker;

  constructor(private readonly given: Values) {
    this.names = new SecretNames(given);
    this.typed = { ...given };
    this.masker = new Masker(Object.fromEntries(Object.entries(given).filter(([, value]) => isDistinctive(value))));
  }

  /** A step as it is to be taken now. A secret among the keys of a `press` is pressed key by key. */
  filled(step: StoredStep): StoredStep {
    for (const [, name = ""] of String(inputsOf(step)).matchAll(PLACEHOLDER)) {
      if (Object.hasOwn(this.given, name)) this.typed[name] = typedFor(this.given[name] as string);
    }
    const keysOf = (key: string): string[] => (key.startsWith("{{") ? [...withValues(key, this.typed)] : [key]);
    const value = step.action === "press" ? [step.value ?? []].flat().flatMap(keysOf) : step.value;
    return withValues({ ...step, value }, this.typed);
  }

  notePassword(index: number, password: string): void {
    this.passwordSteps.add(index);
    this.masker.addPassword(password);
  }

  notePage(index: number, before: PageItem[]): void {
    if (showsPassword(before)) this.besidePassword.add(index);
  }

  /** A step as a verdict may tell it. */
  toldStep(step: StoredStep, index: number): StoredStep {
    return this.passwordSteps.has(index) && isLiteral(step.value) ? { ...step, value: MASK } : step;
  }

  isShownIn(page: PageItem[]): boolean {
    this.shown.note(page);
    return page
      .flatMap(({ text, control }) => [text, control?.value ?? ""])
      .some((text) => this.shown.conceal(text) !== text);
  }

  told(text: string): string {
    return this.shown.conceal(this.masker.mask(text));
  }

  /** The flow with a name for each password that stood in it, as after an import. */
  sealed(flow: Flow): Flow {
    // A name that the flow has but this run was not given must not be made again.
    for (const name of flow.secrets) this.names.values[name] ??= "";
    const entered = flow.steps.map((step, index) =>
      this.passwordSteps.has(index) && isLiteral(step.value)
        ? { ...step, value: this.names.placeholderOf(step.value, "PASSWORD") }
        : step,
    );
    const hasPassword = entered.some((step, index) => step !== flow.steps[index]);
    const isNear = (index: number): boolean => this.passwordSteps.has(index) || this.besidePassword.has(index);
    const steps = hasPassword ? this.names.withoutEchoes(entered, isNear) : entered;
    const secrets = [...new Set([...flow.secrets, ...this.names.usedBy(steps)])];
    return { ...flow, secrets, steps: steps.map((step) => this.shown.concealedIn(step)) };
  }
}

const isLiteral = (value: StoredStep["value"]): value is string =>
  typeof value === "string" && value !== "" && value.search(PLACEHOLDER) < 0;
