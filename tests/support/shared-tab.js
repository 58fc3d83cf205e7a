// A new tab starts a process, which takes longer than most tests do. So tests that leave their tab usable share one.
import { test as base } from "./browser.js";
import { startSite } from "./site.js";

export const test = base.extend({
  shared: [
    async ({ browser }, use) => {
      const [context, site] = await Promise.all([browser.newContext(), startSite()]);
      await use({ context, site });
      await context.close();
      site.close();
    },
    { scope: "file" },
  ],
  site: ({ shared }, use) => use(shared.site),
  page: async ({ shared: { context }, task }, use) => {
    const page = context.pages()[0] ?? (await context.newPage());
    await use(page);
    const kept = task.result.state === "fail" ? undefined : page;
    for (const tab of context.pages()) if (tab !== kept) await tab.close();
    await kept?.removeAllListeners("dialog");
    // The pointer would otherwise hover over the next test's page.
    await kept?.mouse.move(-1, -1);
  },
  open: async ({ open }, use) => {
    const opened = [];
    await use(async (html, options) => {
      opened.push(await open(html, options));
      return opened.at(-1);
    });
    await Promise.all(opened.map(({ observer }) => observer.close()));
  },
});
