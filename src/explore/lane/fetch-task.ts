import { gunzipSync } from "node:zlib";
import { formatOf } from "../mining/response.js";
import { NOTHING_SEEN } from "../protocol/observed.js";
import type { QueuedTask } from "../protocol/task.js";
import type { CurrentJob } from "./current-job.js";
import { PASSWORD_FIELD } from "./login/fields.js";
import type { Fetched } from "./network/fetcher.js";
import { LONGEST_BODY, type ResponseMiner } from "./network/response-miner.js";
import type { TrafficRecorder } from "./network/traffic-recorder.js";
import type { TabDriver } from "./tab/tab-driver.js";

/** The address was a guess, and there is nothing to get at it. */
const NOT_THERE = [404, 405, 410, 501];
const ELEMENT = /<(?:a|form|button|input|select|script|i?frame)\b/i;

/** Fetches a mined address and mines its reply. One that turns out to be a page is reported as such, to be opened. */
export async function runFetch(
  job: CurrentJob,
  driver: TabDriver,
  traffic: TrafficRecorder,
  miner: ResponseMiner,
  { destination = "", mined }: QueuedTask,
): Promise<void> {
  const reply = await driver.fetch(destination);
  if (mined?.sweeps && miner.config.isCompared) {
    const isCode = reply && /^(?:html|script)$/.test(formatOf(reply.url, reply.headers["content-type"]) ?? "");
    job.report.sources.page = `${reply?.status}\n${isCode ? reply.text : ""}`;
    job.report.observation = NOTHING_SEEN;
  }
  // A swept link is still to be clicked, which may ask in another way. Only what that meets is a failure.
  if (mined?.sweeps && (!reply || reply.status >= 400)) return traffic.forget(job.cause);
  if (!reply) return;
  // An earlier link may have signed out, in words that no table has. The lane then looks, and signs in again.
  if (mined?.sweeps && reply.url !== destination && PASSWORD_FIELD.test(reply.text)) {
    traffic.unauthorized++;
    return traffic.forget(job.cause);
  }
  if (mined?.onlyCompares) return traffic.forget(job.cause);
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

/** The text and the type of what a gzip file, such as a sitemap, holds. The browser may have unpacked it already. */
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

/** A server calls all such files `application/gzip`, so the text itself must tell. */
const TYPES: [type: string, start: RegExp][] = [
  ["application/xml", /^\s*</],
  ["application/json", /^\s*[{[]/],
  ["text/plain", /^\s*https?:/],
];

const typeOfUnpacked = (text: string): string | undefined => TYPES.find(([, start]) => start.test(text))?.[0];

/** Stops at `longest` bytes, as a small file can unpack to gigabytes. */
function unpack(packed: Uint8Array, longest: number): { text: string } | "too-long" | "broken" {
  try {
    return { text: gunzipSync(packed, { maxOutputLength: longest }).toString() };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ERR_BUFFER_TOO_LARGE") return "too-long";
    if (code?.startsWith("Z_")) return "broken";
    throw error;
  }
}
