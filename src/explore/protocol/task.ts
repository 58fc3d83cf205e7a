// Where a task waits, where a tab stands, and whether the one can be done from the other.

import { createHash } from "node:crypto";
import type { Control, GestureTarget, HoverSpot, ReadingMeta } from "../../index.js";
import type { ControlItem, PageItem } from "../../model/item.js";
import type { Target } from "../../model/target.js";
import { groupBy } from "../../snapshot/group-by.js";
import { nameOf } from "../../snapshot/targets/describe.js";
import { controlsFor, preferring } from "../../snapshot/targets/match.js";
import { describeStep, withoutData } from "../graph/labels.js";
import { PLAIN, withoutAnchor } from "../graph/patterns.js";
import type { Source } from "../mining/address.js";
import { isChoice, type PlannedControl, pointOf, type Task, type TaskStep } from "./plan.js";

/** A page, or a dialog on it. */
export interface Place {
  page: Pick<ReadingMeta, "url" | "title" | "status" | "estimatedTokens">;
  /**
   * `kind` is the same for dialogs that differ only in data, and `form` for those that have the same controls. `opener` is
   * the id of the step that has opened it.
   */
  dialog?: { name: string; kind: string; form?: string; opener?: string };
}

/** What a tab shows at one moment. */
export interface PageView extends Place {
  controls: Control[];
}

export interface TabState {
  view: PageView;
  spots: GestureTarget[];
  /** The steps taken since the page was come to. */
  trail: TaskStep[];
}

/** A way to a place in the app: an address, and the steps taken after loading it. */
export interface Route {
  url: string;
  steps: TaskStep[];
  /** How that address was first come to, in case loading it does not lead to the same place. */
  via?: Route;
  /** The page was the answer to a form, so that loading its address would be another request. */
  isPosted?: boolean;
}

export interface Position {
  /** The id of a state. */
  state: string;
  route: Route;
  /** How many tasks lead up to it. */
  depth: number;
}

/** A task, with what is known of it. */
export interface Candidate {
  /** Leads with one key are the same task. */
  key: string;
  task: Task;
  families: string[];
  /** For a plain link: where it leads. */
  destination?: string;
  /** For any link: the pattern of the page that it leads to. */
  page?: string;
  /** The link may be one of a list of records, or lead from one record to the next. */
  listed?: "short" | "long" | "chain";
  /** The family of all links to its pattern, wherever they stand. */
  kin?: string;
  /**
   * Where its destination was mined from. One that is not known to be a page is only fetched, as is one that `sweeps`.
   * A sweep that `onlyCompares` is not mined.
   */
  mined?: { source: Source; isPage: boolean; sweeps?: boolean; onlyCompares?: boolean };
  /** The same for tasks that most likely do the same, wherever they stand. For a link, it says how the link is built. */
  kind?: string;
  /** It sends a form, or answers a question. */
  sendsForm?: boolean;
  /** It makes up for a task that fell short. */
  followsUp?: boolean;
  /** Its form has an earlier button, or is that of a list in which no row is chosen. */
  isMinor?: boolean;
  /** The patterns of the links in the menu that it may open. */
  menu?: string[];
  /** The id of the step that must have been taken, even if the control is there without it. */
  after?: string;
}

/** A task, and where it waits. */
export interface QueuedTask extends Candidate, Position {
  place: Place;
  /** Real clicks on links of its kind have done nothing but load their addresses, so its address may be loaded. */
  isPlainLink?: boolean;
}

/** Opening the page that a role starts at. It is the first state of a run. */
export function homeTaskOf({ page }: Place, state = "s1"): QueuedTask {
  const position = { state, route: { url: page.url, steps: [] }, depth: 0 };
  return { key: "home", task: { steps: [] }, families: [], destination: page.url, place: { page }, ...position };
}

/** The language that most controls of a page are declared to be in. */
export const languageOf = ({ controls }: PageView): string | undefined => {
  const [commonest] = [...groupBy(controls, ({ language }) => language)].sort(([, a], [, b]) => b.length - a.length);
  return commonest?.[0];
};

export function taskText({ task, destination, mined }: Candidate): string {
  const point = task.steps.at(-1);
  return point ? describeStep(point) : `${mined?.isPage === false ? "fetch" : "open"} ${destination}`;
}

/** Fields and a button that only stand together may be a form too, but are often just a part of an editor. */
export const submitsForm = ({ task: { steps } }: Candidate): boolean =>
  Boolean(steps.at(-1)?.control?.submits ?? steps.at(-1)?.sendsForm);

export const isFetch = ({ mined }: Candidate): boolean => mined?.isPage === false;

/** For a text that is only ever compared. It is short, and gives away none of the page's words. */
export const digestOf = (text: string): string => createHash("sha256").update(text).digest("base64url").slice(0, 12);

export const keyOfPlace = ({ page, dialog }: Place, patterns = PLAIN): string =>
  `${patterns.page(page.url)} ${dialog?.kind ?? ""}`;

