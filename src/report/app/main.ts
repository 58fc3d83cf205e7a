// The entry of the report's bundle. Each kind's views read the data as they load, so only one kind is loaded.
import type { ReportKind } from "../document.js";
import { showSite } from "./shell.js";

const SITES = {
  run: () => import("./run/site.js"),
  replay: () => import("./replay.js"),
  comparison: () => import("./comparison/site.js"),
};

void SITES[document.body.dataset.kind as ReportKind]().then(({ site }) => showSite(site));
