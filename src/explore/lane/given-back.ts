import type { Outcome, Outline } from "../../index.js";
import { samplesIn } from "../graph/patterns.js";
import type { Task } from "../protocol/plan.js";

/**
 * Whether the app has refused a form that has optional steps. What was typed is then still in its fields and nowhere else,
 * and the page marks a field, says something new, or has sent nothing.
 */
export function isGivenBack({ steps }: Task, outcome: Outcome, { controls, lines }: Outline): boolean {
  if (!steps.some(({ optional }) => optional)) return false;
  const typed = steps.flatMap(({ action, value }) => (action === "fill" && value) || []);
  const fields = controls.filter(({ value = "" }) => typed.includes(value));
  const samples = typed.flatMap(samplesIn);
  const isShown = lines.some(
    ({ words, refs }) =>
      !fields.some(({ ref }) => refs.includes(ref)) && samplesIn(words).some((sample) => samples.includes(sample)),
  );
  const objects =
    controls.some(({ invalid }) => invalid) || outcome.addedText.length > 0 || outcome.requests.length === 0;
  return fields.length > 0 && !isShown && objects;
}
