import { expect } from "vitest";
import { explore } from "../../src/explore.ts";
import { test } from "../support/browser.js";
import { serveApp } from "../support/explore.js";

test("no prefetch, picture or WebSocket gets past the rules, and a choice that saves itself is put back", async () => {
  const app = await serveApp({
    "/": `<script type=speculationrules>{"prefetch":[{"urls":["/api/listed/delete"]},{"where":{"href_matches":"/*"},"eagerness":"immediate"}]}</script>
      <a href=/api/logout>Leave now</a><button onclick="new Image().src = '/api/item/delete'">Picture</button>
      <button onclick="new WebSocket('ws://' + location.host + '/billing/live')">Live</button>
      <select aria-label=Role onchange="fetch('/api/role', { method: 'POST', body: value })"><option>admin<option>guest</select>`,
  });
  const { heldBack } = await explore(app.url, { disposable: true, exclude: ["/billing"] });
  expect([app.called(), app.bodies.filter(Boolean)]).toEqual([["role"], ["guest", "admin"]]);
  expect(heldBack.map(({ reason }) => reason)).toContain("out-of-scope");
});
