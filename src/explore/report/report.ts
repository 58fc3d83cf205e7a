import { createHash } from "node:crypto";
import { count } from "../../internal.js";
import { Html, html } from "../../report/html.js";
import { stateName } from "../graph/roles.js";
import type { Access, ExploreResult, HoldReason, StateRecord, StopReason } from "../protocol/result.js";
import { pictureOf } from "./picture.js";
import { STYLE } from "./style.js";

export const ENDINGS: Record<StopReason, string> = {
  complete: "nothing was left to try",
  "max-time": "its time was up",
  "max-states": "it reached the limit on states",
  "max-actions": "it reached the limit on actions",
  "max-depth": "all that was left lay beyond the limit on depth",
  "login-lost": "the login was lost and could not be renewed",
  interrupted: "it was interrupted",
};

const HOLDS: Record<HoldReason, string> = {
  "sign-out": "may end the login",
  destructive: "destructive",
  write: "a write, in a read-only run",
  "other-origin": "another origin",
  "other-role": "may change another role's account",
  language: "changes the language",
  "out-of-scope": "outside the paths to explore",
  overwrite: "would overwrite stored text",
};

interface Row {
  hidden: boolean;
  textContent: string;
}

/** Runs in the report. A row stays if it has every word. */
function search(input: { value: string; oninput: unknown }, rows: Row[], tally: { value: string }): void {
  input.oninput = (): void => {
    const words = input.value.toLowerCase().split(" ");
    for (const row of rows) row.hidden = !words.every((word) => row.textContent.toLowerCase().includes(word));
    tally.value = `${rows.filter(({ hidden }) => !hidden).length} of ${rows.length}`;
  };
}

const SCRIPT = `(${search})(query, [...document.querySelectorAll("#endpoints tbody tr")], tally)`;
const POLICY = `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${createHash("sha256").update(SCRIPT).digest("base64")}'`;

const table = (heads: string[], rows: (Html | string)[][]): Html =>
  rows.length === 0
    ? html`<p class="soft">None.</p>`
    : html`<table><thead><tr>${heads.map((head) => html`<th>${head}`)}<tbody>${rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell} `)}`)}</table>`;

