// The real MyFaces client, against a stand-in for a JSF server that speaks partial responses.
import { text } from "node:stream/consumers";
import { at, serve, slowly } from "../serve.js";

const button = (label) =>
  `<input type="submit" id="${label}" name="${label}" value="${label}" onclick="jsf.ajax.request(this, event, { render: 'panel' }); return false">`;

const panel = (state) => `<div id="panel">${["Show", "Hide", "Arm", "Later", "Redraw"].map(button).join("")}
  <input type="button" value="Fire" ${state.has("Arm") ? "" : "disabled"}><input type="button" value="Nothing" onclick="return false">
  ${state.has("Show") ? '<input type="button" value="Extra">' : ""}${state.has("Later") ? '<input type="button" value="Late">' : ""}</div>`;

const VIEW_STATE = "javax.faces.ViewState";

async function answer(request, response) {
  const form = new URLSearchParams(await text(request));
  const source = form.get("javax.faces.source");
  const state = new Set([...form.get(VIEW_STATE).split("-"), source]);
  if (source === "Hide") state.delete("Show");
  if (source === "Later") await slowly();
  const update = (id, content) => `<update id="${id}"><![CDATA[${content}]]></update>`;
  const changes = update("panel", panel(state)) + update(`root:${VIEW_STATE}:0`, [...state].join("-"));
  response
    .writeHead(200, { "content-type": "text/xml" })
    .end(`<?xml version="1.0"?><partial-response><changes>${changes}</changes></partial-response>`);
}

export const startJsf = () =>
  serve(at("apps"), {
    "/view": answer,
    "/index.html": `<!doctype html><script src="/node_modules/jsf.js_next_gen/dist/window/jsf.js"></script>
      <form id="form" method="post" action="/view">${panel(new Set())}<input type="hidden" name="${VIEW_STATE}" id="root:${VIEW_STATE}:0" value="new"></form>`,
  });
