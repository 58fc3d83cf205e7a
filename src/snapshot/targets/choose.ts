// From the controls that fit a target to the one that is meant, or to a refusal that lists the candidates.

import { PagedeltaError } from "../../model/errors.js";
import { type ControlItem, isControl, type PageItem } from "../../model/item.js";
import type { ActionName } from "../../model/step.js";
import type { Target } from "../../model/target.js";
import { tidy } from "../../model/words.js";
import { pieceBehind } from "../items.js";
import { quote } from "../style.js";
import { controlHead } from "../text/control-text.js";
import { areOneLink, controlsFor, isPlaced, type MatchOptions, matchTarget } from "./match.js";
import { targetText } from "./text.js";

const CANDIDATES_LISTED = 10;

export interface FindOptions {
  role?: string;
  /** Prefer the controls that can take this action. */
  action?: ActionName;
}

/** Nothing has been done to the page, so the step may be tried again. */
export class MissingTargetError extends PagedeltaError {
  constructor(readonly target: Target) {
    super("not-found", `The page has no ${targetText(target)}.`);
  }
}

export function theControl(
  target: Target,
  page: PageItem[],
  action?: ActionName,
  among?: MatchOptions["among"],
): ControlItem {
  const { query, role = "control", nth } = target;
  const { fit, controls = [] } = matchTarget(target, page, { action, among }) ?? {};
  if (query !== undefined && (fit ?? "inside") === "inside") {
    const place = target.in === undefined ? "on the page" : `in ${quote(target.in)}`;
    const message = `No ${role} ${place} is labelled ${quote(tidy(query))}.`;
    const elsewhere = controls.length === 0 ? controlsFor({ query }, page, { action }) : [];
    const others = elsewhere.length > 0 ? ` The nearest are ${listed(headsOf(elsewhere, page))}.` : "";
    throw new PagedeltaError("not-found", message + nearMisses(headsOf(controls, page)) + others);
  }
  const item = controls[(nth ?? 1) - 1];
  if (!item) throw new MissingTargetError(target);
  if (nth !== undefined || controls.length === 1) return item;
  if (areOneLink(controls) && controls.every(({ text }) => text === item.text)) return item;
  const inner = controls.length === 2 ? wrappedIn(item, controls[1] as ControlItem, page) : undefined;
  if (inner) return inner;
  throw new PagedeltaError(
    "ambiguous",
    query === undefined
      ? `${controls.length} controls are ${targetText(target)}. Give the target a "row", a "section" or an "nth".`
      : `${quote(tidy(query))} matches ${controls.length} controls; name one by its ref: ${listed(headsOf(controls, page))}.`,
  );
}

/** For a target whose `query` is a role. */
export function onlyOfRole(target: Target, page: PageItem[]): ControlItem | undefined {
  const controls = page
    .filter(isControl)
    .filter((item) => item.control.role === target.query && isPlaced(item, target, page));
  if (controls.length < 2) return controls[0];
  throw new PagedeltaError(
    "ambiguous",
    `${target.in === undefined ? "The page" : quote(target.in)} has ${controls.length} of those; name one by its ref: ${listed(headsOf(controls, page))}.`,
  );
}

/** A tab or a menu's item may wrap a link or a button with the same words. */
function wrappedIn(outer: ControlItem, inner: ControlItem, page: PageItem[]): ControlItem | undefined {
  const [around, inside] = [pieceBehind(page, outer), pieceBehind(page, inner)];
  // A control is numbered just before the one around it.
  const isInside =
    inner.control.role === "link" || (inner.control.role === "button" && inside.node === around.node - 1);
  const wraps = /^(?:tab|menuitem|treeitem)$/.test(outer.control.role) && isInside;
  return wraps && inner.text === outer.text && inside.context === around.context ? inner : undefined;
}

export const headsOf = (controls: ControlItem[], page: PageItem[]): string[] =>
  controls.map((item) => controlHead(pieceBehind(page, item)));

export function listed(candidates: string[]): string {
  const more = candidates.length - CANDIDATES_LISTED;
  return candidates.slice(0, CANDIDATES_LISTED).join(", ") + (more > 0 ? `, and ${more} more` : "");
}

/** A sentence to follow a refusal, if there are candidates. */
export const nearMisses = (candidates: string[]): string =>
  candidates.length > 0 ? ` It stands only inside a word or a number, in ${listed(candidates)}.` : "";
