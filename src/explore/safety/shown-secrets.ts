import type { Control, OutlineLine } from "../../index.js";
import type { Masker } from "../../internal.js";

/** Whether a picture of the page would show a secret, in its text or in a field. */
export const showsSecret = (masker: Masker, lines: OutlineLine[], controls: Control[]): boolean =>
  lines.some(({ words }) => masker.wouldMask(words)) ||
  controls.some(({ value = "", placeholder = "" }) => masker.wouldMask(`${value} ${placeholder}`));
