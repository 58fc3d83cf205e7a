// Which control some words name.
import type { PageElement } from "../model/element.js";
import { PagedeltaError } from "../model/errors.js";
import { FITS, type Fit, fitOf } from "../model/fit.js";
import type { ControlPiece, Line } from "../model/line.js";
import type { ActionName } from "../model/step.js";
import { hasWord, tidy } from "../model/words.js";
import { controlsOf } from "./assemble.js";
import { withoutCount } from "./refs/label-count.js";
import { quote } from "./style.js";
import { controlHead } from "./text/control-text.js";
import { coveredControls } from "./text/layout.js";

const CANDIDATES_LISTED = 10;
/** A description, a value or a few chips may stand between a field and its label. */
const TEXTS_BEFORE = 6;
/** A field with a name of its own is called by other words only if they are near. */
const CONTROLS_BEFORE_NAMED = 3;

export interface FindOptions {
  role?: string;
  /** Prefer the controls that can take this action. */
  action?: ActionName;
}

/** The controls that fit some words best. */
export interface Match {
  fit: Fit;
  controls: ControlPiece[];
  /** They lie behind a modal. */
  covered: boolean;
  /** The action needs a certain kind of control, and they are of it. */
  suited: boolean;
}

type Suits = (control: ControlPiece) => boolean;

const TEXT_ROLES = new Set(["textbox", "searchbox", "combobox", "spinbutton", "slider"]);
const takesText = ({ element: { role, tag } }: ControlPiece): boolean => TEXT_ROLES.has(role) && tag !== "select";
const isCheckable = ({ element }: ControlPiece): boolean => element.checked !== undefined;
const isFormField = (control: ControlPiece): boolean => TEXT_ROLES.has(control.element.role) || isCheckable(control);
const SUITS: Partial<Record<ActionName, Suits>> = {
  fill: takesText,
  type: takesText,
  press: ({ element }) => TEXT_ROLES.has(element.role),
  select: ({ element: { role, hasPopup, expanded } }) =>
    role === "combobox" ||
    role === "listbox" ||
    (hasPopup !== undefined && (expanded === undefined || (role === "button" && hasPopup === "listbox"))),
  check: isCheckable,
  uncheck: isCheckable,
  upload: ({ element }) => element.type === "file",
};

/** How many other controls, such as chips, may stand between a field and words that are taken for its label. */
function reachOf({ hasLabelElement, element: { label, placeholder } }: ControlPiece): number {
  if (hasLabelElement) return 0;
  return label && label !== placeholder ? CONTROLS_BEFORE_NAMED : Number.POSITIVE_INFINITY;
}

/**
 * For each control that suits an action, the texts within its reach since the last such control, the nearest first.
 * Not among them are another control's caption and the label of an earlier field.
 */
function textsBefore(lines: Line[], suits: Suits): Map<ControlPiece, string[]> {
  const captions = new Set(controlsOf(lines).flatMap((one) => (suits(one) && one.element.caption) || []));
  const texts = new Map<ControlPiece, string[]>();
  /** Each with the number of controls that came before it. */
  let recent: { text: string; place: number }[] = [];
  let controls = 0;
  let followsField = false;
  for (const piece of lines.flatMap(({ pieces }) => pieces)) {
    if (piece.type === "text") {
      // Words after a field begin the next one's label. With none between them, two fields share a label.
      if (followsField && hasWord(piece.text)) [recent, followsField] = [[], false];
      const text = captions.has(withoutColon(piece.text)) ? "" : piece.text;
      recent = [{ text, place: controls }, ...recent].slice(0, TEXTS_BEFORE);
    } else if (piece.type === "control") {
      if (suits(piece)) {
        const inReach = recent.filter(({ place }) => controls - place <= reachOf(piece));
        texts.set(
          piece,
          inReach.map(({ text }) => text),
        );
        recent = [];
      }
      controls++;
      followsField ||= isFormField(piece);
    }
  }
  return texts;
}

const withoutColon = (text: string): string => text.replace(/[\s:*]+$/, "");

/** Lower is better. At each fit, a control's own name comes before the other words that a person may call it by. */
function rankOf(element: PageElement, [beside = "", ...further]: string[], wanted: string): number {
  const { label, hint = "", caption = "", placeholder = "" } = element;
  const rank = (name: string, offset: number): number => {
    const fit = fitOf(name, wanted);
    return fit ? FITS.indexOf(fit) * 2 + offset : Number.POSITIVE_INFINITY;
  };
  const shown = element.role === "combobox" ? (element.value ?? "") : "";
  const others = [withoutCount(label), caption, placeholder, shown, withoutColon(beside)];
  // Further away it takes the whole text, and any nearer name that fits as well comes first.
  const far = further.some((text) => withoutColon(text).toLowerCase() === wanted.toLowerCase())
    ? rank(wanted, 3.5)
    : Number.POSITIVE_INFINITY;
  return Math.min(
    far,
    rank(label, 0),
    rank(label ? withoutColon(label) : hint, 0.5),
    ...others.map((name) => rank(name, 1)),
  );
}

