// One sighting of something that is wrong in the app, and what every kind of fault asks of an action.
import type { SentRequest } from "../../model/effect.js";
import type { StoredStep } from "../../model/step.js";
import type { ActionLook, ObservedAction } from "../protocol/observed.js";
import type { FindingKind, FindingPlace } from "../protocol/result.js";
import { taskText } from "../protocol/task.js";

export interface Fault {
  kind: FindingKind;
  /** Faults of one kind with the same cause are one finding. */
  cause: string;
  summary: string;
  evidence: string[];
  place: FindingPlace;
  /** From an address. Replayed, they fail for as long as the fault is there. */
  steps: StoredStep[];
}

/** An action that was taken, with the look at its own effect. */
export interface TakenAction extends ObservedAction, ActionLook {
  /** The explorer stopped one of its requests, so the page may have failed for that reason. */
  isHindered: boolean;
}

export function takenOf(observed: ObservedAction): TakenAction | undefined {
  // Where a step led while the fault was there need not be where it leads once that is mended.
  const looks = observed.looks.map((look) => ({ ...look, way: look.way.map(({ effect: _, ...step }) => step) }));
  const [own] = looks;
  return own && { ...observed, ...own, looks, isHindered: own.withheld.length > 0 };
}

/** The place is the page that the action led to, or else the one on which it was taken. */
export function placeOf({ role, action, task, effect }: TakenAction): FindingPlace {
  const url = new URL(effect.url ?? task.place.page.url, task.place.page.url).href;
  return { role, action, state: task.state, description: taskText(task), url };
}

/** The same steps, of which the last has to do something, and must not end in a missing page or a word of failure. */
export const mustWork = (way: StoredStep[]): StoredStep[] =>
  way.with(-1, { ...(way.at(-1) as StoredStep), effect: { works: true, provisional: true } });

export const hasServerError = ({ status = 200 }: SentRequest): boolean => status === 0 || status >= 500;

/** The request that brought the page which an action led to. A page that a script draws has none. */
export const documentOf = ({ effect: { requests, url } }: ActionLook): SentRequest | undefined =>
  requests?.findLast((request) => request.url === url?.replace(/#.*/s, ""));
