// All that a lane saw of one action. Findings and comparisons are made from these.
import type { Rect } from "../../model/actor.js";
import type { Effect, SentRequest } from "../../model/effect.js";
import type { ErrorCode } from "../../model/errors.js";
import type { StoredStep } from "../../model/step.js";
import type { QueuedTask } from "./task.js";

/** A screenshot, with the boxes to outline in it, in its own pixels. */
export interface OutlinedPicture {
  /** In base64. */
  jpeg: string;
  boxes: Rect[];
}

/** The whole effect of the last of some steps. A withheld request has status 0 in it. */
export interface ActionLook {
  /** It begins with `open`, and its addresses are whole URLs. Each step has a partial effect, with where it led. */
  way: StoredStep[];
  effect: Effect;
  /** The status of the page's document. */
  status?: number;
  /** The method and the path of each request that was stopped in the browser. */
  withheld: string[];
}

export const routeOf = ({ method, url }: SentRequest): string => `${method} ${url.replace(/\?.*/s, "")}`;

/** One that was withheld has no status. */
export const requestsOf = ({ effect, withheld }: ActionLook): SentRequest[] =>
  (effect.requests ?? []).map((request) =>
    !request.status && withheld.includes(routeOf(request)) ? { ...request, status: undefined } : request,
  );

export interface ActionObservation {
  /**
   * The first is of the action itself, and there is none if that could not be taken. After a form has written, more follow
   * until one shows what was typed: the page after a reload, and then the form when it is opened again.
   */
  looks: ActionLook[];
  /** Why its last step could not be taken. */
  refusal?: { code: ErrorCode; message: string };
  /** Those of the form that it has sent, each by its `name` and as a control. */
  fields?: { name: string; text: string }[];
  /** Its last step was real input, and not the load of an address. */
  isInput: boolean;
  /** The step changed nothing at all: no line, scroll, selection, request or event. */
  isIdle: boolean;
  /** Its control was the current, selected, pressed or open one already, or is a handle for dragging. */
  mayIgnoreClick?: boolean;
  /** It sent a write that the app may have carried out. */
  hasWritten: boolean;
  /** The samples that it typed, and that a write carried. */
  samples: string[];
  /** The texts of its effect that stand in an element with the role `alert`. */
  alerts?: string[];
  /** Afterwards a field is marked as invalid, or else the form is still there with what was typed. */
  form?: "invalid" | "kept";
}

/** For an action that could not be taken, and for a fetch. */
export const NOTHING_SEEN: ActionObservation = {
  looks: [],
  isInput: false,
  isIdle: false,
  hasWritten: false,
  samples: [],
};

export interface ObservedAction extends ActionObservation {
  role: string;
  /** Its id in the result. Opening the start page is no action there. */
  action?: string;
  task: QueuedTask;
}

/** What a second try at an action pictures. */
export interface PictureRequest {
  /** The index of the look. */
  look: number;
  /** The words and labels to outline. */
  outline: string[];
  /** Words to scroll to, if the page has none of those. */
  near: string[];
}

/** How an action is taken once more. It starts with the load of its page. */
export interface RetryRequest {
  /** No address is loaded in place of a click on a link. */
  byClick: boolean;
  /** It is done as a flow would do it: after a new sign-in, with no cookies or storage of earlier tasks. */
  isNewVisitor: boolean;
  picture?: PictureRequest;
}
