// Keeps the secrets of a recording out of its flow.

import { allTexts, mapTexts } from "../../effect/marks.js";
import type { PageItem } from "../../index.js";
import type { StoredStep } from "../../model/step.js";
import { isDistinctive } from "../../secrets/masker.js";
import type { Flow } from "../format/format.js";
import type { Values } from "../format/parameters.js";
import { type Hide, hiddenInAddress, hiddenInText, isSecretAnswer } from "./inputs.js";
import { BACKSPACE, type KeyRun, showsPassword } from "./keys.js";
import { SecretNames } from "./names.js";
import { ShownSecrets } from "./shown.js";

/** Holds a password's place between noncharacters. Its name depends on its value, which later keys may add to. */
const SLOT = /\uFFFF(\d+)\uFFFF/g;

/** What the recorder knows of a step, beyond what the step says. */
export interface Evidence {
  /** It filled a password field. */
  isPassword?: boolean;
  /** It typed or pressed these. */
  keys?: KeyRun[];
  /** The messages of its dialogs. */
  questions?: string[];
  before?: PageItem[];
  after?: PageItem[];
}

export class RecordedSecrets {
  private readonly startedAt = Date.now();
  private readonly shown = new ShownSecrets();
  private readonly passwords: string[] = [];
  /** The steps that entered a password, or were taken while a field held one. */
  private readonly withPassword = new WeakSet<StoredStep>();
  /** The last step, if it ended within a password. */
  private open: StoredStep | undefined;

  constructor(private readonly given: Values) {}

  /** The step without its passwords. Nothing is left of one that only adds to the password of the step before. */
  hide(
    step: StoredStep,
    { isPassword, keys, questions = [], before = [], after = [] }: Evidence,
  ): StoredStep | undefined {
    this.shown.note(before);
    this.shown.note(after);
    const { open } = this;
    const hidden = { ...step };
    const isSameField = !step.target || JSON.stringify(step.target) === JSON.stringify(open?.target);
    const continues = open !== undefined && open.tab === step.tab && isSameField && keys?.[0]?.isSecret === true;
    if (keys?.some(({ isSecret }) => isSecret)) {
      if (continues) this.passwords.push(withBackspaces(`${this.passwords.pop()}${keys[0]?.text}`));
      const parts = keys.slice(Number(continues)).flatMap((run) => {
        const password = run.isSecret ? withBackspaces(run.text ?? "") : "";
        return password === "" ? run.keys : this.slotFor(password);
      });
      if (open && parts.length === 0) return undefined;
      hidden.value = step.action === "type" ? parts.join("") : parts;
    } else if (isPassword && step.value) hidden.value = this.slotFor(String(step.value));
    this.open = keys && String(hidden.value).endsWith("\uFFFF") ? hidden : undefined;
    const { promptText } = step;
    if (promptText !== undefined && isSecretAnswer(promptText, questions, [before, after])) {
      hidden.promptText = this.slotFor(promptText);
      this.open = undefined;
    }
    const hasEntered = hidden.value !== step.value || hidden.promptText !== promptText;
    if (hasEntered || showsPassword(before)) this.withPassword.add(hidden);
    return hidden;
  }

  /** Call it when the steps so far are dropped. */
  restart(): void {
    this.open = undefined;
  }

  /** Takes what `hide` gave. A parameter whose value is a secret gives that its name. */
  sealed(recorded: StoredStep[], parameters: Values): Pick<Flow, "steps" | "secrets"> {
    const names = new SecretNames(this.given, this.startedAt);
    const nameOf: Hide = (secret, stem) =>
      names.placeholderOf(secret, Object.keys(parameters).find((name) => parameters[name] === secret) ?? stem);
    const withPasswords = recorded.map((step) =>
      withInputs(step, (text) => text.replace(SLOT, (_, at) => nameOf(this.passwords[Number(at)] ?? "", "PASSWORD"))),
    );
    const known = [...Object.values(this.given), ...Object.values(names.values).filter(isDistinctive)];
    const entered = withPasswords.map((step, index) => {
      // What an earlier step brought up is read from the page again.
      const wasShown = (secret: string): boolean =>
        recorded.slice(0, index).some(({ effect }) => allTexts(effect).some((text) => text.includes(secret)));
      const hide: Hide = (secret, stem) => {
        const digest = secret !== "" && wasShown(secret) ? this.shown.conceal(secret) : secret;
        return digest === secret ? nameOf(secret, stem) : digest;
      };
      return withInputs(step, (text, key) => {
        if (key === "url") return hiddenInAddress(names.named(text, known.filter(isDistinctive)), hide);
        if (key === "value" && (step.action === "press" || step.action === "upload")) return text;
        const named = names.named(text, known);
        if (key === "value" && step.action === "select") return this.shown.conceal(named);
        return this.shown.isAnnounced(named) ? hide(named, "TOKEN") : hiddenInText(named, step.target ?? {}, hide);
      });
    });
    const steps = names.withoutEchoes(entered, (index) => this.withPassword.has(recorded[index] as StoredStep));
    return { steps: steps.map((step) => this.shown.concealedIn(step)), secrets: names.usedBy(steps) };
  }

  private slotFor(password: string): string {
    return `\uFFFF${this.passwords.push(password) - 1}\uFFFF`;
  }
}

function withInputs(step: StoredStep, change: (text: string, key: string) => string): StoredStep {
  const { url, value, promptText } = step;
  return { ...step, ...mapTexts({ url, value, promptText }, change) };
}

function withBackspaces(text: string): string {
  const kept: string[] = [];
  for (const character of text) {
    if (character === BACKSPACE) kept.pop();
    else kept.push(character);
  }
  return kept.join("");
}
