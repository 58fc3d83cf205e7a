import type { CDPSession } from "playwright-core";
import { z } from "zod";
import { within } from "../../browser/time-limit.js";
import { PagedeltaError } from "../../index.js";
import { quote } from "../../snapshot/style.js";
import { type CommandData, defineCommand, tabId } from "../command.js";
import { withinTimeLimit } from "../time-limit.js";

const PAGE_LEFT = /navigated or closed|context was destroyed|Cannot find context/;
/** A page that runs no timer for this long is taken to be in a loop. */
const STOP_WAIT_MS = 300;
const STOP_ATTEMPTS = 10;

interface ScriptResult {
  result: { value?: unknown; description?: string; objectId?: string; type: string };
  exceptionDetails?: { text: string; exception?: { description?: string; value?: unknown } };
}

/** Runs in the page, on the code's value: calls a function, awaits a promise, and gives JSON. */
async function toJson(this: unknown): Promise<string> {
  const value: unknown = await (typeof this === "function" ? this() : this);
  const plainer = (_: string, part: unknown): unknown => {
    if (typeof part === "bigint" || part instanceof Error) return String(part);
    if (typeof part !== "object" || part === null) return part;
    if ("outerHTML" in part) return part.outerHTML;
    return Symbol.iterator in part && !Array.isArray(part) ? [...(part as Iterable<unknown>)] : part;
  };
  return JSON.stringify(value, plainer) ?? "undefined";
}

interface ScriptValue extends CommandData {
  /** As JSON, or as the console writes a value that JSON does not have, such as `undefined`. */
  result?: string;
}

export const evaluate = defineCommand({
  name: "javascript_tool",
  input: z.strictObject({ code: z.string(), tabId }),
  async run({ code, tabId }, call): Promise<ScriptValue> {
    const { settings, tabs } = call.session;
    if (!settings.javascript) throw new PagedeltaError("not-allowed", "This session was started with --no-javascript.");
    // The observer answers the dialogs that the code opens.
    const { page } = (await call.observer(tabId)).tab;
    const session = await page.context().newCDPSession(page);
    try {
      return scriptValueOf(await withinTimeLimit("The code", runIn(session, code), call.signal), (text) =>
        tabs.mask(text),
      );
    } catch (error) {
      if (PAGE_LEFT.test(String(error)) && !page.isClosed()) {
        const message = `The page navigated before the code ended, so there is no value. ${settings.advice.askForChanges} to see where it is.`;
        return { error: { code: "script", message } };
      }
      // Whatever else ended the wait, a loop in the code must not go on.
      await stopLoops(session);
      throw error;
    } finally {
      void session.detach().catch(() => {});
    }
  },
  text: ({ result = "" }) => result,
});

/**
 * Terminating ends only the script that runs just then, and may overtake code that still waits for its turn. So it is
 * repeated until a timer that is set after the code has fired.
 */
async function stopLoops(session: CDPSession): Promise<void> {
  for (let attempt = 0; attempt < STOP_ATTEMPTS; attempt++) {
    const expression = "new Promise((resolve) => setTimeout(resolve))";
    const timer = session.send("Runtime.evaluate", { expression, awaitPromise: true });
    // It fails if the page has closed or navigated, and then the code is gone too.
    const hasFired = timer.then(
      () => true,
      () => true,
    );
    if (await within(STOP_WAIT_MS, hasFired)) return;
    await within(
      STOP_WAIT_MS,
      session.send("Runtime.terminateExecution").catch(() => {}),
    );
  }
}

async function runIn(session: CDPSession, code: string): Promise<ScriptResult> {
  const run = (expression: string): Promise<ScriptResult> =>
    session.send("Runtime.evaluate", { expression, replMode: true, userGesture: true });
  let evaluation = await run(code);
  if (evaluation.exceptionDetails?.exception?.description?.startsWith("SyntaxError: Illegal return"))
    evaluation = await run(`async () => {\n${code}\n}`);
  const { objectId, type, value, description } = evaluation.result;
  if (evaluation.exceptionDetails) return evaluation;
  if (!objectId || type === "symbol") return { result: { type, value: JSON.stringify(value) ?? description ?? type } };
  return session.send("Runtime.callFunctionOn", { objectId, functionDeclaration: String(toJson), awaitPromise: true });
}

function scriptValueOf({ result, exceptionDetails }: ScriptResult, mask: (text: string) => string): ScriptValue {
  if (!exceptionDetails) return { result: mask(String(result.value)) };
  const { exception, text } = exceptionDetails;
  const thrown = String(exception?.description ?? exception?.value ?? text).replace(/\n\s+at .*/s, "");
  return { error: { code: "script", message: `The code threw ${quote(mask(thrown))}.` } };
}
