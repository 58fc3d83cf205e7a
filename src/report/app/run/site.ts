// The views of an exploration.
import type { ReportSite } from "../shell.js";
import { result, troubles } from "./data.js";
import { endpointPage, endpointsView } from "./endpoints.js";
import { findingPage, findingsView } from "./findings.js";
import { heldView, unexploredView } from "./gaps.js";
import { graphView } from "./graph.js";
import { overviewView } from "./overview.js";
import { changesView, failuresView } from "./requests.js";
import { rolesView } from "./roles.js";
import { statePage, statesView } from "./states.js";

const { findings, endpoints, states, changes, heldBack, stats } = result;

export const site: ReportSite = {
  title: `Map of ${result.startUrl}`,
  views: [
    { name: "overview", title: "Overview", draw: overviewView },
    { name: "findings", title: "Findings", size: findings.length, draw: findingsView, drawOne: findingPage },
    { name: "endpoints", title: "Endpoints", size: endpoints.length, draw: endpointsView, drawOne: endpointPage },
    { name: "states", title: "States", size: states.length, draw: statesView, drawOne: statePage },
    { name: "graph", title: "Graph", draw: graphView },
    { name: "roles", title: "Roles", draw: rolesView },
    { name: "changes", title: "Changes", size: changes.length, draw: changesView },
    { name: "failures", title: "Not done", size: troubles.length, draw: failuresView },
    { name: "held-back", title: "Held back", size: heldBack.length, draw: heldView },
    { name: "unexplored", title: "Not explored", size: stats.tasksLeft + stats.tasksSampledOut, draw: unexploredView },
  ],
};
