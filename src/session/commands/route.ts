import { z } from "zod";
import { PagedeltaError } from "../../index.js";
import { count, quote } from "../../snapshot/style.js";
import { defineCommand } from "../command.js";

const typeOf = (body: string): string =>
  /^\s*[{[]/.test(body) ? "application/json" : `text/${/^\s*</.test(body) ? "html" : "plain"}; charset=utf-8`;

export const route = defineCommand({
  name: "route",
  input: z.strictObject({
    action: z.enum(["list", "mock", "block", "remove"]).optional(),
    url: z.string().optional().describe("A URL or a path; * stands for any characters"),
    status: z.int().min(200).max(599).optional(),
    body: z.string().optional(),
    contentType: z.string().optional(),
  }),
  async run({ url, action = url ? "mock" : "list", status = 200, body = "", contentType = typeOf(body) }, call) {
    const { routes, tabs } = call.session;
    const { page } = await call.tab(undefined);
    if (action === "remove") {
      for (const pattern of url === undefined ? routes.rules.map((rule) => rule.url) : [url])
        if (!(await routes.remove(pattern)))
          throw new PagedeltaError("not-found", `There is no route ${quote(pattern)}.`);
    } else if (action !== "list") {
      if (!url) throw new PagedeltaError("bad-input", `Pass the url to ${action}.`);
      // The user's other tabs are left alone.
      const scope = tabs.kind === "borrowed" ? page : page.context();
      await routes.add(scope, { url, hits: 0, ...(action === "mock" && { status, body, contentType }) });
    }
    return { routes: routes.rules.map(({ body: _, ...rule }) => rule) };
  },
  text({ routes }) {
    const lines = routes.map(
      ({ url, status, hits }) =>
        `${quote(url)} ${status === undefined ? "is blocked" : `is answered with ${status}`}, ${count(hits, "request")} so far`,
    );
    return lines.join("\n") || "No route is mocked or blocked.";
  },
});
