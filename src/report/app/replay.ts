// The views of a replay. It opens on the flows that differ.
import type { StepFailure } from "../../flow/replay/replay-types.js";
import type { ReplayedFlow } from "../replay.js";
import { type Child, count, each, h, lines, soft } from "./dom.js";
import { list, table } from "./list.js";
import { pictureOf, zoomable } from "./picture.js";
import { hrefOf } from "./route.js";
import { type ReportPage, type ReportSite, reportData } from "./shell.js";

const flows = reportData<ReplayedFlow[]>();
const failed = flows.filter(({ passed }) => !passed);

const verdictOf = ({ passed }: ReplayedFlow): string => (passed ? "passed" : "differs");
const flowLink = ({ id, path }: ReplayedFlow): Child => h("a", { href: hrefOf("flows", id) }, path);

const differenceTable = table<StepFailure["differences"][number]>({
  Expected: ({ expected }) => h("code", expected),
  Happened: ({ actual }) => h("code", { class: "bad" }, actual),
});

function failureOf({ step, text, differences, expected, actual }: StepFailure): Child {
  const effects = Object.entries({ "Expected effect": expected, "Actual effect": actual }).map(([title, effect]) => [
    h("b", title),
    effect.length > 0 ? lines(effect) : soft("Nothing."),
  ]);
  return [
    h("p", h("b", { class: "bad" }, `Step ${step} differs: `), text),
    differenceTable(differences),
    h(
      "details",
      { class: "more" },
      h("summary", "The whole effect"),
      each(h("div", { class: "columns" }), "div", effects),
    ),
  ];
}

function detailsOf({ id, failures, accepted, steps, taken }: ReplayedFlow): Child {
  const stepOf = (text: string, index: number): Child => {
    if (failures.some(({ step }) => step === index + 1)) return h("span", { class: "bad" }, `${text} (differs)`);
    return index < taken ? text : h("span", { class: "soft" }, `${text} (not taken)`);
  };
  const [first] = failures;
  return [
    accepted.length > 0 && lines(accepted),
    first &&
      each(h("div", { class: "columns" }), "div", [
        failures.map(failureOf),
        zoomable(() => pictureOf(id, `The page after step ${first.step}`)),
      ]),
    h(
      "details",
      { class: "more", open: !first && "" },
      h("summary", count(steps.length, "step")),
      each(h("ol"), "li", steps.map(stepOf)),
    ),
  ];
}

function flowPage(id: string): ReportPage {
  const flow = flows.find((one) => one.id === id);
  if (!flow) return { title: id, body: soft("This replay has no such flow.") };
  return { title: flow.path, body: [soft(`${verdictOf(flow)}, ${flow.seconds} s`), detailsOf(flow)] };
}

const failuresView = (): Child =>
  failed.map((flow) => h("article", { class: "card" }, h("h3", flowLink(flow)), detailsOf(flow)));

const flowsView = (): Child =>
  list<ReplayedFlow>({
    noun: "flows",
    items: [...failed, ...flows.filter(({ passed }) => passed)],
    textOf: ({ path, steps }) => [path, ...steps].join(" "),
    filters: [{ name: "verdict", valuesOf: (flow) => [verdictOf(flow)] }],
    draw: table<ReplayedFlow>({
      Flow: flowLink,
      Verdict: (flow) => h("span", { class: flow.passed ? "good" : "bad" }, verdictOf(flow)),
      Steps: ({ steps }) => steps.length,
      Seconds: ({ seconds }) => seconds,
    }),
  });

const all = { name: "flows", title: "All flows", size: flows.length, draw: flowsView, drawOne: flowPage };

export const site: ReportSite = {
  title: `Replay of ${count(flows.length, "flow")}`,
  subtitle: `${flows.length - failed.length} passed, ${failed.length} failed.`,
  views:
    failed.length > 0 ? [{ name: "failed", title: "Failed", size: failed.length, draw: failuresView }, all] : [all],
};
