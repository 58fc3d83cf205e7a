import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { explore } from "../../src/explore.ts";
import { test as base } from "../support/browser.js";
import { outputIn, PASSWORDS, startClub } from "../support/explore.js";

const test = base.extend({
  club: async ({ task: _ }, use) => {
    const club = await startClub();
    await use(club);
    club.close();
  },
});

const roleOf = (name) => ({ name, user: name, password: PASSWORDS[name] });

test("a lost login is renewed, roles are compared, and no secret is written", async ({ club, folder }) => {
  const result = await explore(club.url, { disposable: true, out: folder, roles: [roleOf("bob"), roleOf("ada")] });
  const [bob, ada] = result.roles;
  expect(result.stopReason).toBe("complete");
  expect(bob.loginsRenewed).toBeGreaterThan(0);
  expect(club.requests).toEqual(expect.arrayContaining(["bob POST /api/dig", "ada POST /api/audit", "bob GET /admin"]));
  expect(club.requests.join()).not.toContain("/api/password");
  expect(result.heldBack.map(({ what }) => what)).toContain('click link "Door", once it had ended the login');

  const only = {
    states: [`${club.url}admin`, `${club.url}books`],
    controls: ['link "Administration"'],
    endpoints: [`GET ${club.url}admin`, `POST ${club.url}api/audit`],
  };
  expect(bob.lacks).toEqual({ ...only, endpoints: [`GET ${club.url}admin`] });
  expect(bob.untried).toEqual({ states: [], endpoints: [`POST ${club.url}api/audit`] });
  expect(ada.has).toEqual({ ...only, controls: expect.arrayContaining(only.controls) });
  expect(result.endpoints.find(({ url }) => url.endsWith("/admin")).statuses).toEqual({ ada: [200], bob: [403] });
  const output = outputIn(folder);
  for (const secret of [...club.secrets, ...Object.values(PASSWORDS), "0dd5and3nd5"])
    expect(output).not.toContain(secret);
});

test("a saved login is used, and its loss ends the run with a result", async ({ club, page, folder }) => {
  await page.request.post(`${club.url}login`, { form: { who: "bob", word: PASSWORDS.bob } });
  const storageState = join(folder, "bob.json");
  writeFileSync(storageState, JSON.stringify(await page.context().storageState()));
  const result = await explore(club.url, { disposable: true, roles: [{ name: "bob", storageState }] });
  expect(club.requests).toContain("bob POST /api/water");
  expect(result.stopReason).toBe("login-lost");
});

test("a wrong password is an error that does not repeat it", async ({ club }) => {
  const error = await explore(club.url, { roles: [{ ...roleOf("bob"), password: "wrong-one-1" }] }).catch(
    (thrown) => thrown,
  );
  expect(error).toMatchObject({ code: "not-signed-in", message: expect.stringContaining("Check the user name") });
  expect(error.message).not.toContain("wrong-one");
});
