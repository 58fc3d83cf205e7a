import { z } from "zod";
import { runScript } from "../../browser/script.js";
import { PagedeltaError } from "../../index.js";
import { quote } from "../../snapshot/style.js";
import { type CommandData, defineCommand, tabId } from "../command.js";

interface ScriptValue extends CommandData {
  /** As JSON, or as the console writes a value that JSON does not have, such as `undefined`. */
  result?: string;
}

export const evaluate = defineCommand({
  name: "javascript_tool",
  givesJson: true,
  input: z.strictObject({ code: z.string(), tabId }),
  async run({ code, tabId }, call): Promise<ScriptValue> {
    const { settings, tabs } = call.session;
    if (!settings.javascript) throw new PagedeltaError("not-allowed", "This session was started with --no-javascript.");
    // The observer answers the dialogs that the code opens.
    const { page } = (await call.observer(tabId)).tab;
    const end = await runScript(page, code, (run) => call.limited("The code", run));
    if (end === "navigated") {
      const message = `The page navigated before the code ended, so there is no value. ${settings.advice.askForChanges} to see where it is.`;
      return { error: { code: "script", message } };
    }
    if ("json" in end) return { result: tabs.mask(end.json) };
    return { error: { code: "script", message: `The code threw ${quote(tabs.mask(end.thrown))}.` } };
  },
  text: ({ result = "" }) => result,
});
