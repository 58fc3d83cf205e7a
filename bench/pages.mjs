// The pages that the benchmark runs on, served on the loopback.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

const at = (path) => fileURLToPath(new URL(path, import.meta.url));

const SETS = [
  { name: "news", root: at("../../shared/data"), folder: "news" },
  { name: "gentelella", root: at("../node_modules/gentelella/dist"), folder: "production" },
];
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

async function serve(root) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const body = await readFile(join(root, pathname)).catch(() => undefined);
    response
      .writeHead(body ? 200 : 404, { "content-type": TYPES[extname(pathname)] ?? "application/octet-stream" })
      .end(body);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

export async function servePages() {
  const pages = [];
  for (const { name, root, folder } of SETS) {
    if (!existsSync(join(root, folder))) {
      console.log(`Skipped the ${name} pages: their folder is absent.`);
      continue;
    }
    const origin = await serve(root);
    const files = (await readdir(join(root, folder))).filter((file) => file.endsWith(".html"));
    pages.push(...files.sort().map((file) => ({ set: name, file, url: `${origin}/${folder}/${file}` })));
  }
  return pages;
}

/** The pages ask for web fonts. Nothing may leave the loopback. */
export async function newPage(browser) {
  const page = await browser.newPage();
  await page.route(
    ({ hostname }) => hostname !== "127.0.0.1",
    (route) => route.abort(),
  );
  return page;
}
