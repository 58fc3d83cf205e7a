// The commands on flows that need no open browser.

import { once } from "node:events";
import { existsSync } from "node:fs";
import type { Command } from "commander";
import { urlOf } from "../browser/navigation/address.js";
import { writeWhole } from "../browser/user-file.js";
import { flowToState, readResult } from "../explore.js";
import { exportFlow } from "../flow/export/export.js";
import { assertWritable, flowText, readFlow, writeFlow } from "../flow/format/file.js";
import type { Flow } from "../flow/format/format.js";
import type { Values } from "../flow/format/parameters.js";
import { withUsed } from "../flow/format/use.js";
import { importRecording } from "../flow/record/import.js";
import { PersonRecorder } from "../flow/record/person-recorder.js";
import { savedOf, savedText } from "../flow/record/saved-text.js";
import { PagedeltaError } from "../index.js";
import { SharedBrowser } from "../session/shared-browser.js";
import { quote } from "../snapshot/style.js";
import { stopSignal } from "./exit.js";
import { setOption } from "./flags/flag-values.js";
import { type SessionFlags, settingsOf, withFlowBrowserFlags } from "./flags/session-flags.js";
import { SHELL_ADVICE } from "./shell/request.js";

const OUT = "where to write it; by default it is printed";

export function addFlowCommands(flows: Command): void {
  const recording = flows
    .command("record")
    .description("record what you do in a visible browser, until you close it or press Ctrl-C")
    .argument("<url>")
    .argument("<file>")
    .addOption(setOption("make this value a parameter"));
  withFlowBrowserFlags(recording).action(record);
  flows
    .command("export")
    .description("write a flow as a Playwright Test file")
    .argument("<file>")
    .argument("[out]", OUT)
    .addOption(setOption("a parameter's default"))
    .option("--base-url <url>", "the default host")
    .option("--force", "replace a file that is there")
    .action(async (path: string, out: string | undefined, { force, ...flags }) => {
      const code = exportFlow(await withUsed(await readFlow(path), path), { ...flags, path, out });
      if (out === undefined) return void process.stdout.write(code);
      if (existsSync(out) && !force)
        throw new PagedeltaError("bad-input", `${quote(out)} exists. Add --force to replace it.`);
      await writeWhole(out, code);
    });
  flows
    .command("import")
    .description("make a flow of the JSON of Chrome's Recorder; its first replay learns the effects")
    .argument("<file>")
    .argument("[out]", OUT)
    .option("--skip", "leave out the steps that a flow cannot have, and name them")
    .action(async (path: string, out: string | undefined, flags: { skip?: boolean }) => {
      const { flow, notes } = await importRecording(path, flags);
      for (const note of notes) console.error(note);
      await output(flow, out);
    });
  flows
    .command("from-run")
    .description("make a flow of the way to a state of an exploration")
    .argument("<run>", "its folder")
    .argument("<state>", "an id from the report, such as s12")
    .argument("[out]", OUT)
    .option("--role <name>", "who signs in; by default the first role that saw the state")
    .action(async (run: string, state: string, out: string | undefined, { role }) =>
      output(flowToState(await readResult(run), state, role), out),
    );
}

async function output(flow: Flow, path: string | undefined): Promise<void> {
  if (path === undefined) return void process.stdout.write(flowText(flow));
  await writeFlow(path, flow);
  console.log(savedText(savedOf(flow, path)));
}

async function record(typed: string, path: string, flags: SessionFlags & { set?: Values }): Promise<void> {
  const url = urlOf(typed);
  await assertWritable(path);
  const signal = stopSignal();
  const settings = await settingsOf({ ...flags, headed: true }, SHELL_ADVICE);
  const browser = new SharedBrowser(settings, true);
  try {
    const { context, kind } = await browser.context();
    const recorder = new PersonRecorder(settings.secrets, console.error);
    browser.trust(url);
    const page = await recorder.start(context, url, kind === "borrowed", (tab) => browser.claim(tab));
    console.error("Recording. Close the window, or press Ctrl-C, to save.");
    await Promise.race([recorder.ended(), once(signal, "abort").then(() => recorder.stop())]);
    // A mistyped --set must not cost the recording.
    await output(recorder.flow({ path }), path);
    if (flags.set) await writeFlow(path, recorder.flow({ path, parameters: flags.set }));
    if (kind === "borrowed") await page.close();
  } finally {
    await browser.close();
  }
}
