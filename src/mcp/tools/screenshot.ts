import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import type { Locator, Page } from "playwright-core";
import { z } from "zod";
import { PagedeltaError, quote } from "../../index.js";
import { withinTimeLimit } from "../time-limit.js";
import { defineTool, tabId } from "../tool.js";

const TIME_LIMIT_MS = 15_000;

export const screenshot = defineTool({
  name: "screenshot",
  description: "See the page, or one control, when its look matters. With path, save the PNG instead.",
  input: z.strictObject({
    ref: z.string().optional(),
    fullPage: z.boolean().optional(),
    path: z.string().optional(),
    tabId,
  }),
  run({ ref, fullPage, path, tabId }, { workspace, signal }) {
    const { fence, secrets } = workspace.settings;
    const file = path && fence.path(path.replace(/(?<!\.png)$/i, ".png"));
    return workspace.on(tabId, signal, async (tab) => {
      const observer = await tab.observer();
      const take = async (): Promise<Buffer> => {
        const mask = await secretPlaces(tab.page, Object.values(secrets), (text) => observer.mask(text) !== text);
        const options = { mask, scale: "css", timeout: TIME_LIMIT_MS } as const;
        return ref
          ? (await observer.locator(ref)).locator.screenshot(options)
          : tab.page.screenshot({ ...options, fullPage });
      };
      const png = await withinTimeLimit("The screenshot", take(), signal);
      if (!file) return { text: `screenshot of ${workspace.urlText(tab.page.url())}`, png };
      await mkdir(dirname(file), { recursive: true });
      await writeFile(file, png, { flag: "wx" }).catch((error: NodeJS.ErrnoException) => {
        throw error.code === "EEXIST"
          ? new PagedeltaError("bad-input", `${quote(file)} exists. Pass another path.`)
          : error;
      });
      return { text: `Saved ${quote(file)}.` };
    });
  },
});

/** The texts and the fields that show a secret, to be painted over. */
async function secretPlaces(page: Page, values: string[], isSecret: (text: string) => boolean): Promise<Locator[]> {
  const inFrames = page.frames().map(async (frame) => {
    const fields = frame.locator("input:not([type=password]), textarea");
    const held = await fields.evaluateAll((all) => all.map((field) => (field as { value: string }).value));
    const filled = held.flatMap((value, index) => (isSecret(value) ? fields.nth(index) : []));
    return [...filled, ...values.map((value) => frame.getByText(value))];
  });
  return (await Promise.all(inFrames)).flat();
}
