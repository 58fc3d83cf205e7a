import type { CDPSession } from "playwright-core";
import { z } from "zod";
import { quote } from "../../index.js";
import { withinTimeLimit } from "../time-limit.js";
import { defineTool, type Reply, tabId } from "../tool.js";

const PAGE_LEFT = /navigated or closed|context was destroyed|Cannot find context/;

interface Evaluation {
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

export const javascriptTool = defineTool({
  name: "javascript_tool",
  description: "Run JavaScript in the page and get its value as JSON. await and return work.",
  input: z.strictObject({ code: z.string(), tabId }),
  run: ({ code, tabId }, { workspace, signal }) =>
    workspace.on(tabId, signal, async (tab): Promise<Reply> => {
      // The observer answers the dialogs that the code opens.
      await tab.observer();
      const session = await tab.page.context().newCDPSession(tab.page);
      try {
        const evaluation = await withinTimeLimit("The code", evaluate(session, code), signal);
        return replyOf(evaluation, (text) => workspace.mask(text));
      } catch (error) {
        if (PAGE_LEFT.test(String(error))) {
          const text =
            "The page navigated before the code ended, so there is no value. Call observe to see where it is.";
          return { text, failed: true };
        }
        // Whatever else ended the wait, a loop in the code must not go on.
        await session.send("Runtime.terminateExecution").catch(() => {});
        throw error;
      } finally {
        void session.detach().catch(() => {});
      }
    }),
});

async function evaluate(session: CDPSession, code: string): Promise<Evaluation> {
  const run = (expression: string): Promise<Evaluation> =>
    session.send("Runtime.evaluate", { expression, replMode: true, userGesture: true });
  let evaluation = await run(code);
  if (evaluation.exceptionDetails?.exception?.description?.startsWith("SyntaxError: Illegal return"))
    evaluation = await run(`async () => {\n${code}\n}`);
  const { objectId, type, value, description } = evaluation.result;
  if (evaluation.exceptionDetails) return evaluation;
  if (!objectId || type === "symbol") return { result: { type, value: JSON.stringify(value) ?? description ?? type } };
  return session.send("Runtime.callFunctionOn", { objectId, functionDeclaration: String(toJson), awaitPromise: true });
}

function replyOf({ result, exceptionDetails }: Evaluation, mask: (text: string) => string): Reply {
  if (!exceptionDetails) return { text: mask(String(result.value)), json: true };
  const { exception, text } = exceptionDetails;
  const thrown = String(exception?.description ?? exception?.value ?? text).replace(/\n\s+at .*/s, "");
  return { text: `The code threw ${quote(mask(thrown))}.`, failed: true };
}
