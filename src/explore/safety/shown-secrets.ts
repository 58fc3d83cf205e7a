import type { Control, Outline, OutlineLine } from "../../index.js";
import { MASK } from "../../model/element.js";
import type { Masker } from "../../secrets/masker.js";
import { isSensitive } from "../../secrets/sensitive.js";
import { announcedIn } from "../../secrets/shapes.js";
import { isSample } from "../graph/patterns.js";

const ANNOUNCED = /\b(?:token|secret|key|password)\b[^.]{0,30}?\s(?=\S*\d)[\w+/=-]{20,}/i;

/** The values that a page's own words call secret, in its text or in a field. What the run made up is none. */
export const announcedSecrets = ({ lines, controls }: Outline): string[] =>
  [
    ...lines.flatMap(({ words }, index) => announcedIn(words, lines[index - 1]?.words)),
    ...controls.flatMap(({ value = "", label, caption = "" }) => announcedIn(value, `${label} ${caption}`)),
  ].filter((secret) => !isSample(secret));

/** Whether a picture of the page would show a secret, in its text or in a field. The observer has masked some already. */
export const showsSecret = (masker: Masker, lines: OutlineLine[], controls: Control[]): boolean =>
  lines.some(({ words }) => words.includes(MASK) || ANNOUNCED.test(words) || masker.wouldMask(words)) ||
  controls.some(
    ({ value = "", placeholder = "", name = "", role }) =>
      masker.wouldMask(`${value} ${placeholder}`) ||
      (role === "textbox" && value !== "" && value !== MASK && isSensitive(name)),
  );
