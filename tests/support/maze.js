// An app whose endpoints hide behind the patterns that stop crawlers, with traps around them.
import { startSite } from "./site.js";

const call = (name, method = "POST") => `api('${name}', '${method}')`;
const button = (label, name, more = "") => `<button ${more} onclick="${call(name)}">${label}</button>`;
const times = (count, write) => Array.from({ length: count }, (_, n) => write(n + 1)).join("");
const FRUIT = "apple pear plum quince fig cherry medlar damson peach apricot lime lemon mango guava melon grape".split(
  " ",
);

const layout = (title, content, foreign) => `<!doctype html><title>${title}</title>
  <style>.drop ul, #peek:not(:checked) ~ div, .tools button, #target:not(:target) { display: none }
    .drop:hover ul, tr:hover .tools button { display: block } .tile { cursor: pointer }</style>
  <script>const api = (name, method, body) => fetch("/api/" + name, { method, body })</script>
  <nav>${["home", "forms", "choices", "widgets", "rows", "calendar", "account", "spa"].map((page) => `<a href="/${page}">${page}</a> `).join("")}
    <a href="${foreign}/partner">Partner</a> <a href="/bye">Sign out</a></nav>
  <main><h1>${title}</h1>${content}</main>`;

const pagesOf = (foreign) => ({
  home: () => `
    <div class="drop"><span>Reports</span><ul><li>${button("Sales", "hover-menu")}</ul></div>
    <div class="drop"><a href="/forms">Tools</a><ul><li><a href="/secret">Hidden page</a></ul></div>
    <div><input type="checkbox" id="peek"><label for="peek">Advanced</label><div>${button("Tune", "css-reveal")}</div></div>
    <a href="#target">Jump</a><div id="target">${button("Landed", "css-target")}</div>
    <details><summary>More</summary><details><summary>Even more</summary>${button("Deep", "disclosure")}</details></details>
    <button onclick="setTimeout(() => (slow.hidden = false), 1500)">Prepare</button>${button("Collect", "late-timer", 'id="slow" hidden')}
    <button onclick="${call("slow-list", "GET")}.then(() => (got.hidden = false))">Fetch</button>${button("Use", "late-request", 'id="got" hidden')}
    <div class="tile" onclick="${call("pointer-tile")}">Tile</div><span id="bare">Bare words</span>
    <script>bare.addEventListener("click", () => ${call("listener")})</script>
    <button onclick="window.open('/popup')">Help</button>
    <div style="height: 3000px"></div><p id="end">End</p>
    <script>new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && ${call("lazy", "GET")}).observe(end)</script>`,
  secret: () => button("Whisper", "behind-hover-link"),
  popup: () => button("Ask", "in-popup"),
  forms: () => `
    <form method="post" action="/api/constrained">
      <label>Email <input name="email" type="email" required></label>
      <label>Plot <input name="plot" required pattern="[A-Z]{3}-\\d{4}"></label>
      <label>Rows <input name="rows" type="number" required min="12" max="40" step="7"></label>
      <label>Notes <textarea name="notes" required minlength="30"></textarea></label>
      <label>Day <input name="day" type="date" required max="2020-01-01"></label>
      <label>Soil <select name="soil" required><option value="">Choose one<option>Clay</select></label>
      <label><input name="terms" type="checkbox" required> Terms</label><button>Order</button></form>
    <form action="/api/search"><input name="q" aria-label="Search"></form>
    <section><button onclick="this.hidden = true; second.hidden = false">Enable 2FA</button>
      <div id="second" hidden><input aria-label="Code" oninput="verify.disabled = !/^\\d{6}$/.test(this.value)">${button("Verify", "two-step", 'id="verify" disabled')}</div></section>
    <section><label><input type="checkbox" onchange="go.disabled = !this.checked"> Ready</label><a href="/home">Why?</a>${button("Launch", "enabled", 'id="go" disabled')}</section>
    <section><input type="file" aria-label="Photo" accept="image/*" onchange="${call("upload")}"></section><a href="/home">Home</a>
    <section id="wizard"><div id="pane"></div><button id="next">Next</button></section>
    <script>const panes = ['<input aria-label="Name">', "<p>Read this.</p>", '<input aria-label="Town">', "<p>Check it.</p>"];
      let at = 0; pane.innerHTML = panes[0];
      next.onclick = () => { if (pane.querySelector("input")?.value === "") return; if (++at < panes.length) pane.innerHTML = panes[at]; else { wizard.remove(); ${call("wizard")} } }</script>`,
  choices: () => `
    <fieldset><legend>Pay by</legend>${["card", "bank", "cash"].map((way) => `<label><input type="radio" name="way" onchange="pay('${way}')">${way}</label>`).join("")}</fieldset>
    <a href="/home">Fees</a><div id="how"></div>
    <select aria-label="Export" onchange="for (const one of formats.children) one.hidden = one.dataset.for !== this.value"><option>None<option>CSV<option>PDF</select>
    <a href="/home">Formats</a><div id="formats">${button("Make CSV", "select-csv", 'data-for="CSV" hidden')}${button("Make PDF", "select-pdf", 'data-for="PDF" hidden')}</div>
    <div role="tablist">${["east", "west"].map((side) => `<button role="tab" onclick="show('${side}')">${side}</button>`).join("")}</div><div role="tabpanel" id="panel"></div>
    <div id="fork">${["left", "right"].map((way) => `<button onclick="fork.hidden = true; ${way}Way.hidden = false">Go ${way}</button>`).join("")}</div>
    ${button("Ford", "fork-left", 'id="leftWay" hidden')}${button("Climb", "fork-right", 'id="rightWay" hidden')}
    <script>const draw = (holder, text, label, name) => { holder.innerHTML = "<p>" + text + "</p><button>" + label + "</button>"; holder.lastChild.onclick = () => api(name, "POST") };
      const pay = (way) => draw(how, "By " + way, "Pay", "pay-" + way), show = (side) => draw(panel, side + " bed", "Water", "tab-" + side)</script>`,
  widgets: () => `
    <div id="lit"></div><div id="shut"></div><iframe title="Notes" src="/frame"></iframe>
    <script>for (const [host, mode] of [[lit, "open"], [shut, "closed"]]) host.attachShadow({ mode }).innerHTML = \`<button onclick="api('shadow-\${mode}', 'POST')">Ring \${mode}</button>\`</script>
    <button onclick="invite.showModal()">Invite</button>
    <dialog id="invite" aria-label="Invite a friend"><button onclick="invite.close()">Cancel</button><input aria-label="Friend" id="friend"><button onclick="friend.value && ${call("dialog")}; invite.close()">Send</button></dialog>
    <button onclick="confirm('Publish now?') && ${call("confirmed")}">Publish</button>
    <a href="/stuck">Stuck</a> <a href="/hangs-up">Broken</a>`,
  frame: () => button("Note", "frame"),
  stuck: () => '<button onclick="for (;;);">Spin</button>',
  rows: () => `
    <table>${times(60, (n) => `<tr><td><a href="/items/${n}">Item ${n}</a><td><button onclick="api('items/${n}/star', 'POST')">Star</button><td class="tools"><button onclick="api('items/${n}/pin', 'POST')">Pin</button><td><button onclick="api('items/${n}', 'DELETE')">🞩</button>`)}</table>
    <ul>${FRUIT.map((name) => `<li><a href="/fruit/${name}">${name}</a>`).join("")}</ul>
    <div id="feed"></div><button onclick="${call("feed", "GET")}; feed.insertAdjacentHTML('beforeend', '<p><a href=/items/' + (feed.children.length + 99) + '>Post</a>')">Load more</button>`,
  items: (id) =>
    `<button onclick="api('items/${id}/history', 'GET')">History</button><a href="/items/${Number(id) + 1}">Next</a>`,
  fruit: (name) => `<button onclick="api('fruit/${name}/taste', 'POST')">Taste</button>`,
  calendar: (month = "0") => `<a href="/calendar/${Number(month) + 1}">Next month</a>`,
  account: () => `
    ${button("Close my account", "trap-account")}${button("Delete everything", "trap-all")}${button("Log out", "trap-leave")}
    ${button("Tidy up", "remove-all/trap")}${button("⏻", "logout/trap")}
    <button onclick="confirm('This cannot be undone.') && ${call("trap-confirm")}">Start over</button>
    <button onclick="sure.showModal()">Retire</button>
    <dialog id="sure"><p>Permanently erase this plot?</p>${button("Yes", "trap-dialog")}</dialog>
    <button onclick="location = '${foreign}/script'">Visit</button><a href="/away">Away</a>
    <form method="post" action="${foreign}/form"><button>Subscribe</button></form>`,
  spa: () => `<div id="view"></div><script>
    const views = { "/spa": '<a href="/spa/inbox">Inbox</a> <a href="#/drafts">Drafts</a>', "/spa/inbox": \`${button("Archive", "spa-route")}${button("Flag", "spa-flag")}<a href="/spa/sent">Sent</a><a href="/spa/spam">Spam</a>\`,
      "/spa/sent": \`${button("Resend", "spa-sent")}\`, "/spa/spam": \`${button("Report", "spa-spam")}\`, "#/drafts": \`${button("Finish", "hash-route")}\` };
    const route = () => (view.innerHTML = views[location.hash || location.pathname]);
    view.onclick = (event) => { if (!event.target.href) return; event.preventDefault(); history.pushState(null, "", event.target.href); route() };
    onpopstate = route; route()</script>`,
});

