import { expect, onTestFinished } from "vitest";
import { explore } from "../../src/explore.ts";
import { pathsOf, test } from "../support/explore.js";
import { startSite } from "../support/site.js";

const button = (label, name) => `<button onclick="fetch('/api/${name}')">${label}</button>`;

/** Explores an app whose pages `pageAt` writes. `called` names what reached its API. */
async function explored(pageAt) {
  const called = new Set();
  const site = await startSite(({ url }, response) => {
    if (url.startsWith("/api/")) called.add(url.slice("/api/".length));
    response.writeHead(200, { "content-type": "text/html" }).end(`<!doctype html>${pageAt(url) ?? ""}`);
  });
  onTestFinished(site.close);
  const result = await explore(site.origin, { maxStates: 25, disposable: true });
  return { result, called: [...called].sort() };
}

test("an endless chain of named pages is given up", async () => {
  const { result } = await explored((url) => `<a href="${url === "/" ? "/wiki/" : url}z">See also</a>`);
  expect(result.stopReason).toBe("complete");
});

test("small top-level pages that look alike are each explored", async () => {
  const names = ["billing", "mail", "stock"];
  const index = names.map((name) => `<a href="/${name}">${name}</a> `).join("");
  const { result, called } = await explored((url) => (url === "/" ? index : button("Run", url.slice(1))));
  expect(called).toEqual(names);
  expect(pathsOf(result)).toContain("/mail");
});

test("a confirmation is judged by the words before it, and by no others", async () => {
  const { called } = await explored(
    () => `<h2>Close your account</h2><input aria-label="Reason"><button>Cancel</button>${button("Confirm", "gone")}
      <h2>Last step</h2><p>Are you sure that you want to erase it all?</p>${button("Yes", "erased")}
      <h2>Add a plot</h2><p>You can remove it later.</p>${button("Continue", "added")}`,
  );
  expect(called).toEqual(["added"]);
});

test("equal buttons are tried in each tab and each view", async () => {
  const opener = (role, name, words) =>
    `<button role="${role}" onclick="view = '${name}'; heading.textContent = '${words}'">${name}</button>`;
  const { called } = await explored(
    () => `<nav>${opener("button", "north", "North")}${opener("button", "south", "South")}</nav>
      <div role="tablist">${opener("tab", "east", "Beds")}${opener("tab", "west", "Beds")}</div>
      <h2 id="heading">Start</h2><button onclick="fetch('/api/' + view)">Apply</button><script>let view = "east"</script>`,
  );
  expect(called).toEqual(["east", "north", "south", "west"]);
});

test("hover opens each menu of a bar, menus of plain elements, and those that a handler builds", async () => {
  const { called } = await explored(
    () => `<style>.menu { display: none; position: absolute; margin: 0 } span:hover + .menu, .menu:hover { display: inline }</style>
      <div><span>File</span><b class="menu">${button("Open", "first")}</b></div>
      <div><span>Edit</span><b class="menu">${button("Copy", "second")}</b><br><span>View</span><b class="menu">${button("Zoom", "third")}</b></div>
      <div><span>Help</span><b class="menu"><i id="about">About</i></b></div>
      <p onmouseenter="built.innerHTML ||= menu.innerHTML">Go</p><p id="built"></p><template id="menu">${button("Jump", "built")}</template>
      <script>about.addEventListener("click", () => fetch("/api/plain"))</script>`,
  );
  expect(called).toEqual(["built", "first", "plain", "second", "third"]);
});

test("each branch of a wizard is taken, though the server keeps its step", async () => {
  const form = (action, fields) => `<form action="${action}">${fields}<button>Continue</button></form>`;
  const radios = ["farm", "park", "yard"].map(
    (kind) => `<label><input type="radio" name="kind" value="${kind}">${kind}</label>`,
  );
  const toStep = '<script>location.replace("/step")</script>';
  let kind;
  const { called } = await explored((url) => {
    const { pathname, searchParams } = new URL(url, "http://app.test");
    if (pathname === "/") return form("/choose", '<input aria-label="Name">');
    if (pathname === "/step")
      return kind
        ? form(`/api/${kind}`, `<input aria-label="Size of the ${kind}" required>`)
        : form("/choose", radios.join(""));
    if (pathname !== "/choose") return "Done";
    kind = searchParams.get("kind");
    return toStep;
  });
  expect(called).toEqual(["farm?", "park?", "yard?"]);
});

test("a hover that waits in a view that was left is returned to", async () => {
  const card = (inner) => `<div class="card"><span>Card</span><p>${inner}</p></div>`;
  const { called } = await explored(
    () => `<style>.card p { display: none } .card:hover p { display: block }</style>
      <main id="view">${card(`<button onclick="view.innerHTML = 'Gone'">Go</button>`)}${card(button("Pin", "pin"))}</main>`,
  );
  expect(called).toEqual(["pin"]);
});

test("the answer to a form is returned to by that form, and only a page that scrolls is scrolled", async () => {
  const choice = (name) => `<button onclick="fetch('/api/${name}'); document.body.innerHTML = ''">${name}</button>`;
  const pages = {
    "/": '<form method="post" action="/sent"><button>Send</button></form><a href="/pane">Pane</a>',
    "/sent": choice("keep") + choice("share"),
    "/pane": `<div style="position: fixed; inset: 0; overflow: auto" onscroll="fetch('/api/more')"><p style="height: 300vh">Long</p></div>`,
  };
  const { result, called } = await explored((url) => pages[url]);
  expect(called).toEqual(["keep", "more", "share"]);
  expect(result.endpoints.filter(({ url }) => url.endsWith("/sent")).map(({ method }) => method)).toEqual(["POST"]);
  expect(result.actions.filter(({ description }) => description.startsWith("scroll"))).toHaveLength(1);
});

test("a frame's next page is explored, though nothing else changes", async () => {
  const pages = {
    "/": `<iframe src="/first"></iframe><button onclick="frames[0].location.replace('/second')">Turn over</button>`,
    "/first": button("Dig", "dug"),
    "/second": button("Sow", "sown"),
  };
  const { called } = await explored((url) => pages[url]);
  expect(called).toEqual(["dug", "sown"]);
});
