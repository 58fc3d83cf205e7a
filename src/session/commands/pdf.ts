import { z } from "zod";
import { unlessGone } from "../../browser/frames/gone.js";
import { PagedeltaError } from "../../index.js";
import { quote } from "../../snapshot/style.js";
import { defineCommand, tabId } from "../command.js";
import { saveNew, withExtension } from "../files.js";
import { withinTimeLimit } from "../time-limit.js";

/** Runs in each frame: the text that it shows, with that of its fields. */
const SHOWN_TEXT = `[document.body?.innerText, ...[...document.querySelectorAll("input:not([type=password], [type=hidden]), textarea")].map((field) => field.value)].join("\\n")`;

export const pdf = defineCommand({
  name: "pdf",
  passive: true,
  input: z.strictObject({ path: z.string().optional(), tabId }),
  async run({ path, tabId }, call) {
    const file = call.path(withExtension(path ?? "page", ".pdf"));
    const { page } = await call.tab(tabId);
    const { tabs } = call.session;
    const print = async (free: string): Promise<void> => {
      const texts = await Promise.all(page.frames().map((frame) => unlessGone(frame.evaluate<string>(SHOWN_TEXT))));
      if (texts.some((text = "") => tabs.mask(text) !== text))
        throw new PagedeltaError(
          "not-allowed",
          "The page shows a secret, which a PDF cannot hide. A screenshot paints over it.",
        );
      await page.pdf({ path: free, printBackground: true, preferCSSPageSize: true });
    };
    return {
      path: await saveNew(file, { numbered: path === undefined }, (free) =>
        withinTimeLimit("Printing", print(free), call.signal),
      ),
    };
  },
  text: ({ path }) => `Saved ${quote(path)}.`,
});
