import { asRecorded } from "../../effect/text.js";
import { documentOf } from "../../report/document.js";
import { type Html, html } from "../../report/html.js";
import { count } from "../../snapshot/style.js";
import { stepText } from "../../snapshot/targets/text.js";
import { ShownSecrets } from "../secrets/shown.js";
import type { FileResult } from "./junit.js";
import { verdictLines } from "./verdict-text.js";

/** One page that needs nothing else. Flows that differ come first. */
export function reportOf(results: FileResult[]): Iterable<string> {
  const failed = results.filter(({ passed }) => !passed);
  const body = html`<header><h1>Replay of ${count(results.length, "flow")}</h1></header><main>
    <ul class="tiles"><li class="${failed.length > 0 ? "bad" : ""}"><b>${failed.length}</b> differ<li><b>${results.length - failed.length}</b> passed</ul>
    ${[...failed, ...results.filter(({ passed }) => passed)].map(sectionOf)}</main>`;
  return documentOf({ title: "pagedelta replay", body });
}

const lines = (texts: string[]): Html =>
  texts.length === 0
    ? html`<p class="soft">Nothing.</p>`
    : html`<ul class="lines">${texts.map((text) => html`<li>${text}`)}</ul>`;

function sectionOf({ path, passed, seconds, failure, failures, left, accepted, screenshot, flow }: FileResult): Html {
  // A flow that was written by hand may enter a token in clear.
  const shown = new ShownSecrets();
  const steps = flow.steps.map((step, index) => {
    const kind = failures.some((one) => one.step === index + 1)
      ? "bad"
      : index < flow.steps.length - left.length
        ? ""
        : "soft";
    return html`<li class="${kind}">${shown.conceal(stepText(asRecorded(step)))}${kind === "bad" ? " (differs)" : kind && " (not taken)"}`;
  });
  return html`<section class="card"><h2><span class="${passed ? "good" : "bad"}">${passed ? "Passed" : "Differs"}</span> ${path} <small>${seconds} s</small></h2>
    ${accepted.length > 0 && lines(verdictLines({ accepted, failures: [] }))}
    ${
      failure &&
      html`${lines(verdictLines({ failures, accepted: [] }))}<div class="columns">
        <div><h3>Expected effect</h3>${lines(failure.expected)}</div><div><h3>Actual effect</h3>${lines(failure.actual)}</div>
        ${screenshot && html`<div><h3>The page</h3><img alt="The page after step ${failure.step}" src="data:image/png;base64,${screenshot}"></div>`}</div>`
    }
    <details><summary>${count(steps.length, "step")}</summary><ol>${steps}</ol></details></section>`;
}
