// Runs a caller's code in a page as the console would, with `await` and `return`.
import type { CDPSession, Page } from "playwright-core";
import { within } from "./time-limit.js";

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

/** `json` is the value as JSON, or as the console writes one that JSON does not have, such as `undefined`. */
type ScriptEnd = { json: string } | { thrown: string } | "navigated";

/** `limited` may give up the wait by throwing. A loop in the code is then stopped. */
export async function runScript(
  page: Page,
  code: string,
  limited: <T>(run: Promise<T>) => Promise<T>,
): Promise<ScriptEnd> {
  const session = await page.context().newCDPSession(page);
  try {
    const { result, exceptionDetails } = await limited(runIn(session, code));
    if (!exceptionDetails) return { json: String(result.value) };
    const { exception, text } = exceptionDetails;
    return { thrown: String(exception?.description ?? exception?.value ?? text).replace(/\n\s+at .*/s, "") };
  } catch (error) {
    if (PAGE_LEFT.test(String(error)) && !page.isClosed()) return "navigated";
    await stopLoops(session);
    throw error;
  } finally {
    void session.detach().catch(() => {});
  }
}

/**
 * Terminating ends only the script that runs just then, and may overtake code that still waits for its turn. So it is
 * repeated until a timer that is set after the code has fired.
 */
async function stopLoops(session: CDPSession): Promise<void> {
  for (let attempt = 0; attempt < STOP_ATTEMPTS; attempt++) {
    const expression = "new Promise((resolve) => setTimeout(resolve))";
    // It fails if the page has closed or navigated, and then the code is gone too.
    const timer = Promise.allSettled([session.send("Runtime.evaluate", { expression, awaitPromise: true })]);
    if (await within(STOP_WAIT_MS, timer)) return;
    await within(STOP_WAIT_MS, Promise.allSettled([session.send("Runtime.terminateExecution")]));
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
