// The evidence on which a write is sent by default: it adds a record, or it goes to a record that this run has added.
import { isDeepStrictEqual } from "node:util";
import type { Control, OutlineLine } from "../../index.js";
import { ID_NAME, OWN_ACCOUNT } from "../../language/hints.js";
import { says, wordsIn } from "../../language/words.js";
import { spellingsOf } from "../../secrets/spellings.js";
import { type Form, formOf, holdsText, isField } from "../graph/forms.js";
import { labelOf, means } from "../graph/labels.js";
import { idsIn, type RecordId, samplesIn } from "../graph/patterns.js";
import type { TaskStep } from "../protocol/plan.js";
import type { PageView } from "../protocol/task.js";
import type { AppRequest } from "./request.js";

/** A shorter text may be in a request by chance. */
const SHORTEST_TEXT = 3;

/** Which writes one step may send. */
export type Permit =
  /** It sends a form whose fields were empty. `stored` is what the app has put in other fields of the page. */
  | { kind: "add"; typed: string[]; stored: string[] }
  /** It sends a form that the app has filled with nothing but these samples of the run. */
  | { kind: "own-form"; samples: string[] }
  /** It is taken on the page of one of the run's records, which these parts of the address name. */
  | { kind: "own-page"; ids: RecordId[] }
  /** Its control is in the row of one of the run's records. */
  | { kind: "own-row" };

interface PermitEvidence {
  view: PageView;
  lines: OutlineLine[];
  /** By ref, what the run has typed since the page was loaded. */
  typed: ReadonlyMap<string, string>;
  /** Since then it has replaced a text or a choice that the app had put there. */
  hasReplaced: boolean;
  /**
   * The samples that the app has been sent. Each was made up for one field, so what bears it was made by this run.
   * With each are the ids that its request named, which are those of records that were there before.
   */
  sent: ReadonlyMap<string, string[]>;
}

export function permitsFor({ action, control }: TaskStep, evidence: PermitEvidence): Permit[] {
  const form = control && formOf(control, evidence.view.controls);
  const senders = action === "click" ? form?.senders : action === "press" ? form?.fields : undefined;
  const isSent = form && control && senders?.some(({ ref }) => ref === control.ref);
  const permits = [isSent && ofForm(form, control, evidence), control && ofRow(control, evidence), ofPage(evidence)];
  return permits.flatMap((permit) => permit || []);
}

export function covers(permit: Permit, request: AppRequest): boolean {
  switch (permit.kind) {
    case "add":
      return adds(request, permit.typed) && !permit.stored.some(isFieldOf(request));
    case "own-form":
      return permit.samples.some(carriedBy(request));
    case "own-page": {
      const ids = idsIn(request.url);
      return (
        ids.length === permit.ids.length && ids.every((id) => permit.ids.some((own) => isDeepStrictEqual(own, id)))
      );
    }
    case "own-row":
      return true;
  }
}

const isTelling = (text: string): boolean => text.length >= SHORTEST_TEXT && /\p{L}/u.test(text);

const changesWhatExists = (words: string, language?: string): boolean =>
  says("settings", words, language) || says("edits", words, language);

function ofForm(form: Form, sender: Control, evidence: PermitEvidence): Permit | undefined {
  const { fields } = form;
  const { view, typed, hasReplaced, sent } = evidence;
  if (hasReplaced) return undefined;
  const stored = storedIn(fields, evidence);
  if (stored.length > 0) {
    const samples = stored.filter(isTelling).map((text) => samplesIn(text).find((sample) => sent.has(sample)));
    const isOwn = samples.length > 0 && samples.every((sample) => sample !== undefined);
    return isOwn ? { kind: "own-form", samples } : undefined;
  }
  // An empty setting, or the reason for closing a ticket, looks like a new record in every way but its words.
  const isEdit = namesOfForm(form, sender, evidence).some((name) => changesWhatExists(name, sender.language));
  if (isEdit || fields.some((field) => typed.has(field.ref) && means("secret", field))) return undefined;
  // A date, a number or a file alone names no record. It is a property of one that exists, as an avatar is.
  const texts = fields.flatMap(({ ref, type = "" }) =>
    /date|time|week|color/.test(type) ? [] : (typed.get(ref) ?? []),
  );
  return { kind: "add", typed: texts.filter(isTelling), stored: storedIn(view.controls, evidence).filter(isTelling) };
}

