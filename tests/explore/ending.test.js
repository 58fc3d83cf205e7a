import { expect } from "vitest";
import { explore } from "../../src/explore.ts";
import { test } from "../support/browser.js";
import { expectOneError, runHere } from "../support/command.js";
import { serveApp } from "../support/explore.js";
import { endpointsOf, FARM_ENDPOINTS, ROLES, startFarm } from "../support/farm.js";

test("an outage of 502s, and one of reset connections, is waited out and leaves no trace in the map", async () => {
  const farm = await startFarm();
  const outages = {
    "/barn": (response) =>
      response.writeHead(502, { "content-type": "text/html" }).end("<a href=/nginx>Bad gateway</a>"),
    "/meadow/pond": (response) => response.socket.resetAndDestroy(),
  };
  let [fail, waits] = [undefined, 0];
  farm.intercept = (path, response) => {
    fail ??= outages[path];
    delete outages[path];
    return Boolean(fail?.(response));
  };
  // Each outage lasts for two waits.
  const onNotice = () => (fail = ++waits % 2 === 0 ? undefined : fail);
  const result = await explore(farm.url, { disposable: true, roles: ROLES, onNotice });
  expect([endpointsOf(result), result.failures, waits]).toEqual([FARM_ENDPOINTS, [], 4]);
  expect(result.states.map(({ status }) => status)).toEqual(result.states.map(() => 200));
});

test("what failed is in the summary and the result, and a resumed run tries it again", async ({ folder }) => {
  let isMended = false;
  const app = await serveApp({
    "/": `<a href=/cellar>Cellar</a><button onclick="fetch('/fault', { method: 'POST' })">Ring</button>`,
    "/cellar": (_, response) => (isMended ? "<a href=/api/wine>Wine</a>" : response.socket.destroy()),
    "/fault": (_, response) => response.writeHead(500).end(),
  });
  const { status, stdout } = await runHere(["explore", app.url, "--out", folder, "--disposable"]);
  expect(status).toBe(0);
  expect(stdout).not.toMatch(/complete|nothing was left/);
  expect(stdout).toMatch(
    /Found in the app:\n.*server-error: POST \/fault answered 500.*\n.*server-error: GET \/cellar got no reply/,
  );

  isMended = true;
  const { failures, actions } = await explore(app.url, { disposable: true, out: folder, resume: true });
  expect([app.called(), failures]).toMatchObject([["wine"], [{ status: 500 }]]);
  expect(actions.filter(({ description }) => description.includes("Cellar"))).toHaveLength(1);
});

test("a start page that answers 401 is status 1", async ({ folder }) => {
  const app = await serveApp({
    "/": (_, response) => response.writeHead(401, { "content-type": "text/html" }).end("No"),
  });
  expectOneError(await runHere(["explore", app.url, "--out", folder]), /answers 401.*--http-credentials/);
});

test("a page that is only large gets more time than --timeout", async () => {
  const rows = "<tr><td>Kale<td>Sown in May<td>12 rows".repeat(20_000);
  const app = await serveApp({
    "/": "<a href=/big>Big</a>",
    "/big": `<button onclick="fetch('/api/seen')">Count</button><table>${rows}</table>`,
  });
  const { failures } = await explore(app.url, { timeout: 2500 });
  expect([failures, app.called()]).toEqual([[], ["seen"]]);
});
