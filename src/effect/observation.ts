import type { Download, SentRequest } from "../model/effect.js";
import type { PageItem } from "../model/item.js";
import type { Outcome } from "../model/outcome.js";

/** A request of a step, with what a stored effect need not keep. */
export interface SeenRequest extends SentRequest {
  /** It went to another site than the app's. */
  isForeign?: boolean;
  /** It was sent meanwhile, and the step did not cause it. */
  isBackground?: boolean;
  /** The page gave it up, as by going elsewhere, so it will get no reply. */
  isCutOff?: boolean;
}

/** What is known of a step, to make its effect from. */
export interface StepRecord {
  /** The step's own outcome, and any later ones. There is none if the page closed. */
  outcomes: Outcome[];
  before: PageItem[];
  after: PageItem[];
  /** The page before the modal that the step was taken in, if that modal hid it. */
  beneath?: PageItem[];
  fromUrl: string;
  /** The control whose value the step has set and checked itself. */
  ownRef?: string;
  /** With their bodies. By default they are the outcomes', which have none. */
  requests?: SeenRequest[];
  /** With their sizes. By default they are the outcomes', which have none. */
  downloads?: Download[];
  /** The browser's, if it is known. */
  timezone?: string;
  /** Gives an address as an effect stores it: masked, and as a path if it is the app's. */
  address(url: string): string;
}

/** All that was seen of one step. */
export interface Observation extends Omit<StepRecord, "outcomes"> {
  url: string;
  loaded: boolean;
  requests: SeenRequest[];
  downloads: Download[];
  /** Texts that came and went, in their order. */
  messages: string[];
  errors: string[];
  dialogs: string[];
  tabs: string[];
  closesTab: boolean;
  /** In ms since 1970. */
  time: number;
}

export function observationOf({ outcomes, ...record }: StepRecord, time = Date.now()): Observation {
  const { fromUrl, address } = record;
  const all = <T>(pick: (outcome: Outcome) => T[]): T[] => outcomes.flatMap(pick);
  return {
    ...record,
    fromUrl: address(fromUrl),
    url: address(outcomes.at(-1)?.url ?? fromUrl),
    loaded: outcomes.some(({ loaded }) => loaded),
    requests:
      record.requests ??
      all(({ requests }) => requests).map(({ method, url, status, failure }) => ({
        method,
        url: address(url),
        status: status ?? (failure === undefined ? undefined : 0),
      })),
    downloads: record.downloads ?? all(({ downloads }) => downloads).map(({ filename }) => ({ name: filename })),
    messages: all(({ messages, validation }) => [...messages, ...validation.map(({ message }) => message)]),
    errors: [...new Set(all(({ errors }) => errors))],
    dialogs: all(({ dialogs }) => dialogs).map(({ message }) => message),
    tabs: all(({ tabs }) => tabs).map(({ url }) => address(url)),
    closesTab: outcomes.length === 0,
    time,
  };
}

/** An address without its query and its fragment. */
export const pathOf = (url: string): string => url.replace(/[?#].*/s, "");

/** A modal that makes the page inert leaves nothing else to read. */
export const isAllDialog = (page: PageItem[]): boolean =>
  page.length > 0 && page.every(({ groups }) => groups.some((role) => role.endsWith("dialog")));

/** Keeps the page beneath such a modal, because what the modal's last step did shows only against that page. */
export class ModalMemory {
  private page: PageItem[] | undefined;

  /** Call it for each step, with the page before the step. */
  beneath(before: PageItem[]): PageItem[] | undefined {
    if (isAllDialog(before)) return this.page;
    this.page = before;
    return undefined;
  }
}
