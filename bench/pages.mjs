// The pages that the benchmark runs on, served on the loopback.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { EMPTY_PAGE, receiveReport, withWatcher } from "./watcher.mjs";

const at = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Nobody may profile these sites, so that their figures tell what to expect of any other. */
const heldOut = (name, folder, ...only) => ({ name, root: at(`node_modules/${name}`), folder, only });

const SETS = [
  { name: "news", root: at("../../shared/data"), folder: "news" },
  { name: "gentelella", root: at("../node_modules/gentelella/dist"), folder: "production" },
  heldOut("startbootstrap-sb-admin-2", ".", "index.html", "tables.html"),
  heldOut("material-dashboard", "pages", "dashboard.html", "billing.html"),
  heldOut("startbootstrap-agency", "dist", "index.html"),
  heldOut("spectre.css", "docs/elements", "forms.html", "tables.html"),
];
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** The pages ask for web fonts and adverts. Nothing may leave the loopback, whichever tool drives the browser. */
const POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:";

async function serve(root) {
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, "http://127.0.0.1");
    if (url.pathname === "/report") return receiveReport(request, url).then(() => response.end());
    const body =
      url.pathname === EMPTY_PAGE
        ? "<head></head>Empty"
        : await readFile(join(root, url.pathname)).catch(() => undefined);
    const headers = { "content-type": TYPES[extname(url.pathname)] ?? "application/octet-stream" };
    response.writeHead(body ? 200 : 404, { ...headers, "content-security-policy": POLICY });
    response.end(body && withWatcher(body, url));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

export async function servePages() {
  const pages = [];
  for (const { name, root, folder, only } of SETS) {
    if (!existsSync(join(root, folder))) {
      console.log(`Skipped the ${name} pages: their folder is absent.`);
      continue;
    }
    const origin = await serve(root);
    const files = only ?? (await readdir(join(root, folder))).filter((file) => file.endsWith(".html"));
    for (const file of files.toSorted()) {
      // Each news page comes from a site of its own.
      const site = name === "news" ? basename(file, ".html") : name;
      pages.push({
        set: name,
        site,
        file,
        name: `${name}/${file}`,
        url: `${origin}/${folder}/${file}`,
        isHeldOut: !!only,
      });
    }
  }
  return pages;
}

/** The address of a page of the admin theme. */
export const urlOf = (pages, file) => new URL(file, pages.find(({ set }) => set === "gentelella").url).href;

export const ROW_ELEMENTS = 9;
const row = (n) =>
  `<tr><td><a href="#seed-${n}">Seed ${n}</a></td><td><span class="badge">in <b>stock</b></span></td>
   <td>${n % 90} days</td><td><button>Order</button></td></tr>`;

/** A styled table of about this many elements, under a bar whose "Add" button adds one control. */
export const catalogue = (elements) => `<!doctype html><title>Seeds</title>
  <style>
    td { padding: 4px 8px } tr:nth-child(even) { background: #eee } tr:hover { background: #ddf }
    .badge { display: inline-block; border-radius: 4px } .sold .badge::after { content: " (sold out)" }
  </style>
  <nav><button onclick="this.parentNode.append(Object.assign(document.createElement('button'), { textContent: 'Bed ' + this.parentNode.children.length }))">Add</button>
    <button>Nothing</button></nav>
  <table>${Array.from({ length: Math.round(elements / ROW_ELEMENTS) }, (_, n) => row(n)).join("")}</table>`;

export async function onNewPage(browser, load, use, options = {}) {
  const page = await browser.newPage(options);
  try {
    await load(page);
    return await use(page);
  } finally {
    await page.close();
  }
}

/** The page is laid out before anything is timed. */
export const showing = (html) => async (page) => {
  await page.setContent(html, { timeout: 0 });
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn, 200))));
};
