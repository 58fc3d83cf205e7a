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
  /** For a control that submits, or a text field: the address to which its form is sent. */
  sendsTo?: string;
  /** The addresses of the links in a closed menu that it may open. */
  hiddenLinks?: string[];
  /** The classes of the links, buttons and inputs in that menu. */
  hiddenHooks?: string;
  /** A field's `name`, which the radio buttons of one group share. */
  name?: string;
  /** A script may take over a click on this link. */
  scripted?: boolean;
  /** Its classes and the names of its `data-` attributes, by which a listener further up may know it. */
  hooks?: string;
  /** Other names by which the app's code may know it: the classes of its icon, and the `data-` values that are one name. */
  aliases?: string;
  /** A field's `autocomplete` attribute, in lower case. */
  autocomplete?: string;
  /** A select shows an option without a value, such as "Choose one". */
  isUnset?: boolean;
  /** The `lang` attribute that holds for it. */
  language?: string;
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

/** What an element listens for, besides a click. `leave` is the pointer's, and `hold` a long press. */
export type Gesture = "hover" | "leave" | "dblclick" | "rightclick" | "hold" | "focus" | "blur" | "keys" | "drag";

/** An element, in any frame, that may answer to more than a click. */
export interface GestureTarget extends HoverSpot {
  /** The selectors of the frames around it, outermost first. `selector` is within the last. */
  frames: string[];
  gestures: Gesture[];
  /** All its words, up to 200 characters. */
  words: string;
  /** `field` takes text, and `container` has controls inside it. */
  kind: "field" | "control" | "container" | "plain";
  /** The addresses of the links in a closed menu that hovering over it may open. */
  hiddenLinks?: string[];
  /** For `drag`: an element of the same frame on which it may be dropped. */
  dropOn?: { selector: string; words: string };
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
  /** The hover spots of all frames, and the elements that listen for a gesture. */
  gestureTargets: GestureTarget[];
  dialogs: OpenDialog[];
  /** In the order of the document. */
  lines: OutlineLine[];
}