/** One page that needs nothing else, and asks for nothing. */
export function reportOf(result: ExploreResult, screenshots: Map<string, Buffer | undefined>): Iterable<string> {
  const { states, actions, endpoints, heldBack, roles } = result;
  const { origin } = new URL(result.startUrl);
  const local = (text: string): string => text.replaceAll(`${origin}/`, "/");
  const nameOf = (state: StateRecord): string => local(stateName(state));
  const names = new Map(states.map((state) => [state.id, nameOf(state)]));
  const link = (id: string | undefined): Html => html`${id && html`<a href="#${id}">${names.get(id)}</a>`}`;
  const lines = (kind: string, texts: string[]): Html =>
    html`${texts.map((text) => html`<div class="${kind}">${text}</div>`)}`;
  const changes = actions.filter(({ appeared, vanished }) => appeared.length + vanished.length > 0);
  const failures = actions.filter(({ error }) => error);

  const endpointRows = endpoints.map(({ method, pattern, parameters, statuses, causedBy }) => [
    method,
    html`<code>${local(pattern)}</code>`,
    parameters.join(", "),
    lines(
      "",
      Object.entries(statuses).map(([role, seen]) => `${roles.length > 1 ? `${role}: ` : ""}${seen.join(", ")} `),
    ),
    html`${local(causedBy.description)}<br> <small>${link(causedBy.state)}</small>`,
  ]);
  const card = (state: StateRecord): Html => {
    const picture = screenshots.get(state.id);
    const facts = [state.title, count(state.controls.length, "control"), roles.length > 1 && state.roles.join(", ")];
    return html`<figure id="${state.id}">${picture && html`<img loading="lazy" alt="${state.title}" src="data:image/jpeg;base64,${picture}">`}
      <figcaption><code>${nameOf(state)}</code><br><small>${facts.filter(Boolean).join(" · ")}</small></figcaption></figure>`;
  };
  const accessOf = (verb: string, access: Access): Html[] =>
    Object.entries(access).map(
      ([kind, items]) =>
        html`<details><summary>${verb} ${count(items.length, kind.slice(0, -1))}</summary>${lines("", items.map(local))}</details>`,
    );
  const sections: [title: string, content: Html][] = [
    ["Graph", html`<div class="graph">${pictureOf(states, actions, nameOf)}</div>`],
    [
      "Endpoints",
      html`<input id="query" type="search" aria-label="Search endpoints" placeholder="Search"><output id="tally"></output>
        ${table(["Method", "URL", "Parameters", "Status", "Caused by"], endpointRows)}`,
    ],
    [
      "Roles",
      roles.length < 2
        ? html`<p class="soft">One role; nothing to compare.</p>`
        : html`<p class="soft">Each role was also sent to the others' pages. A control or a write that a role lacks was not seen, which is no proof that it is refused.</p>
          ${table(
            ["Role", "Has, unlike another", "Lacks"],
            roles.map(({ name, has, lacks }) => [
              name,
              html`${accessOf("has", has)}`,
              html`${accessOf("lacks", lacks)}`,
            ]),
          )}`,
    ],
    [
      "Held back",
      table(
        ["What", "Why", "Where"],
        heldBack.map(({ what, reason, state }) => [local(what), HOLDS[reason], link(state)]),
      ),
    ],
    [
      "Changes",
      table(
        ["Action", "Appeared", "Vanished"],
        changes.map(({ description, from, appeared, vanished }) => [
          html`${description}<br><small>${link(from)}</small>`,
          lines("added", appeared),
          lines("removed", vanished),
        ]),
      ),
    ],
    [
      "Failures",
      table(
        ["Action", "Where", "Cause"],
        failures.map(({ description, from, error = "" }) => [local(description), link(from), error]),
      ),
    ],
    ["States", html`<div class="states">${states.map(card)}</div>`],
  ];
  const idOf = (title: string): string => title.toLowerCase().replace(" ", "-");

  return html`<!doctype html><html lang="en"><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${POLICY}"><meta name="viewport" content="width=device-width">
    <title>Map of ${origin}</title><style>${new Html([STYLE])}</style>
    <h1>Map of ${result.startUrl}</h1>${overviewOf(result)}
    <nav>${sections.map(([title]) => html`<a href="#${idOf(title)}">${title}</a> `)}</nav>
    ${sections.map(([title, content]) => html`<section id="${idOf(title)}"><h2>${title}</h2>${content}</section>`)}
    <script>${new Html([SCRIPT])}</script></html>`.chunks();
}

function overviewOf({ stats, model, ...result }: ExploreResult): Html {
  const figures = {
    states: result.states.length,
    endpoints: result.endpoints.length,
    actions: result.actions.length,
    "held back": result.heldBack.length,
    "full scans saved": stats.skips + stats.scans,
    "tokens saved": stats.tokensSaved,
  };
  const remarks = [
    `Explored for ${result.seconds} s as ${result.roles.map(({ name }) => name).join(" and ")}, and stopped because ${ENDINGS[result.stopReason]}. ${count(stats.tasksSampledOut, "repeated task")} left out, ${stats.tasksLeft} still to do.`,
    ...result.roles.map(
      ({ name, loginsRenewed }) =>
        loginsRenewed > 0 && `The login of ${name} was renewed ${count(loginsRenewed, "time")}.`,
    ),
    model && `${model.name}: ${count(model.calls, "call")}, ${model.inputTokens} tokens in, ${model.outputTokens} out.`,
    model &&
      model.fallbacks > 0 &&
      `The built-in planner stood in for the model ${count(model.fallbacks, "time")}. Last cause: ${model.lastFailure}`,
    ...result.notes,
  ];
  return html`${remarks.map((remark) => remark && html`<p class="soft">${remark}</p>`)}
    <dl>${Object.entries(figures).map(([name, figure]) => html`<div><dt>${name}<dd>${figure.toLocaleString("en")}</div>`)}</dl>`;
}
