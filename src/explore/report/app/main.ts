// The entry of the report's bundle.
import { result, stateName, states } from "./data.js";
import { type Child, h } from "./dom.js";
import { endpointsView, endpointView } from "./endpoints.js";
import { heldView, unexploredView } from "./gaps.js";
import { graphView } from "./graph.js";
import { overviewView } from "./overview.js";
import { changesView, failuresView } from "./requests.js";
import { rolesView } from "./roles.js";
import { currentRoute, hrefOf } from "./route.js";
import { statesView, stateView } from "./states.js";

interface ReportView {
  name: string;
  title: string;
  size?: number;
  draw(): Child;
  drawOne?(id: string): Child;
}

const VIEWS: [ReportView, ...ReportView[]] = [
  { name: "overview", title: "Overview", draw: overviewView },
  { name: "failures", title: "Failures", size: result.failures.length, draw: failuresView },
  { name: "endpoints", title: "Endpoints", size: result.endpoints.length, draw: endpointsView, drawOne: endpointView },
  { name: "states", title: "States", size: result.states.length, draw: statesView, drawOne: stateView },
  { name: "graph", title: "Graph", draw: graphView },
  { name: "roles", title: "Roles", draw: rolesView },
  { name: "changes", title: "Changes", size: result.changes.length, draw: changesView },
  { name: "held-back", title: "Held back", size: result.heldBack.length, draw: heldView },
  {
    name: "unexplored",
    title: "Not explored",
    size: result.stats.tasksLeft + result.stats.tasksSampledOut,
    draw: unexploredView,
  },
];

const links = VIEWS.map(({ name, title, size }) =>
  h("a", { href: hrefOf(name) }, title, size !== undefined && [" ", h("small", size)]),
);
const main = h("main");
const { title: site } = document;
document.body.prepend(
  h("header", h("h1", `Map of ${result.startUrl}`), h("nav", { "aria-label": "Report" }, links)),
  main,
);

/** Where each address was scrolled to when it was left. */
const scrolls = new Map<string, number>();

function show(): HTMLElement {
  const { view: name, id } = currentRoute();
  const view = VIEWS.find((one) => one.name === name) ?? VIEWS[0];
  const state = name === "states" ? states.get(id ?? "") : undefined;
  const isOne = id !== undefined && view.drawOne !== undefined;
  const title = state ? stateName(state) : isOne ? id : view.title;
  const heading = h("h2", { tabindex: -1 }, title);
  main.replaceChildren(h("section", heading, isOne ? view.drawOne?.(id) : view.draw()));
  document.title = `${title} · ${site}`;
  for (const [at, link] of links.entries()) link.ariaCurrent = VIEWS[at] === view ? "page" : null;
  return heading;
}

history.scrollRestoration = "manual";
addEventListener("hashchange", ({ oldURL, newURL }) => {
  scrolls.set(oldURL, scrollY);
  // The link that was followed is gone, so the keyboard goes on from the heading.
  show().focus({ preventScroll: true });
  scrollTo(0, scrolls.get(newURL) ?? 0);
});
show();