/** Those in an open dialog come first, then those that suit the action, then the better fit. */
export function matchControls(lines: Line[], words: string, { role, action }: FindOptions): Match | undefined {
  const match = bestOf(lines, words, role, action, action && SUITS[action]);
  // A dropdown with no ARIA looks like any other clickable thing.
  const isLoose = action === "select" && (!match || match.fit === "inside");
  return isLoose
    ? bestOf(lines, words, role, action, ({ element }) => /^(?:generic|button)$/.test(element.role))
    : match;
}

function bestOf(
  lines: Line[],
  words: string,
  role: string | undefined,
  action: ActionName | undefined,
  suits: Suits | undefined,
): Match | undefined {
  const wanted = tidy(words);
  const hasRole = ({ element }: ControlPiece): boolean =>
    role === undefined || element.role === role || (role === "clickable" && element.role === "generic");
  const pool = controlsOf(lines).filter(hasRole);
  const named = pool.find(({ element: { ref } }) => wanted === ref || wanted === `[${ref}]`);
  if (named) return { fit: "exact", controls: [named], covered: false, suited: true };

  const covered = coveredControls(lines);
  const texts = suits && textsBefore(lines, suits);
  let best: { order: number[]; match: Match } | undefined;
  for (const control of pool) {
    const suited = suits?.(control) ?? false;
    const rank = rankOf(control.element, texts?.get(control) ?? [], wanted);
    const fit = FITS[Math.floor(rank / 2)];
    if (!fit) continue;
    // Any control takes a key, so there the fit counts for more than the kind.
    const finer = action === "press" ? [rank, Number(!suited)] : [Number(!suited), rank];
    const order = [Number(fit === "inside"), Number(covered.has(control)), ...finer];
    const difference = best ? (order.map((one, at) => one - (best?.order[at] ?? 0)).find(Boolean) ?? 0) : -1;
    if (difference < 0) best = { order, match: { fit, controls: [control], covered: covered.has(control), suited } };
    else if (difference === 0) best?.match.controls.push(control);
  }
  return best?.match;
}

/** The control that a ref or a label names. */
export function findControl(lines: Line[], query: string, options: FindOptions): ControlPiece {
  const match = matchControls(lines, query, options);
  if (match && match.fit !== "inside") return theOnly(match.controls, query);
  const message = `No ${options.role ?? "control"} on the page is labelled ${quote(tidy(query))}.`;
  throw new PagedeltaError("not-found", message + nearMisses(match?.controls.map((one) => controlHead(one)) ?? []));
}

export function theOnly(matches: ControlPiece[], query: string): ControlPiece {
  const [first] = matches as [ControlPiece];
  const { label, href } = first.element;
  const isSameLink = ({ element }: ControlPiece): boolean =>
    element.label === label && element.href === href && href?.startsWith("http") === true;
  if (matches.length === 1 || matches.every(isSameLink)) return first;
  // A tab or a menu's item may wrap a link or a button with the same words.
  const [, inner] = matches as [ControlPiece, ControlPiece];
  // A control is numbered just before the one around it.
  const wraps =
    /^(?:tab|menuitem|treeitem)$/.test(first.element.role) &&
    (inner.element.role === "link" || (inner.element.role === "button" && inner.node === first.node - 1));
  if (matches.length === 2 && wraps && inner.element.label === label && inner.context === first.context) return inner;
  const heads = listed(matches.map((control) => controlHead(control)));
  throw new PagedeltaError(
    "ambiguous",
    `${quote(tidy(query))} matches ${matches.length} controls; name one by its ref: ${heads}.`,
  );
}

export function listed(candidates: string[]): string {
  const more = candidates.length - CANDIDATES_LISTED;
  return candidates.slice(0, CANDIDATES_LISTED).join(", ") + (more > 0 ? `, and ${more} more` : "");
}

/** A sentence to follow a refusal, if there are candidates. */
export const nearMisses = (candidates: string[]): string =>
  candidates.length > 0 ? ` It stands only inside a word or a number, in ${listed(candidates)}.` : "";
