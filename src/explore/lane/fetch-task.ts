import { typeOfUnpacked, unpack } from "../mining/gzip.js";
import { formatOf } from "../mining/response.js";
import type { QueuedTask } from "../protocol/task.js";
import type { CurrentJob } from "./current-job.js";
import type { Fetched } from "./network/fetcher.js";
import { LONGEST_BODY, type ResponseMiner } from "./network/response-miner.js";
import type { TrafficRecorder } from "./network/traffic-recorder.js";
import type { TabDriver } from "./tab/tab-driver.js";

/** The address was a guess, and there is nothing to get at it. */
const NOT_THERE = [404, 405, 410, 501];
const ELEMENT = /<(?:a|form|button|input|select|script|i?frame)\b/i;

export interface FetchParts {
  job: CurrentJob;
  driver: TabDriver;
  traffic: TrafficRecorder;
  miner: ResponseMiner;
}

/** Fetches a mined address and mines its reply. One that turns out to be a page is reported as such, to be opened. */
export async function runFetch(
  { job, driver, traffic, miner }: FetchParts,
  { destination = "", mined }: QueuedTask,
): Promise<void> {
  const { unauthorized } = traffic;
  const reply = await driver.fetch(destination);
  await traffic.caughtUp(job.cause, job.signal);
  // An API that wants a token of its own says nothing of the role's login.
  traffic.unauthorized = unauthorized;
  if (!reply) return;
  const fetched = unpacked(reply, job.report.notes);
  const isHtml = fetched.headers["content-type"]?.includes("html") === true;
  // Many a server answers any path with its home page or its sign-in form.
  const isListing =
    fetched.status < 300 && !isHtml && formatOf(fetched.url, fetched.headers["content-type"]) !== undefined;
  if (NOT_THERE.includes(fetched.status) || (mined?.source === "well-known" && !isListing))
    return traffic.forget(job.cause);
  if (fetched.status >= 400) return;
  miner.add(fetched);
  if (isHtml && ELEMENT.test(fetched.text))
    job.report.mined.push({ url: fetched.url, source: mined?.source ?? "markup", isPage: true });
}

/** A reply with the text and the type of what its gzip file holds. The browser may have unpacked the file already. */
function unpacked(reply: Fetched, notes: string[]): Fetched {
  const { url, headers, packed } = reply;
  const body = packed === undefined ? reply : unpack(packed, LONGEST_BODY);
  if (body === "too-long") notes.push(`${url} unpacks to over ${LONGEST_BODY / 1e6} MB, and was not mined.`);
  if (body === "broken") notes.push(`${url} is a broken gzip file, and was not mined.`);
  if (typeof body === "string") return reply;
  const isTyped = packed === undefined && formatOf(url, headers["content-type"]) !== undefined;
  const type = isTyped ? undefined : typeOfUnpacked(body.text);
  return type ? { ...reply, text: body.text, headers: { ...headers, "content-type": type } } : reply;
}
