import type { Control, OutlineLine } from "../../index.js";
import { MASK } from "../../model/element.js";
import type { Masker } from "../../secrets/masker.js";
import { isSensitive } from "../../secrets/sensitive.js";

const ANNOUNCED = /\b(?:token|secret|key|password)\b[^.]{0,30}?\s(?=\S*\d)[\w+/=-]{20,}/i;

/** Whether a picture of the page would show a secret, in its text or in a field. The observer has masked some already. */
export const showsSecret = (masker: Masker, lines: OutlineLine[], controls: Control[]): boolean =>
  lines.some(({ words }) => words.includes(MASK) || ANNOUNCED.test(words) || masker.wouldMask(words)) ||
  controls.some(
    ({ value = "", placeholder = "", name = "", role }) =>
      masker.wouldMask(`${value} ${placeholder}`) ||
      (role === "textbox" && value !== "" && value !== MASK && isSensitive(name)),
  );
