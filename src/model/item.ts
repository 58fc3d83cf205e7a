import type { PageElement } from "./element.js";
import type { Outcome } from "./outcome.js";
import type { StoredStep } from "./step.js";

/** One run of text or one control, with what stands around it. A page's items are in the order of its reading. */
export interface PageItem {
  /** The words, or the control's label. */
  text: string;
  control?: PageElement;
  /** The items of a table row share one. */
  line: number;
  isHeading: boolean;
  /** The rows, cards and list items that it is in, outermost first. The numbers only tell them apart. */
  records: string[];
  /** The list of each of those. */
  lists: string[];
  /** The roles of the groups around it, such as `navigation`. */
  groups: string[];
  /** The name of the nearest named group, or else the heading before it. */
  section?: string;
  /** The names of all named groups around it, and its `section`. */
  sections: string[];
  /** The frames around it, each by its name or else its position among its parent's. */
  frames: (string | number)[];
  column?: string;
  /** It lies behind a modal. */
  isCovered: boolean;
  /** It is part of an advert, or changes by itself. */
  isNoise: boolean;
}

export type ControlItem = PageItem & { control: PageElement };

export const isControl = (item: PageItem): item is ControlItem => item.control !== undefined;

/** A step, a navigation or a check that an observer has carried out. */
export interface TakenStep {
  /** The step as it can be taken again on another day: with targets in place of refs, and its dialog's answer. */
  step(): StoredStep;
  /** The control that it was aimed at. */
  ref?: string;
  /** As `performance.now()`. */
  startedAt: number;
  fromUrl: string;
  /** Absent if the step made the page close. */
  outcome?: Outcome;
  before(): PageItem[];
  after(): PageItem[];
}
