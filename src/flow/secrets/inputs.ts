// The secrets that a step enters though no password field says so: by their shape, their label or their question.
import { unescape as unescapeUrl } from "node:querystring";
import { outsideHoles } from "../../effect/marks.js";
import type { PageItem } from "../../index.js";
import { says } from "../../language/words.js";
import { MASK } from "../../model/element.js";
import type { Target } from "../../model/target.js";
import { isDistinctive } from "../../secrets/masker.js";
import { isSensitive, looksSecret } from "../../secrets/sensitive.js";
import { isCardNumber, replaceShapes } from "../../secrets/shapes.js";
import { SHORTEST_SECRET } from "../../secrets/spellings.js";
import type { Flow } from "../format/format.js";
import { SecretNames } from "./names.js";

/** Gives what a flow stores for a secret. `stem` begins its name, if it needs one. */
export type Hide = (secret: string, stem: string) => string;

const withoutShapes = (text: string, hide: Hide): string =>
  outsideHoles(text, (part) => replaceShapes(part, (one) => hide(one, isCardNumber(one) ? "CARD_NUMBER" : "TOKEN")));

export function hiddenInText(text: string, { label, beside, placeholder }: Target, hide: Hide): string {
  const shaped = withoutShapes(text, hide);
  const words = label ?? beside ?? placeholder ?? "";
  if (shaped !== text || /\s|\{\{/.test(text)) return shaped;
  if (/^\d{6,8}$/.test(text) && says("code", words)) return hide(text, "ONE_TIME_CODE");
  const isSecret = /^\d{3,}$/.test(text) ? isSensitive(words) : isDistinctive(text) && says("secret", words);
  return isSecret ? hide(text, "SECRET") : text;
}

/** An address that was masked before the flow got it needs a secret too, whose value nobody knows. */
export function hiddenInAddress(url: string, hide: Hide): string {
  const named = url
    .replace(/(?<=:\/\/[^/@:]*:)[^/@]+(?=@)/, (password) => hide(unescapeUrl(password), "PASSWORD"))
    .replace(/(?<=[?&#;])([\w.%[\]-]+)=([^&#{]+)(?=[&#]|$)/g, (pair, name: string, encoded: string) => {
      const value = unescapeUrl(encoded);
      const isSecret = says("secret", name) || (isSensitive(name) && looksSecret(value)) || isEncodedToken(encoded);
      return isSecret && value !== MASK ? `${name}=${hide(value, /pass|pw/i.test(name) ? "PASSWORD" : "TOKEN")}` : pair;
    });
  return withoutShapes(named, hide).replaceAll(MASK, () => hide("", "TOKEN"));
}

/** An exploration's addresses have masks where their tokens were. Opened as they are, they would lead elsewhere. */
export function withMasksNamed(flow: Flow): Flow {
  const names = new SecretNames(Object.fromEntries(flow.secrets.map((name) => [name, ""])));
  const steps = flow.steps.map((step) =>
    step.url ? { ...step, url: step.url.replaceAll(MASK, () => names.placeholderOf("", "TOKEN")) } : step,
  );
  return { ...flow, steps, secrets: Object.keys(names.values) };
}

/** An escape would part a token in Base64 into pieces that are too short to be found. */
const isEncodedToken = (encoded: string): boolean =>
  encoded.includes("%") && replaceShapes(unescapeUrl(encoded), () => "") === "";

/** A prompt has no type. Its answer is a secret if the question says so, or if it is one word that nothing shows. */
export function isSecretAnswer(answer: string, questions: string[], pages: PageItem[][]): boolean {
  if (answer === "") return false;
  if (questions.some((question) => says("secret", question) || says("code", question))) return true;
  const shown = [...questions, ...pages.flat().flatMap(({ text, control }) => [text, control?.value ?? ""])];
  const isShown = shown.some((text) => text.includes(answer));
  return answer.length >= SHORTEST_SECRET && !/\s/.test(answer) && !isShown;
}