/** The dialog that a step opens may have another name or other controls by now. With both, it is another, such as an error's. */
function isSameDialog(now: Place["dialog"], then: Place["dialog"]): boolean {
  if (now?.kind === then?.kind) return true;
  if (now?.opener === undefined || now.opener !== then?.opener) return false;
  return withoutData(now.name) === withoutData(then.name) || now.form === then.form;
}

export function isAt(view: Place, place: Place): boolean {
  const isSame = PLAIN.page(view.page.url) === PLAIN.page(place.page.url) && isSameDialog(view.dialog, place.dialog);
  return isSame && (view.page.status !== 404 || place.page.status === 404);
}

const isDrag = (spot: HoverSpot): boolean => "dropOn" in spot && spot.dropOn !== undefined;

/** A spot as the page now has it. An element that came or went before it has moved it, and data may have renamed it. */
export function counterpartOfSpot<T extends HoverSpot>(spot: T, spots: GestureTarget[]): T | undefined {
  // An element that can be dragged is listed once for that, and once for its other gestures.
  const alike = spots.filter((one) => one.shape === spot.shape && isDrag(one) === isDrag(spot));
  const named = alike.filter(({ label }) => label === spot.label);
  const isInPlace = ({ selector }: HoverSpot): boolean => selector === spot.selector;
  const found = named.find(isInPlace) ?? named[0] ?? alike.find(isInPlace);
  return found && { ...spot, ...found };
}

/** The controls that a target names, or else those that differ from it only in data. */
export function controlsLike(target: Target, items: PageItem[]): ControlItem[] {
  const exact = controlsFor(target, items);
  const fits = (wanted: string, actual: string): boolean => withoutData(wanted) === withoutData(actual);
  return exact.length > 0 ? exact : controlsFor(target, items, { fits });
}

/** A control as the page now has it: by its ref, or else one that differs only in data, or as its version does. */
export function counterpartOf(control: PlannedControl, { controls }: PageView): Control | undefined {
  const same = controls.find(({ ref }) => ref === control.ref);
  if (same && same.href === control.href) return same;
  const alike = controls.filter(({ shape }) => shape === control.shape);
  // A link keeps its address when its record is renamed, while its ref may pass to a namesake.
  const link = control.href?.startsWith("http") && alike.find(({ href }) => href === control.href);
  if (link || same) return link || same;
  const own = namesakeAmong(alike, control);
  if (own || !control.foreign) return own;
  const near = controls.filter(({ landmarks }) => String(landmarks) === String(control.landmarks));
  return namesakeAmong(near, control) ?? namesakeAmong(near, { ...control, ...control.foreign });
}

function namesakeAmong(controls: Control[], control: Control): Control | undefined {
  const named = controlsLike(nameOf(control), controls.map(itemOf));
  return preferring(named, (item) => item.control.enabled === control.enabled)[0]?.control as Control | undefined;
}

/** A lane reports only the controls of a page, so each stands by itself. */
function itemOf(control: Control, line: number): PageItem {
  const place = { records: [], lists: [], groups: [], sections: [], frames: [] };
  return { text: control.label, control, line, ...place, isHeading: false, isCovered: false, isNoise: false };
}

export function offers(view: PageView, task: Task): boolean {
  const control = task.steps.length > 0 ? pointOf(task).control : undefined;
  // Each page of a wizard has the same button, so a task that tries a choice needs that choice too.
  const choice = task.late && task.steps.length > 1 ? task.steps[0]?.control : undefined;
  if (choice && !counterpartOf(choice, view)) return false;
  const present = control && counterpartOf(control, view);
  return !control || (present !== undefined && (present.enabled || task.steps.length > 1));
}

/** The task's control is there, and no later choice has replaced the one that revealed it. */
export function isReachable({ task, route, after, place }: QueuedTask, { view, spots, trail }: TabState): boolean {
  // A spot is known only by its position, where another view has something else.
  const spot = task.steps.at(-1)?.spot;
  if (spot && !spots.some(({ selector, label }) => selector === spot.selector && label === spot.label)) return false;
  // Another address of the same pattern shows another record.
  if (withoutAnchor(view.page.url) !== withoutAnchor(place.page.url)) return false;
  if (after && !trail.some(({ id }) => id === after)) return false;
  const choice = route.steps.findLast(isChoice);
  if (choice && trail.findLast(isChoice)?.id !== choice.id) return false;
  return offers(view, task) && !isNamesake(task.steps.at(-1)?.control, view) && isAt(view, place);
}

/** The menu that is open may be another one, whose "Edit" leads to another kind of page. */
function isNamesake(link: Control | undefined, view: PageView): boolean {
  const [wanted, present] = [link?.href, link && counterpartOf(link, view)?.href];
  if (wanted === present || !wanted?.startsWith("http") || !present?.startsWith("http")) return false;
  return PLAIN.page(wanted) !== PLAIN.page(present);
}

/** The ids of the steps on a route, from its first page on. */
export const stepsTo = ({ steps, via }: Route): string[] => [
  ...(via ? stepsTo(via) : []),
  ...steps.flatMap(({ id }) => id ?? []),
];
