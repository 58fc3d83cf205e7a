// An independent reading of a page, the same under every tool: a script that the page's server adds on request.
import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

export const EMPTY_PAGE = "/empty.html";
const REPORT_MS = 5000;
const reports = new EventEmitter();

/**
 * Runs in the page, and records each click and each change of the visible text and controls. Tools wait for a page's
 * timers, frames and requests, so it takes its ticks from a worker and keeps its report until the page is left.
 */
function watch(id) {
  const TICK_MS = 20;
  const CONTROLS = "a[href], button, input, select, textarea, summary, [role], [tabindex]";
  const STATES = ["aria-label", "aria-checked", "aria-expanded", "aria-pressed", "aria-selected", "disabled"];
  const NOTICES = "[role=status], [role=alert], [aria-live]";
  const report = { clicks: [], changes: [], lines: [] };
  const notices = new Set();
  /** When the page may first have come to differ from the last reading. A change is never dated later than it was. */
  let dirtySince = Date.now();
  let transitions = 0;

  const linesOf = (element) => element.innerText.split("\n").filter((line) => line.trim());
  const describe = (control) =>
    [control.localName, control.value, control.checked, ...STATES.map((name) => control.getAttribute(name))].join();
  function read() {
    // A notice goes by a clock of its own, seconds after its click, so only its coming is a change.
    for (const region of document.querySelectorAll(NOTICES)) for (const line of linesOf(region)) notices.add(line);
    const controls = [...document.querySelectorAll(CONTROLS)].filter(
      (control) => !control.closest(NOTICES) && control.checkVisibility({ visibilityProperty: true }),
    );
    return [...linesOf(document.body).filter((line) => !notices.has(line)), ...notices, ...controls.map(describe)];
  }
  function tick() {
    if (dirtySince === undefined || !document.body) return;
    const lines = read();
    const first = lines.findIndex((line, at) => line !== report.lines[at]);
    if (first >= 0 || lines.length !== report.lines.length)
      report.changes.push({ at: dirtySince, line: lines[first] ?? report.lines[lines.length] });
    report.lines = lines;
    dirtySince = transitions > 0 ? Date.now() : undefined;
  }

  const markDirty = () => {
    dirtySince ??= Date.now();
  };
  const countTransition = (step) => (event) => {
    if (!["visibility", "display"].includes(event.propertyName)) return;
    transitions = Math.max(transitions + step, 0);
    markDirty();
  };
  const everything = { subtree: true, childList: true, attributes: true, characterData: true };
  new MutationObserver(markDirty).observe(document, everything);
  for (const type of ["input", "change", "animationend"]) addEventListener(type, markDirty, true);
  addEventListener("transitionrun", countTransition(1), true);
  for (const type of ["transitionend", "transitioncancel"]) addEventListener(type, countTransition(-1), true);
  const onClick = ({ isTrusted, target }) =>
    isTrusted && report.clicks.push({ at: Date.now(), text: target.textContent.trim().slice(0, 100) });
  addEventListener("click", onClick, true);
  new Worker(URL.createObjectURL(new Blob([`setInterval(() => postMessage(0), ${TICK_MS})`]))).onmessage = tick;
  addEventListener("pagehide", () => sessionStorage.setItem(id, JSON.stringify(report)));
}

/** Runs in the next page, as a request from a page that is being left may be lost. */
function sendReport(id) {
  fetch(`/report?id=${id}`, { method: "POST", body: sessionStorage.getItem(id) });
}

/** The page with the watcher in it, or with what sends its report, if the request asks for that. */
export function withWatcher(body, { pathname, searchParams }) {
  const id = searchParams.get("watch");
  if (!/^[\w-]+$/.test(id ?? "")) return body;
  const script = pathname === EMPTY_PAGE ? sendReport : watch;
  return String(body).replace("</head>", () => `<script>(${script})("${id}")</script></head>`);
}

export async function receiveReport(request, { searchParams }) {
  reports.emit(`report ${searchParams.get("id")}`, await json(request));
}

/** Opens a served page, runs `use`, leaves, and gives what the watcher saw: `clicks`, `changes` and the last `lines`. */
export async function watching(open, url, use) {
  const id = randomUUID();
  await open(`${url}?watch=${id}`);
  await use();
  const reported = once(reports, `report ${id}`);
  // An empty page also leaves the processors to the next tool.
  await open(new URL(`${EMPTY_PAGE}?watch=${id}`, url).href);
  const [report] = await Promise.race([reported, sleep(REPORT_MS, [], { ref: false })]);
  if (!report) throw new Error(`The watcher of ${url} sent no report.`);
  return report;
}
