// Where a redirect led. Each hop is an exchange of its own, and only the `location` header ties it to the one before.
import { groupBy } from "../../snapshot/group-by.js";
import type { Exchange } from "../protocol/queue.js";
import { isRedirect } from "./access.js";

/** As many as a browser follows. https://fetch.spec.whatwg.org/#http-redirect-fetch */
const MOST_HOPS = 20;

/** Returns a function that gives the status at the end of an exchange's redirects, if it had any and they were followed. */
export function redirectEndsIn(exchanges: Exchange[]): (exchange: Exchange) => number | undefined {
  const byAddress = groupBy(exchanges, ({ role, url }) => `${role} ${url}`);
  const nextOf = (exchange: Exchange): Exchange | undefined => {
    const { role, url, response, startedAt } = exchange;
    const location = response?.headers.location;
    if (location === undefined || !URL.canParse(location, url)) return undefined;
    const hops = byAddress.get(`${role} ${new URL(location, url).href.replace(/#.*/s, "")}`) ?? [];
    const others = hops.filter((hop) => hop !== exchange && hop.response);
    // Only the first few requests to one address are kept, and the last of those then stands for the later ones.
    return others.find((hop) => hop.startedAt >= startedAt) ?? others.at(-1);
  };
  return (exchange) => {
    let hop: Exchange | undefined = exchange;
    for (let count = 0; count < MOST_HOPS && hop && isRedirect(hop.response?.status); count++) hop = nextOf(hop);
    return hop === exchange ? undefined : hop?.response?.status;
  };
}
