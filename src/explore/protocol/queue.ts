// The contract between the coordinator, which knows the map, and the lanes, which have the browsers. All of it is JSON.

import type { ContextOptions } from "../../browser/launch/context-options.js";
import type { StorageState } from "../../browser/launch/storage-state.js";
import type { Flow } from "../../flow/format/format.js";
import type { Control, ErrorCode, GestureTarget, OutlineLine } from "../../index.js";
import type { StoredStep } from "../../model/step.js";
import type { MinedAddress } from "../mining/address.js";
import type { ActionObservation, OutlinedPicture, RetryRequest } from "./observed.js";
import type { Role, Settings } from "./options.js";
import type { ActionRecord, Endpoint, EndpointField, ExploreResult, Held, HoldReason } from "./result.js";
import type { PageView, Position, QueuedTask, TabState } from "./task.js";

/** Has jobs done, in this process or in others. */
export interface Queue {
  /** How many jobs can be under way at once. It may change at any time. */
  readonly capacity: number;
  /** Ends soon after the signal is aborted, as a rule by rejecting. Gives nothing if the job has again and again ended those who took it. */
  run(job: Job, signal: AbortSignal): Promise<JobReport | undefined>;
  close(): Promise<void>;
}

/** A role, with what its files hold. */
export interface RoleConfig extends Role {
  saved?: StorageState;
  /** The flow that signs in, with the values of its secrets and its parameters. */
  recorded?: { flow: Flow; secrets: Record<string, string>; set: Record<string, string> };
}

/** What every lane must know of a run. */
export interface RunConfig
  extends Pick<
    Settings,
    "loginUrl" | "values" | "secretFields" | "include" | "exclude" | "allowWrites" | "timeout" | "replayHar"
  > {
  startUrl: string;
  roles: RoleConfig[];
  /** The passwords and the like that the user gave. */
  secrets: string[];
  origins: string[];
  /** Which writes are sent. Each mode sends those of the modes before it. */
  mode: "read-only" | "default" | "disposable" | "destructive";
  context: ContextOptions;
  /** Nobody will look at this run's states, so they get no screenshots. */
  skipsPictures?: boolean;
  /** It takes the tasks of another run, and then tries only new controls. So it has no use for mined addresses. */
  skipsMining?: boolean;
  /** Another version takes the same tasks. The reports then have `sources`, and no form is sent with what other tasks did. */
  isCompared?: boolean;
}

/** Where signing in leads, and which signs of being signed out show there even to one who is signed in. */
export interface Home {
  url: string;
  normal: string[];
  /** The app took the password, and shows too little to tell whether it has let the user in. */
  isUnsure?: boolean;
}

export interface TaskWork {
  kind: "task";
  home: Home;
  queued: QueuedTask;
  cause: RequestCause;
  /** A link has changed the address without a load, so loading an address may not be the same as clicking. */
  routesItself: boolean;
  /** Loading the address of the task's state is known not to lead there. */
  indirect: boolean;
  /** The samples that the app has been sent, each with the ids that its request named. */
  sent: [string, string[]][];
  retry?: RetryRequest;
}

/** A flow that the role's sign-in goes before. It names its `baseUrl`, and has no secrets. */
export interface ReplayRequest {
  flow: Flow;
  /** How long a target or an effect may take to come, in ms. */
  timeout?: number;
}

export type Work = { role: string } & (
  | { kind: "enter" }
  | TaskWork
  | ({ kind: "replay"; home: Home; cause: RequestCause; retry: Pick<RetryRequest, "isNewVisitor"> } & ReplayRequest)
  | { kind: "cross-check"; home: Home; url: string; cause: RequestCause }
);

export type Job = Work & {
  /** The least time between two requests of the whole run, in ms. */
  gap: number;
  /** It has been begun before: the app turned it away, or its report was lost. */
  again: boolean;
};

export type RequestCause = Endpoint["causedBy"];

export interface Body {
  mimeType: string;
  /** The names of its outermost fields. */
  names: string[];
  fields: EndpointField[];
  operations?: string[];
  /** Masked. Empty for a kind of body in which secrets cannot be told by name. */
  text: string;
}

