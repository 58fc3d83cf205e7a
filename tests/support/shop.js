// A small shop with a page full of noise, to which one regression or one harmless change can be applied.
import { text as textOf } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { startSite } from "./site.js";

export const SHOP_PASSWORD = "quince-jam-77";
const PRICES = { Kale: 6, "Kale seeds": 2.5, Leek: 4 };
const NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"];

/** Each is one or more `[old, new]` edits of what the server sends, or an answer of its own for one request. */
export const REGRESSIONS = {
  "dead handler: add": { edit: [["add(this)", ""]] },
  "dead handler: voucher": { edit: [["voucher.hidden = false", ""]] },
  "dead handler: remove": { edit: [["drop(this)", ""]] },
  "dead handler: gift wrap": { edit: [["wrapNote.hidden = !this.checked", ""]] },
  "wrong number: count": { edit: [["count.textContent = basket.count", "count.textContent = basket.count + 1"]] },
  "wrong number: line": { edit: [["<td>12.00", "<td>21.00"]] },
  "wrong number: total": {
    edit: [["total.textContent = basket.total", "total.textContent = [...basket.total].reverse().join('')"]],
  },
  "wrong number: paid": { edit: [["paid 12.00", "paid 21.00"]] },
  "wrong number: sent": { edit: [["quantity: 1", "quantity: 10"]], capped: true },
  "failed request: add": { answer: ["POST /api/basket", 500], edit: [] },
  "failed request: silent": { answer: ["POST /api/wishes", 500] },
  "failed request: hang-up": { answer: ["POST /api/wishes", 0] },
  "failed request: refused": { answer: ["POST /api/wishes", 403] },
  "unsent request: wish": { edit: [["send('/api/wishes', { town: 1 });", ""]] },
  "unsent request: remove": { edit: [["await send('/api/drop', { item })", "{ total: '12.00' }"]] },
  "missing field: in the page": { edit: [['<p><label>Telephone <input name="telephone"></label>', ""]] },
  "missing field: in the request": { edit: [['name="town"', ""]] },
  "script error: on a click": { edit: [["wished.hidden = false", "wished.hidden = false; track()"]] },
  "script error: on load": { edit: [["<h1>Basket</h1>", "<h1>Basket</h1><script>undefinedThing.start()</script>"]] },
  "wrong redirect: sign-in": { redirect: ["/shop", "/shop/offers"] },
  "wrong redirect: order": { redirect: ["/orders/", "/shop?"] },
  "wrong order: products": { reversed: true },
  "wrong text: confirmation": { edit: [["Thank you", "Something went wrong"]] },
};

export const HARMLESS = {
  "classes: renamed": {
    edit: [
      ['class="item"', 'class="css-1x9z"'],
      ['class="go"', 'class="btn btn-lg"'],
    ],
  },
  "classes: restyled": {
    edit: [
      [
        "<title>",
        "<style>body { font: 20px serif; margin: 3em } button { padding: 1em; text-transform: uppercase }</style><title>",
      ],
    ],
  },
  "classes: ids added": { edit: [["<form ", '<form id="f-8d2k" ']] },
  "wrappers: main": {
    edit: [
      ["<main>", "<div><section><main><div>"],
      ["</main>", "</div></main></section></div>"],
    ],
  },
  "wrappers: labels": { edit: [[">Add to basket<", "><span><b>Add</b> to basket</span><"]] },
  "wrappers: total in blocks": { edit: [["<p>Total <b", "<div><div>Total</div> <b style='display: block'"]] },
  "wrappers: list to cards": {
    edit: [
      ["<ul id=goods>", "<div id=goods>"],
      ['<li class="item">', "<article>"],
      ["</li>", "</article>"],
      ["</ul><!--goods-->", "</div>"],
    ],
  },
  "wrappers: cells": { edit: [["<td>", "<td><span class=cell>"]] },
  "order: menu": {
    edit: [['<a href="/shop">Shop</a> <a href="/help">Help</a>', '<a href="/help">Help</a> <a href="/shop">Shop</a>']],
  },
  "order: fields": {
    edit: [
      ['<p><label>Telephone <input name="telephone"></label>', ""],
      ["<p><label>Town", '<p><label>Telephone <input name="telephone"></label><p><label>Town'],
    ],
  },
  "added: banner": { edit: [["<main>", "<p role=status>Free delivery until 9 May</p><main>"]] },
  "added: product": {
    edit: [
      ["<ul id=goods>", '<ul id=goods><li class="item"><b>Curly Kale</b> 7.00 <button>Add to basket</button></li>'],
    ],
  },
  "added: column": {
    edit: [
      ["<td>Kale<", "<td>Kale<td>In stock<"],
      ["<td>Leek<", "<td>Leek<td>In stock<"],
    ],
  },
  "added: optional field": {
    edit: [["<p><label>Town", '<p><label>Company <input name="company"></label><p><label>Town']],
  },
  "added: request": { edit: [["<main>", "<script>fetch('/api/tips')</script><main>"]] },
  "added: footer": { edit: [["</main>", "</main><footer><a href=/help>Imprint</a> Since 1987</footer>"]] },
  "slower: API": { delay: ["/api/", 900] },
  "slower: pages": { delay: ["/basket", 1500] },
  "slower: late button": {
    edit: [
      [
        '<button class="go">Place order',
        "<script>setTimeout(() => (late.hidden = false), 1500)</script><button id=late hidden>Place order",
      ],
    ],
  },
};

