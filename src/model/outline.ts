import type { PageElement } from "./element.js";

/** Where a control stands in the page's markup. */
export interface Surroundings {
  /** The same for controls that are built alike, such as those of a list. */
  shape: string;
  /** The roles of the containers around it, such as `navigation` or `row`. */
  landmarks: string[];
  /** The words of its table row. */
  row?: string;
  /** The same for the controls of one `<form>`. */
  form?: string;
  submits?: boolean;
  /** A field's `name`, which the radio buttons of one group share. */
  name?: string;
  /** A script may take over a click on this link. */
  scripted?: boolean;
}

export interface Control extends PageElement, Surroundings {
  /** It lies behind a modal. */
  covered: boolean;
}

/** An element beside hidden controls, which hovering over it may reveal. */
export interface HoverSpot {
  /** For Playwright, in the main frame. */
  selector: string;
  label: string;
  shape: string;
  inRow: boolean;
}

export interface OpenDialog {
  /** Its label, or its first words. */
  name: string;
  modal: boolean;
  /** Its words, without those of its controls. */
  text: string;
  refs: string[];
}

/** One line of the page, with none of our syntax. */
export interface OutlineLine {
  /** `text` is a paragraph or a row. */
  kind: "heading" | "text" | "other";
  /** Its text, and the labels of its controls. */
  words: string;
  refs: string[];
}

/** The structure of a page, for a program that plans what to do on it. */
export interface Outline {
  controls: Control[];
  hoverSpots: HoverSpot[];
  dialogs: OpenDialog[];
  /** In the order of the document. */
  lines: OutlineLine[];
}