export interface Exchange {
  /** One that was reported before its answer is reported again with it. */
  id: string;
  role: string;
  cause: RequestCause;
  method: string;
  url: string;
  startedAt: number;
  headers: Record<string, string>;
  body?: Body;
  response?: { status: number; statusText: string; headers: Record<string, string>; ms: number };
  /** It was held back, and never sent. */
  aborted?: boolean;
  /** It was held back for what it may do to the app, and not for where it goes. It is still an endpoint. */
  isWithheld?: boolean;
  /** The browser's name for why it got no reply. */
  failure?: string;
  /** What `Safety` took it for when it left. */
  isWrite: boolean;
  /** The app or its gateway answered 429 or 502 to 504, or the connection was refused or cut. */
  turnedAway?: boolean;
  /** A script or a style sheet, which is reported only when it is refused. */
  isAsset?: boolean;
}

/** A moment at which a page may have offered something new. */
export interface Sighting extends Omit<Position, "state"> {
  /** The tab has come to another page or dialog. Otherwise controls have come or gone where it was. */
  isArrival: boolean;
  /** It came there by the task's own link. */
  byLink?: boolean;
  view: PageView;
  spots: GestureTarget[];
  /** The refs to plan for, and those that a step has added. */
  fresh: Control["ref"][];
  added: Control["ref"][];
  /** The whole reading, and the text of the outcome. */
  reading: string;
  delta: string;
  lines: OutlineLine[];
  /** Tells apart tasks on one control that may do different things, for what came before them. */
  scope: string;
  /** The words that appeared with the fresh controls. */
  question: string;
  /** There may be more to see further down. */
  scrolls?: boolean;
  /** It was seen in a dry run, which had this reason. */
  dryRun?: HoldReason;
  /** A JPEG, in base64. */
  picture?: string;
}

export type Costs = Pick<ExploreResult["stats"], "skips" | "scans" | "fullScans" | "tokensRead" | "tokensSaved">;

/** The app's own code, as a job has met it. It is not masked, and stays out of the journal. */
export interface Sources {
  /** Those that the role has not loaded before. */
  scripts: string[];
  /** The status, and the markup or the script, that a sweep has fetched. */
  page?: string;
}

/** All that a lane met during one job. */
export interface JobReport {
  ending: "done" | "ends-login" | "ends-browser" | "login-lost";
  /** Why a role could not enter. */
  failure?: { code: ErrorCode; message: string };
  action: Pick<ActionRecord, "verdict" | "appeared" | "vanished" | "effect" | "error">;
  observation?: ActionObservation;
  picture?: OutlinedPicture;
  sources: Sources;
  sightings: Sighting[];
  /** The addresses of pop-ups, which are closed at once and visited later like links. */
  popups: string[];
  mined: MinedAddress[];
  exchanges: Exchange[];
  /** For `replay.har`. They are not masked, and stay out of the journal. */
  recordings: object[];
  held: Held[];
  notes: string[];
  /** Values that have turned out to be secret. */
  secrets: string[];
  costs: Costs;
  renewals: number;
  /** A page took too long to come. */
  isUnanswered?: boolean;
  home?: Home;
  signIn?: StoredStep[];
  /** Where the job has left the tab. */
  tabState?: TabState;
  routesItself?: boolean;
  indirect?: boolean;
  /** For a real click on a link: whether it did nothing but load the link's address. */
  isPlainLink?: boolean;
  /** The app has refused a form that could be sent with fewer fields. */
  isGivenBack?: boolean;
  /** For a replay that came to its verdict. */
  passed?: boolean;
  /** A step has opened the browser's file chooser. */
  opensChooser?: boolean;
}

export const isBusy = (status = 0): boolean => status === 429 || (status >= 502 && status <= 504);

/** Whether a request is a write that the app may have carried out. */
export function mayHaveChanged({ isWrite, aborted, response, failure }: Exchange): boolean {
  const status = response?.status ?? 0;
  const isRefused = (status >= 400 && status < 500) || status === 503 || failure?.includes("REFUSED");
  return isWrite && !aborted && !isRefused;
}

/** Whether doing a job again would send a write a second time: one of its own action, or one that got no answer. */
export const hasWritten = (exchanges: Exchange[]): boolean =>
  exchanges.some((one) => mayHaveChanged(one) && (one.cause.action !== undefined || one.turnedAway));

export const blankReport = (): JobReport => ({
  ending: "done",
  action: { appeared: [], vanished: [] },
  sources: { scripts: [] },
  sightings: [],
  popups: [],
  mined: [],
  exchanges: [],
  recordings: [],
  held: [],
  notes: [],
  secrets: [],
  costs: { skips: 0, scans: 0, fullScans: 0, tokensRead: 0, tokensSaved: 0 },
  renewals: 0,
});
