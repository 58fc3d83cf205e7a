// What a page asks before a control. It need not be a dialog: a page or a section may ask in the words before a button.
import type { Control, OutlineLine } from "../../index.js";
import { ANNOUNCES } from "../../language/hints.js";
import { says, wordsIn } from "../../language/words.js";
import { isField } from "../graph/forms.js";
import { agrees, goesBack } from "../graph/labels.js";

/** A heading, a few sentences and a field or two. */
const LINES_BEFORE = 10;
/** Yes, no, a cross in the corner, and perhaps a third way. */
const MOST_ANSWERS = 4;
/** Also as Chinese, Arabic and Greek write it. */
const QUESTION_MARK = /[?？؟\u037e]/;

/** What stands around a control. */
export interface Setting {
  controls: Control[];
  lines: OutlineLine[];
  /** The words of the open dialog, or those that appeared with the control. */
  question: string;
}

export const asks = (text: string, language: string | undefined): boolean =>
  QUESTION_MARK.test(text) || ANNOUNCES.test(wordsIn(text)) || says("warns", text, language);

/** The words that a control may be the answer to. */
export const questionFor = (control: Control, setting: Setting): string =>
  `${setting.question} ${warningBefore(control, setting)}`;

/** Whether a control may say yes: it is one of the few in a dialog without fields, or it follows a question. */
export function confirms(control: Control, setting: Setting): boolean {
  if (control.landmarks.includes("alertdialog")) return true;
  if (control.landmarks.includes("dialog")) {
    const answers = setting.controls.filter(({ landmarks }) => landmarks.includes("dialog"));
    if (answers.length <= MOST_ANSWERS && !answers.some(isField)) return true;
  }
  if (QUESTION_MARK.test(setting.question) && !control.landmarks.includes("dialog")) return true;
  const at = setting.controls.indexOf(control);
  const hasRefusal = [setting.controls[at - 1], setting.controls[at + 1]].some((other) => other && goesBack(other));
  if (!agrees(control) && !hasRefusal) return false;
  const question = questionFor(control, setting);
  // Any form may say what it will do, beside a button that cancels.
  return agrees(control) ? asks(question, control.language) : QUESTION_MARK.test(question);
}

/** The heading and the warnings that stand between a control and the button or link before it. */
function warningBefore(control: Control, { controls, lines }: Setting): string {
  const at = lines.findIndex(({ refs }) => refs.includes(control.ref));
  const isOther = (ref: string): boolean =>
    controls.some((other) => other.ref === ref && /^(?:button|link)$/.test(other.role) && !goesBack(other));
  const own = lines[at]?.words ?? "";
  const warnings = QUESTION_MARK.test(own) ? [own] : [];
  for (const { kind, words, refs } of lines.slice(Math.max(0, at - LINES_BEFORE), Math.max(0, at)).reverse()) {
    if (refs.some(isOther)) break;
    if (kind === "heading") return [words, ...warnings].join(" ");
    if (kind === "text" && asks(words, control.language)) warnings.unshift(words);
  }
  return warnings.join(" ");
}
