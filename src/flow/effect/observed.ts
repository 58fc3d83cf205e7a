import type { Outcome, PageItem } from "../../index.js";
import type { ExpectedRequest } from "../format/format.js";
import type { Observed } from "./effect.js";

export interface StepRecord {
  /** The step's own outcome, and any later ones. The page closed, if there is none. */
  outcomes: Outcome[];
  before: PageItem[];
  after: PageItem[];
  fromUrl: string;
  requests: ExpectedRequest[];
  address(url: string): string;
}

export function observedOf({ outcomes, before, after, fromUrl, requests, address }: StepRecord): Observed {
  return {
    ...{ before, after, requests },
    fromUrl: address(fromUrl),
    url: address(outcomes.at(-1)?.url ?? fromUrl),
    loaded: outcomes.some(({ loaded }) => loaded),
    messages: outcomes.flatMap(({ messages, validation }) => [
      ...messages,
      ...validation.map(({ message }) => message),
    ]),
    errors: outcomes.flatMap(({ errors }) => errors),
    dialogs: outcomes.flatMap(({ dialogs }) => dialogs.map(({ message }) => message)),
    tabs: outcomes.flatMap(({ tabs }) => tabs.map(({ url }) => address(url))),
    downloads: outcomes.flatMap(({ downloads }) => downloads.map(({ filename }) => filename)),
    closesTab: outcomes.length === 0,
  };
}