const SCRIPT = `<script>
  const send = (path, body) => fetch(path, { method: "POST", body: JSON.stringify(body) }).then((reply) => reply.json(), () => ({}));
  const itemOf = (button) => button.closest("li, article, tr").querySelector("b, td").textContent;
  async function add(button) { const basket = await send('/api/basket', { item: itemOf(button), quantity: 1 }); count.textContent = basket.count }
  async function drop(button) { const item = itemOf(button), basket = await send('/api/drop', { item }); button.closest("tr").remove(); total.textContent = basket.total }
  setInterval(() => (clock.textContent = new Date().toISOString().slice(11, 19)), 1000)</script>`
  .replaceAll("(button)", "(pressed)")
  .replaceAll("button.", "pressed.");

/** Set `change` to one of the above. `asked` lists the writes that reached it. */
export async function startShop() {
  const baskets = new Map();
  let visits = 0;
  const shop = { change: {}, asked: [], orders: 1041 };
  const totalOf = (basket) => [...basket].reduce((sum, [item, count]) => sum + PRICES[item] * count, 0).toFixed(2);
  const countOf = (basket) => [...basket.values()].reduce((sum, count) => sum + count, 0);
  const layout = (content, basket) => `<!doctype html><title>Seed Shop</title>${SCRIPT}
    <nav><a href="/shop">Shop</a> <a href="/help">Help</a></nav><main>${content}
    <p>You are visitor number ${4000 + ++visits}. It is <span id=clock>${new Date().toISOString().slice(11, 19)}</span>.</p>
    <div class="advert">Try ${NAMES[visits % NAMES.length]}'s compost</div>
    ${basket ? `<p>Items: <b id=count>${countOf(basket)}</b></p><a href="/basket">Basket</a>` : ""}</main>`;
  const pages = {
    "/": () => `<h1>Sign in</h1><form method="post" action="/login"><p><label>User <input name="user"></label>
      <p><label>Password <input name="password" type="password"></label><p><button class="go">Sign in</button></form>`,
    "/shop": () => {
      const goods = Object.entries(PRICES).map(
        ([name, price]) =>
          `<li class="item"><b>${name}</b> ${price.toFixed(2)} <button onclick="add(this)">Add to basket</button></li>`,
      );
      return `<h1>Goods</h1><ul id=goods>${(shop.change.reversed ? goods.reverse() : goods).join("")}</ul><!--goods-->
        <button onclick="send('/api/wishes', { town: 1 }); wished.hidden = false">Save as wishlist</button><p id=wished hidden>Your wishlist is saved.</p>
        <h2>Others bought</h2><ul>${[0, 1, 2].map((n) => `<li>${NAMES[(visits + n) % NAMES.length]} bought beans, ${n + 2} minutes ago`).join("")}</ul>`;
    },
    "/basket": (
      basket,
    ) => `<h1>Basket</h1><table>${[...basket].map(([item, count]) => `<tr><td>${item}<td>${count}<td>${(PRICES[item] * count).toFixed(2)}<td><button onclick="drop(this)">Remove</button>`).join("")}</table>
      <p>Total <b id=total>${totalOf(basket)}</b></p>
      <button onclick="voucher.hidden = false">I have a voucher</button><label id=voucher hidden>Code <input></label>
      <form method="post" action="/order"><p><label>Town <input name="town"></label><p><label>Telephone <input name="telephone"></label>
      <p><label>Delivery <select name="delivery"><option value=p>Post<option value=c>Courier</select></label>
      <p><label><input type="checkbox" onchange="wrapNote.hidden = !this.checked"> Gift wrap</label><p id=wrapNote hidden>It will come in brown paper.</p>
      <p><button class="go">Place order</button></form>`,
    "/orders": (
      basket,
      id,
    ) => `<h1>Thank you</h1><p>Order ${id} goes to ${basket.town}. You paid ${totalOf(basket)}.</p><p>Parcel ${700 + visits} of this week</p>
      <ul>${[id - 1, id].map((one) => `<li><a href="/receipts/${one}">Receipt ${one}</a>`).join("")}</ul>`,
    "/receipts": (_, id) => `<h1>Receipt ${id}</h1>`,
  };
  const site = await startSite(async (request, response) => {
    const { edit = [], answer = [], delay = [], redirect = [], capped } = shop.change;
    const { pathname: path } = new URL(request.url, "http://shop.test");
    const body = await textOf(request);
    const basket = baskets.get(/visit=(\w+)/.exec(request.headers.cookie)?.[1]);
    const go = (place, headers) =>
      response
        .writeHead(303, { location: place.replace(...(redirect.length > 0 ? redirect : ["", ""])), ...headers })
        .end();
    if (request.method === "POST") shop.asked.push(`${path} ${body}`);
    if (path.startsWith(delay[0])) await sleep(delay[1]);
    if (answer[0] === `${request.method} ${path}`)
      return answer[1] ? response.writeHead(answer[1]).end("{}") : request.socket.destroy();
    if (path === "/login") {
      if (new URLSearchParams(body).get("password") !== SHOP_PASSWORD) return go("/");
      baskets.set(`v${baskets.size}`, new Map());
      return go("/shop", { "set-cookie": `visit=v${baskets.size - 1}` });
    }
    if (path === "/order") {
      basket.town = new URLSearchParams(body).get("town") ?? "Ely";
      return go(`/orders/${++shop.orders}`);
    }
    if (path.startsWith("/api/")) {
      const { item, quantity } = JSON.parse(body || "{}");
      if (path === "/api/basket") basket.set(item, (basket.get(item) ?? 0) + (capped ? 1 : quantity));
      if (path === "/api/drop") basket.delete(item);
      return response.end(JSON.stringify(basket ? { count: countOf(basket), total: totalOf(basket) } : {}));
    }
    const [, name, id] = path.split("/");
    const page = pages[`/${name}`];
    if (!page) return response.writeHead(404).end();
    const html = edit.reduce((text, [old, now]) => text.replaceAll(old, now), layout(page(basket, Number(id)), basket));
    return response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(html);
  });
  return Object.assign(shop, { url: `${site.origin}/`, close: site.close });
}

/** Buys two kale and drops a leek, with an observer that has been attached to a recorder. */
export async function buyKale(observer, url) {
  const inRow = async (row, label) => {
    const items = observer.items();
    const { control } = items
      .slice(items.findIndex(({ text }) => text.replace(/ [\d.]+$/, "") === row))
      .find(({ text }) => text === label);
    return observer.act({ action: "click", ref: control.ref });
  };
  const click = (query, role = undefined) => observer.act({ action: "click", query, role });
  await observer.goto(url);
  await observer.act({ action: "fill", query: "User", value: "ada" });
  await observer.act({ action: "fill", query: "Password", value: SHOP_PASSWORD });
  await click("Sign in", "button");
  for (const row of ["Kale", "Kale", "Leek"]) await inRow(row, "Add to basket");
  await click("Save as wishlist");
  await click("Basket");
  await inRow("Leek", "Remove");
  await click("I have a voucher");
  await observer.act({ action: "fill", query: "Town", value: "Ely" });
  await observer.act({ action: "select", query: "Delivery", value: "Courier" });
  await observer.act({ action: "check", query: "Gift wrap" });
  const { url: order } = await click("Place order");
  await click(`Receipt ${order.split("/").at(-1)}`);
}
