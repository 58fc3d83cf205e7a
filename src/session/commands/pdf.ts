import { z } from "zod";
import { PagedeltaError } from "../../index.js";
import { quote } from "../../snapshot/style.js";
import { defineCommand, tabId } from "../command.js";
import { saveNew, withExtension } from "../files/files.js";
import { withinTimeLimit } from "../time-limit.js";

export const pdf = defineCommand({
  name: "pdf",
  passive: true,
  input: z.strictObject({ path: z.string().optional(), tabId }),
  async run({ path, tabId }, call) {
    const file = call.path(withExtension(path ?? "page", ".pdf"));
    const tab = await call.tab(tabId);
    const print = async (free: string): Promise<void> => {
      if (await (await tab.observer()).showsSecret())
        throw new PagedeltaError(
          "not-allowed",
          "The page shows a secret, which a PDF cannot hide. A screenshot paints over it.",
        );
      await tab.page.pdf({ path: free, printBackground: true, preferCSSPageSize: true });
    };
    return {
      path: await saveNew(file, { numbered: path === undefined }, (free) =>
        withinTimeLimit("Printing", print(free), call.signal),
      ),
    };
  },
  text: ({ path }) => `Saved ${quote(path)}.`,
});
