import { expect, onTestFinished } from "vitest";
import { exportFlow, FlowRecorder, replay } from "../../src/flow.ts";
import { observe } from "../../src/index.ts";
import { test } from "../support/browser.js";
import { playwrightTest } from "../support/playwright-test.js";
import { buyKale, REGRESSIONS, SHOP_PASSWORD, startShop } from "../support/shop.js";

const secrets = { PASSWORD: SHOP_PASSWORD };

test("an export passes with no pagedelta, fails on a wrong total, and keeps a page's text a string", async ({
  page,
  browser,
}) => {
  const shop = await startShop();
  onTestFinished(shop.close);
  const [observer, recorder] = [await observe(page), new FlowRecorder()];
  recorder.attach(page, observer);
  await buyKale(observer, shop.url);
  const learnt = await replay(recorder.flow({ parameters: { town: "Ely" } }), { browser, secrets, mode: "learn" });
  const hostile = `"); process.exit(0); //\`\${process.exit(0)}\`*/\n`;
  const steps = learnt.flow.steps.with(1, {
    ...learnt.flow.steps[1],
    effect: { hides: [{ text: hostile }, { role: "link", label: hostile }] },
  });
  const code = exportFlow({ ...learnt.flow, steps });
  expect(await playwrightTest(code, secrets)).toMatchObject({ status: 0, stdout: expect.stringContaining("1 passed") });
  shop.change = REGRESSIONS["wrong number: line"];
  expect((await playwrightTest(code, secrets)).status).toBe(1);
});
