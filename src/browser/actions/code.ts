import { type DialogAnswer, ON_CONTROL, type Step } from "../../model/step.js";
import type { Masker } from "../../secrets/masker.js";
import { type CodeTarget, hidingSecrets, stepCode } from "../../snapshot/targets/step-code.js";
import { ControlHandle, type Handle, WordsHandle } from "./handle.js";
import type { Aimed } from "./resolve.js";

/** Gives the code once the step has been taken, when the answer to its dialog and its password are known. */
type CodeWriter = (accepted: DialogAnswer, masker: Masker, secrets: Record<string, string>) => string;

/** Gives the code of a locator. */
type Locate = (target: Handle) => Promise<string>;

/** Locates a step's targets. Call it before the step, which may remove them. */
export async function prepareCode(
  step: Step,
  aimed: Aimed,
  to: Aimed | undefined,
  sourceOf: Locate,
): Promise<CodeWriter> {
  const isInControl = aimed.target instanceof WordsHandle && ON_CONTROL.includes(step.action);
  const holder = isInControl ? (aimed.target as WordsHandle).holder : undefined;
  const target = await codeTargetOf({ ...aimed, target: holder ?? aimed.target }, sourceOf);
  const destination = to && (await codeTargetOf(to, sourceOf));
  return (accepted, masker, secrets) => {
    const valueCode = hidingSecrets(secrets, (text) => masker.isPassword(text));
    // Playwright dismisses a dialog that nobody listens for.
    const reply = typeof accepted === "string" ? valueCode(accepted) : "";
    const answers = accepted !== false ? [`page.once("dialog", (dialog) => dialog.accept(${reply}));`] : [];
    return masker.mask([...answers, ...stepCode(step, target, destination, valueCode)].join("\n"));
  };
}

async function codeTargetOf({ target, at }: Aimed, sourceOf: Locate): Promise<CodeTarget> {
  const source = target && (await sourceOf(target));
  return { source, at, element: target instanceof ControlHandle ? target.control.element : undefined };
}
