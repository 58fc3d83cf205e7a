// A Playwright Test that asserts on all that a click did. Run: npx playwright test examples/two-factor
import { expect, test } from "@playwright/test";
import { browserPath, observe } from "pagedelta";
import { serveApp } from "./app/server.mjs";

test.use({ launchOptions: { executablePath: await browserPath() } });

test("turning on two-factor sign-in asks for a code, and does nothing else", async ({ page }) => {
  const app = await serveApp();
  try {
    const observer = await observe(page);
    await observer.goto(`${app.url}security`);

    const outcome = await observer.watch(() => page.getByRole("button", { name: "Enable 2FA" }).click());

    expect(outcome.diff).toMatchObject({
      added: [
        { role: "textbox", label: "Code", required: true },
        { role: "button", label: "Verify", enabled: false },
      ],
      removed: [{ label: "Enable 2FA" }],
      stateChanged: [],
    });
    expect(outcome.requests).toMatchObject([{ method: "POST", url: `${app.url}api/2fa`, status: 200 }]);
    expect(outcome.errors).toEqual([]);
  } finally {
    app.close();
  }
});
