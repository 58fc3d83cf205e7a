import type { Refusal } from "../../model/probe.js";
import { shorten, tidy } from "../../model/words.js";
import { optionLabel } from "../describe/value.js";
import { announce, badValue } from "./fields.js";

const OPTIONS_LISTED = 8;

/** The list of a select is drawn outside the page, where no input event reaches. */
export function choose(select: HTMLSelectElement, labels: string[]): string[] | Refusal {
  if (labels.length !== 1 && !select.multiple) return badValue("takes exactly one option");
  const options = [...select.options].filter((option) => !option.hidden);
  const chosen = new Set<HTMLOptionElement>();
  for (const label of labels) {
    const option = findOption(options, tidy(label));
    if (!option) return badValue(`has no option ${JSON.stringify(label)}; ${listOptions(options)}`);
    if (option.matches(":disabled"))
      return { refused: "disabled", reason: `has the option ${JSON.stringify(label)} disabled` };
    chosen.add(option);
  }
  select.focus();
  if ([...select.options].some((option) => option.selected !== chosen.has(option))) {
    select.selectedIndex = -1;
    for (const option of chosen) option.selected = true;
    announce(select);
  }
  return options.filter((option) => chosen.has(option)).map((option) => tidy(optionLabel(option)));
}

function findOption(options: HTMLOptionElement[], wanted: string): HTMLOptionElement | undefined {
  const lower = wanted.toLowerCase();
  return (
    options.find((option) => tidy(optionLabel(option)) === wanted) ??
    options.find((option) => tidy(optionLabel(option)).toLowerCase() === lower) ??
    options.find((option) => option.value === wanted)
  );
}

function listOptions(options: HTMLOptionElement[]): string {
  const listed = options
    .slice(0, OPTIONS_LISTED)
    .map((option) => JSON.stringify(shorten(tidy(optionLabel(option)), 40)));
  const more = options.length - listed.length;
  return `it has ${listed.join(", ") || "none"}${more > 0 ? ` and ${more} more` : ""}`;
}
