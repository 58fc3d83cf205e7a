// What an action changed for a person at the screen, though a reading stays the same.
import type { PageElement } from "./element.js";

/** What a view event is about: a control, or else something with these words. */
export interface Subject {
  element?: PageElement;
  words: string;
}

/** A subject as the probe names it. */
export interface SubjectRecord {
  node?: number;
  words: string;
}

export type ViewEvent<S = Subject> =
  | {
      type: "scroll";
      /** Absent for the page itself. */
      subject?: S;
      axis: "x" | "y";
      /** In px, from 0 to `end`. */
      position: number;
      end: number;
      /** The first words that are now in sight. */
      shows: string;
      /** It was asked to scroll, but was at its end. */
      stuck?: boolean;
    }
  /** `around` is the text that the selection is a part of. Both are empty once nothing is selected. */
  | { type: "selection"; text: string; around: string }
  | { type: "caret"; position: number }
  | { type: "focus"; subject: S }
  /** The box is in the viewport of its frame. */
  | { type: "move" | "resize"; subject: S; x: number; y: number; width: number; height: number }
  /** `look` names what is new, such as `bold, green background`. */
  | { type: "look"; subject: S; look: string }
  /** What is drawn and not read may have changed: a canvas, the shapes of an SVG, or an editor's own selection. */
  | { type: "drawing"; medium: "canvas" | "svg" | "editor" };

export type ViewRecord = ViewEvent<SubjectRecord>;
