// The views of a comparison. It opens on the worst change.
import type { Change, ComparisonResult } from "../../../compare/format.js";
import { type Child, count, facts, h, lines, soft } from "../dom.js";
import { list, table } from "../list.js";
import { hrefOf } from "../route.js";
import type { ReportSite, ReportView } from "../shell.js";
import { changePage } from "./change.js";
import { comparison, kindBadge, notReachedCount, roleColumn } from "./data.js";

type UnreachedPage = ComparisonResult["notReached"][number];

const { changes, compared, interrupted, notReached, unsteady, notes, seconds } = comparison;
const [worst] = changes;

const notReachedLink = (): Child =>
  h("a", { href: hrefOf("not-reached") }, `${count(notReachedCount, "action")} not reached`);

const allChangesView = (): Child =>
  list<Change>({
    noun: "changes",
    items: changes,
    textOf: ({ kind, summary, before, after, places }) =>
      [kind, summary, ...before, ...after, ...places.map(({ url, action = "" }) => `${url} ${action}`)].join(" "),
    filters: [{ name: "kind", valuesOf: ({ kind }) => [kind] }],
    draw: table<Change>({
      Kind: ({ kind }) => kindBadge(kind),
      Change: ({ id, summary }) => h("a", { href: hrefOf("changes", id) }, summary),
      Where: ({ places }) => [
        h("code", places[0]?.url),
        places.length > 1 && h("small", `and ${count(places.length - 1, "more place")}`),
      ],
    }),
  });

const notReachedView = (): Child => [
  soft("These actions were not taken on both versions, so nothing is known of them."),
  list<UnreachedPage>({
    noun: "what was not reached",
    items: notReached,
    textOf: ({ url, tasks }) => [url, ...tasks].join(" "),
    filters: [roleColumn && { name: "role", valuesOf: ({ role }) => [role] }],
    draw: table<UnreachedPage>({
      Page: ({ url }) => h("code", url),
      Actions: ({ tasks, count: size }) => lines([...tasks, size > tasks.length && `and ${size - tasks.length} more`]),
      Role: roleColumn,
    }),
  }),
];

const detailsView = (): Child => [
  facts({
    "Old version": comparison.old,
    "New version": comparison.new,
    Started: new Date(comparison.startedAt).toLocaleString("en"),
    Took: `${seconds} s`,
    Compared: count(compared, "action"),
    "Not reached": count(notReachedCount, "action"),
    Unsteady: unsteady > 0 && `${count(unsteady, "action")} differed once, and not on a second try`,
  }),
  notes.map((note) => h("p", { class: "warn" }, note)),
];

/** A comparison that was stopped, or that took no action, has not shown that the versions are the same. */
const isSame = comparison.same && !interrupted && compared > 0;

const sameView = (): Child => [
  h(
    "div",
    { class: "card verdict" },
    h("b", { class: isSame ? "good" : "warn", "aria-hidden": "true" }, isSame ? "✓" : "!"),
    h(
      "p",
      isSame
        ? `Both versions did the same in ${count(compared, "action")}.`
        : "The comparison ended before it could tell whether the versions differ.",
    ),
    notReachedCount > 0 && h("p", "Nothing is known of the ", notReachedLink(), "."),
  ),
  detailsView(),
];

const notReachedTab = { name: "not-reached", title: "Not reached", size: notReachedCount, draw: notReachedView };

const views: [ReportView, ...ReportView[]] = worst
  ? [
      {
        name: "changes",
        title: "Changes",
        size: changes.length,
        draw: () => changePage(worst.id),
        drawOne: changePage,
      },
      { name: "list", title: "Search", draw: () => ({ title: "All changes", body: allChangesView() }) },
      notReachedTab,
      { name: "details", title: "Details", size: notes.length || undefined, draw: detailsView },
    ]
  : [{ name: "result", title: isSame ? "Nothing differs" : "No result", draw: sameView }, notReachedTab];

export const site: ReportSite = {
  title: `${comparison.old} → ${comparison.new}`,
  subtitle: [
    `${worst ? count(changes.length, "change") : "No change"} in ${count(compared, "action")}, compared in ${seconds} s`,
    notReachedCount > 0 && [" · ", notReachedLink()],
    interrupted && [" · ", h("b", { class: "warn" }, "Interrupted before every difference had been tried again")],
  ],
  views,
};
