import { expect } from "vitest";
import { resultSchema } from "../../src/explore/protocol/result.ts";
import { explore } from "../../src/explore.ts";
import { outputIn, serveApp, test } from "../support/explore.js";

test("an action stores its effect without secrets, and the way to a state names its row", async ({ folder }) => {
  const row = (name) => `<tr><td>${name}<td><button onclick="note.showModal()">Open</button>`;
  const app = await serveApp({
    "/": `<table>${row("Kale")}${row("Leek")}</table><dialog id=note aria-label=Note>Sown in May</dialog>
      <button onclick="fetch('/api/' + 'count'); total.textContent = 'Two beds of given-by-me'">Count</button><p id=total></p>
      <button onclick="issued.textContent = 'Your API key is ' + 'Zq81kd02Lx77Pw93Mn45Tt'">Issue</button><p id=issued></p>`,
  });
  const result = await explore(app.url, { out: folder, values: { Crop: "given-by-me" } });
  expect(result.actions.find(({ description }) => description === 'click button "Count"').effect).toMatchObject({
    requests: [{ method: "GET", url: "/api/count", status: 200 }],
    shows: [{ text: "Two beds of ********" }],
  });
  expect(result.states.find(({ dialog }) => dialog === "Note").way.at(-1)).toMatchObject({
    action: "click",
    target: { role: "button", label: "Open", row: "Kale" },
  });
  expect(resultSchema.parse(result)).toEqual(result);
  expect(outputIn(folder)).not.toMatch(/Zq81kd02|given-by-me/);
});

test("no gesture on a container presses a control inside it", async () => {
  const call = (name) => `fetch('/api/' + '${name}')`;
  const app = await serveApp({
    "/": `<div style="display:inline-block" ondblclick="${call("double")}" oncontextmenu="${call("menu")}">
      <button id=delete onmousedown="${call("pressed")}">Bin</button></div>`,
  });
  await explore(app.url, { disposable: true });
  expect(app.called()).toEqual(["double", "menu"]);
});