/** The texts that the app has put in some fields. */
function storedIn(fields: Control[], { view, typed }: PermitEvidence): string[] {
  // A styled dropdown draws its choice in an element that calls itself a field.
  const choices = new Set(view.controls.flatMap(({ tag, value }) => (tag === "select" ? value : [])));
  const showsChoice = ({ role, tag, value }: Control): boolean =>
    tag !== "input" && tag !== "textarea" && (role === "combobox" || choices.has(value));
  const isStored = (field: Control): boolean => holdsText(field) && !showsChoice(field) && !typed.has(field.ref);
  return fields.filter(isStored).map(({ value }) => value as string);
}

/** What a form's page, its heading and its button say that it is for. */
function namesOfForm({ fields, defaultButton }: Form, sender: Control, { view, lines }: PermitEvidence): string[] {
  const at = lines.findIndex(({ refs }) => refs.includes(fields[0]?.ref ?? ""));
  const heading = lines.slice(0, Math.max(0, at)).findLast(({ kind }) => kind === "heading");
  const button = isField(sender) ? defaultButton : sender;
  const path = view.page.url.replace(/^\w+:\/\/[^/]*/, "");
  return [path, view.page.title, view.dialog?.name ?? "", heading?.words ?? "", button ? labelOf(button) : ""];
}

/** A row is a record's if it begins with that record's name. Further on it may only mention it, as the latest comment. */
function ofRow(
  { ref, row, landmarks, form, submits }: Control,
  { view, lines, sent }: PermitEvidence,
): Permit | undefined {
  // A form around the whole table would send every row.
  if (submits && view.controls.some((other) => other.form === form && other.row !== row && isField(other)))
    return undefined;
  const item = landmarks.includes("listitem") ? lines.find(({ refs }) => refs.includes(ref))?.words : undefined;
  const first = (row ?? item)?.split(/\s+/).find((word) => /\p{L}/u.test(word)) ?? "";
  return samplesIn(first).some((sample) => sent.has(sample)) ? { kind: "own-row" } : undefined;
}

function ofPage({ view: { page }, lines, sent }: PermitEvidence): Permit | undefined {
  const name = `${page.title} ${lines.find(({ kind }) => kind === "heading")?.words ?? ""}`;
  const ids = idsIn(page.url);
  const isSearch = samplesIn(new URL(page.url).search).length > 0;
  // A parent may show its newest child in a heading.
  const isNewTo = (older: string[] | undefined): boolean =>
    older !== undefined && ids.some(({ value }) => !older.includes(value));
  const isOwn = !isSearch && samplesIn(name).some((sample) => isNewTo(sent.get(sample)));
  return isOwn ? { kind: "own-page", ids } : undefined;
}

/** A write to a record names it, at the end of its path or in a field. One that adds names at most a parent. */
function adds(request: AppRequest, typed: string[]): boolean {
  const { origin, pathname } = new URL(request.url);
  const endsInId = request.method !== "WS" && idsIn(origin + pathname.replace(/.*(?=\/[^/])/, "")).length > 0;
  // In JSON-RPC an `id` only numbers the call.
  const callId = request.entries.some(({ name }) => name === "jsonrpc") ? "id" : undefined;
  const own = request.entries.filter(({ value }) => typed.some((text) => value.includes(text)));
  // `project.id` beside `title` is a parent's, and `task.id` beside `task.title` is not.
  const isOfRecord = (name: string): boolean =>
    own.length === 0 || own.some((field) => field.name.startsWith(name.replace(ID_NAME, "")));
  const hasId = request.entries.some(
    ({ name, value }) => ID_NAME.test(name) && name !== callId && !/^(?:0|-1|)$/.test(value) && isOfRecord(name),
  );
  const isEdit = OWN_ACCOUNT.test(wordsIn(pathname)) || request.words.some((words) => changesWhatExists(words));
  return (
    /^(?:POST|GET|WS)$/.test(request.meantMethod) && typed.some(carriedBy(request)) && !endsInId && !hasId && !isEdit
  );
}

const carriedBy =
  ({ url, body }: AppRequest) =>
  (text: string): boolean =>
    spellingsOf(text).some((spelling) => body.includes(spelling) || url.includes(spelling));

const isFieldOf =
  ({ entries }: AppRequest) =>
  (text: string): boolean =>
    entries.some(({ value }) => value === text);
