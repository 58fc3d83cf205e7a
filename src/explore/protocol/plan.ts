// The contract between the explorer and its planners.
import type { Control, Gesture, GestureTarget, HoverSpot, Step } from "../../index.js";
import type { HoldReason } from "./result.js";

export interface PlannedControl extends Control {
  /** It was planned on another version of the app. In this one it may be built otherwise, and have this label. */
  foreign?: { label: string };
}

/** A step, with what its planner knows. It gets its `target` from the observer, once it has been taken. */
export interface TaskStep extends Step {
  /** Given when its task is queued. Equal steps of two tasks, such as a wizard's, differ by it. */
  id?: string;
  /** As the planner saw it. It is found again when the step is taken. */
  control?: PlannedControl;
  /** A target that is known by its position, and what is done to it; a hover by default. */
  spot?: HoverSpot & Partial<GestureTarget>;
  gesture?: Gesture;
  /** A fill may replace what the field holds, as the user gave the value or the field is a slider. */
  replaces?: boolean;
  /** It replaces a stored plain text with a sample, or a number or a choice with the next. Only a disposable app allows that. */
  edits?: boolean;
  /** The form can do without this step. If the app gives the form back, it is sent again without such steps. */
  optional?: boolean;
  /** Why it is taken only as a dry run, in which no request leaves the browser. */
  dryRun?: HoldReason;
  /** Enter is pressed to send a form that has no button. */
  sendsForm?: boolean;
  /** For `upload`, the name of a sample: `sample.png` or `sample.txt`. */
  value?: string;
}

/** The last step is the task's point. Those before it prepare it, and are passed over if they fail. */
export interface Task {
  steps: TaskStep[];
  /** It seldom finds anything, or undoes other work, and so waits until the rest is done. */
  late?: boolean;
}

export interface PlanInput {
  /** The state is new. Otherwise the plan is for a delta. */
  isFirst: boolean;
  /** Every control within reach, in document order. */
  controls: Control[];
  spots: GestureTarget[];
  /** There may be more to see further down. */
  scrolls?: boolean;
  /** The page shows a record that this run has created. */
  isOwn: boolean;
  /** The app is disposable, so a form may change a stored record. */
  mayEdit?: boolean;
  /** Every plain text and number is replaced, and every choice of a record, to learn whether each is saved. That takes longer. */
  editsAll?: boolean;
  /** What its forms are most likely about: the app's settings, or a record that its address or its dialog shows. */
  subject?: "settings" | "record";
  /** The refs to plan for. */
  fresh: ReadonlySet<string>;
  /** For a state, its stable reading. For a delta, the text of the outcome, which starts with its cause. */
  text: string;
}

export interface Planner {
  /** Its counts, as JSON. They are journalled, and put back when a run is resumed. */
  readonly memory: object;
  /** Called once for each state, and again whenever an action has made controls appear. */
  plan(input: PlanInput, signal: AbortSignal): Promise<Task[]>;
}

export const pointOf = ({ steps }: Task): TaskStep => steps.at(-1) as TaskStep;

/** Whether a step picks one of several alternatives, and so may undo an earlier pick. */
export const isChoice = ({ action, control }: TaskStep): boolean =>
  action === "select" || /^(?:tab|radio|option|menuitemradio)$/.test(control?.role ?? "");