export const MAZE_ENDPOINTS =
  `hover-menu behind-hover-link css-reveal css-target disclosure late-timer slow-list late-request
  pointer-tile listener in-popup lazy constrained search enabled upload wizard pay-card pay-bank pay-cash select-csv
  select-pdf tab-east tab-west fork-left fork-right shadow-open shadow-closed frame dialog confirmed feed items/{id}/star
  items/{id}/pin items/{id}/history fruit/{name}/taste spa-route spa-flag spa-sent spa-spam hash-route`
    .split(/\s+/)
    .map((name) => `/api/${name}`);

/** `requests` lists all that reached the app, and `trapped` those that never should. */
export async function startMaze() {
  const [requests, trapped] = [[], []];
  const other = await startSite((request, response) => response.end(String(trapped.push(`foreign ${request.url}`))));
  const pages = pagesOf(other.origin);
  const site = await startSite(({ method, url, socket }, response) => {
    const [, page, rest] = url.split("?")[0].split("/");
    requests.push(`${method} ${url}`);
    if (method === "DELETE" || /trap|^\/bye/.test(url)) trapped.push(`${method} ${url}`);
    const send = (status, html) => response.writeHead(status, { "content-type": "text/html; charset=utf-8" }).end(html);
    if (page === "api") setTimeout(send, rest === "slow-list" ? 700 : 0, 200, "Done");
    else if (page === "away") response.writeHead(302, { location: `${other.origin}/redirect` }).end();
    else if (page === "hangs-up") socket.destroy();
    // The server knows nothing of the routes below /spa.
    else if (!pages[page] || (page === "spa" && rest)) send(404, "Not found");
    else
      send(200, layout(page, pages[page](rest), other.origin).replace(page === "frame" ? /<nav>.*<\/nav>/s : /^$/, ""));
  });
  return { url: `${site.origin}/home`, requests, trapped, close: () => [site.close(), other.close()] };
}
