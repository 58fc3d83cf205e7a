// A form that the app has accepted, and whose values are nowhere afterwards. Each sample is typed only once in a run.
import { isWrite } from "../../effect/compare-requests.js";
import { allTexts } from "../../effect/marks.js";
import { requestText } from "../../effect/text.js";
import type { Control } from "../../index.js";
import { PASSES_ON, SAVED } from "../../language/hints.js";
import { wordsIn } from "../../language/words.js";
import { CELL, type Shown } from "../../model/effect.js";
import type { StoredStep } from "../../model/step.js";
import { quote } from "../../snapshot/style.js";
import { controlText, labelOf } from "../graph/labels.js";
import { idsIn, type Patterns, samplesIn } from "../graph/patterns.js";
import type { ActionLook } from "../protocol/observed.js";
import { messagesOf, tellsOfFailure } from "./error-message.js";
import { documentOf, type Fault, placeOf, type TakenAction } from "./fault.js";

interface FilledField {
  control: Control;
  sample: string;
}

const samplesShownIn = ({ effect: { shows, url } }: ActionLook): string[] => allTexts([shows, url]).flatMap(samplesIn);

/** A form comes after the page's header, whose search box may have the same label as one of its fields. */
const fieldIn = ({ effect }: ActionLook, { control }: FilledField): Shown | undefined =>
  effect.shows?.findLast(({ role, label = "" }) => role === control.role && label === control.label);

const isSearch = ({ role, landmarks }: Control): boolean => role === "searchbox" || landmarks.includes("search");

/** Whether a page's address names each record that a write's does. A dashboard need not show what was added to one task. */
function isAbout(page: string, write: string): boolean {
  // The same record is `task_id=1` in one address, and `/tasks/1` or `#/tasks/1` in another.
  const namesIn = (url: string): string[] =>
    idsIn(url.replace(/#!?\//, "/")).map(
      ({ name, value }) => `${name.toLowerCase().replace(/s?[_-]?(?:id)?$/, "")} ${value}`,
    );
  return namesIn(write).every((name) => namesIn(page).includes(name));
}

/** Whether a page that was seen after a write is where its values belong. */
function wouldShow({ way: [start] }: ActionLook, taken: TakenAction, write: string): boolean {
  const { task, samples } = taken;
  if (samplesShownIn(taken).some((sample) => samples.includes(sample))) return true;
  // A menu may offer a form on every page, and the app then comes back to whichever page that was.
  const isFromMenu = task.route.steps.length > 1 && start?.url === task.route.url;
  const { pathname, search } = new URL(write);
  return !isFromMenu && !PASSES_ON.test(wordsIn(pathname + search)) && isAbout(start?.url ?? "", write);
}

/** An app may turn a form down with status 200, and in words that we do not know. It then hands the form back, with a reason or with more fields. */
function isAccepted(taken: TakenAction): boolean {
  const { effect, form, isHindered, status = 200 } = taken;
  const hasFailed = effect.requests?.some((one) => one.errors || (isWrite(one) && !(one.status && one.status < 400)));
  if (isHindered || hasFailed || effect.errors || status >= 400 || form === "invalid") return false;
  if (messagesOf(taken).some(tellsOfFailure)) return false;
  if (form !== "kept" || documentOf(taken)?.method === "GET" || !effect.shows) return true;
  return effect.shows.some(
    ({ text = "" }) => SAVED.test(text) || taken.samples.some((sample) => text.split(CELL).includes(sample)),
  );
}

export function unsavedFormsIn(all: TakenAction[], patterns: Patterns): Fault[] {
  // Unless it has loaded a page, the step that sends a form may show what was only typed.
  const fromServer = all.flatMap((taken) => taken.looks.slice(taken.hasWritten && !documentOf(taken) ? 1 : 0));
  const stored = new Set(fromServer.flatMap(samplesShownIn));
  return all.flatMap((taken) => {
    const { samples, looks, task } = taken;
    const fields = task.task.steps.flatMap(({ control, value = "" }): FilledField[] => {
      const [sample = ""] = samplesIn(value);
      return control && samples.includes(sample) && control.type !== "password" && !isSearch(control)
        ? [{ control, sample }]
        : [];
    });
    const lost = fields.filter(({ sample }) => !stored.has(sample));
    const [first] = lost;
    const later = looks.slice(1).filter(({ status = 200 }) => status < 400);
    if (!first || later.length === 0 || !isAccepted(taken)) return [];

    // A form that shows stored values is where the lost one belongs. A list may well leave some of a record's fields out.
    const editor = later.find((look) => fieldIn(look, first) && fields.some((field) => fieldIn(look, field)?.value));
    const showsOthers =
      editor && fields.some((field) => samplesIn(fieldIn(editor, field)?.value ?? "").includes(field.sample));
    if (lost.length < fields.length && !showsOthers) return [];
    const writes = taken.effect.requests?.filter(isWrite) ?? [];
    const address = new URL(writes[0]?.url ?? "", task.place.page.url).href;
    const look = editor ?? later.find((one) => wouldShow(one, taken, address));
    if (!look) return [];
    const names = lost.map(({ control }) => (labelOf(control) ? quote(labelOf(control)) : "a field"));
    return {
      kind: "not-saved",
      cause: `${patterns.endpoint(address)} ${names[0]}`,
      summary: `The app accepted ${names.join(", ")}, and shows ${lost.length > 1 ? "them" : "it"} nowhere after a reload`,
      evidence: [
        ...lost.map(({ control, sample }) => `${controlText(control)} was given ${quote(sample)}`),
        ...writes.map(requestText),
        ...new Set(later.map(({ way }) => `not on ${way[0]?.url}`)),
      ],
      place: { ...placeOf(taken), url: task.place.page.url },
      steps: [...taken.way, ...stepsTo(look, taken), { action: "expect", target: { text: first.sample } }],
    };
  });
}

/** The page that a form has led to may be a new record's, whose address is another on each run. */
function stepsTo(look: ActionLook, taken: TakenAction): StoredStep[] {
  const isLanding = look === taken.looks[1] && taken.effect.url !== undefined && documentOf(taken)?.method !== "POST";
  return isLanding ? [{ action: "reload" }] : look.way;
}
