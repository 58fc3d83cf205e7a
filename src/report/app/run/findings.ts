// What is wrong in the app.
import type { AppFinding, FindingPlace } from "../../../explore/protocol/result.js";
import { FINDING_MEANINGS, findingFileOf, placeText } from "../../../explore/report/wording.js";
import { stepText } from "../../../snapshot/targets/text.js";
import { type Child, command, count, each, h, lines, soft } from "../dom.js";
import { list, table } from "../list.js";
import { hrefOf } from "../route.js";
import type { ReportPage } from "../shell.js";
import { appLink, causeOf, hasRoles, local, result, roleColumn } from "./data.js";

const badgeOf = ({ kind }: AppFinding): Child => h("span", { class: "badge bad" }, kind);

export const findingLink = ({ id, summary }: AppFinding): Child =>
  h("a", { href: hrefOf("findings", id) }, local(summary));

export const findingTable = table<AppFinding>({
  Kind: badgeOf,
  Finding: findingLink,
  Where: ({ places: [first, ...rest] }) => [
    first && causeOf(first),
    rest.length > 0 && h("small", `and ${count(rest.length, "more place")}`),
  ],
});

export const findingsView = (): Child =>
  list<AppFinding>({
    noun: "findings",
    items: result.findings,
    textOf: ({ kind, summary, evidence, places }) =>
      local([kind, summary, ...evidence, ...places.map(placeText)].join(" ")),
    filters: [
      { name: "kind", valuesOf: ({ kind }) => [kind] },
      hasRoles && { name: "role", valuesOf: ({ places }) => places.map(({ role }) => role) },
    ],
    draw: findingTable,
  });

const placeTable = table<FindingPlace>({ Action: causeOf, Page: ({ url }) => appLink(url), Role: roleColumn });

export function findingPage(id: string): ReportPage {
  const finding = result.findings.find((one) => one.id === id);
  if (!finding) return { title: id, body: soft("This run has no such finding.") };
  const { kind, summary, evidence, places, flow } = finding;
  const needs = flow.secrets.length > 0;
  const body = [
    h("p", badgeOf(finding), " ", FINDING_MEANINGS[kind]),
    h("div", { class: "card" }, lines(evidence.map(local))),
    h("h3", "Steps that show it"),
    each(h("ol"), "li", flow.steps.map(stepText)),
    command(`pagedelta replay ${findingFileOf(id)}${needs ? " --secrets secrets.env" : ""}`),
    soft(
      "Run it in this report's folder. It fails until the fault is mended.",
      needs && ` The secrets file must have ${flow.secrets.join(", ")}.`,
    ),
    h("h3", count(places.length, "place")),
    placeTable(places),
  ];
  return { title: local(summary), body };
}
