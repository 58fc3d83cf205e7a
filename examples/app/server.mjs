// A small app to try pagedelta on. Run this file to serve it by itself.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

/** Slow enough that a fixed short sleep would miss the reply. */
const API_DELAY_MS = 250;

/** `edit` makes another version of the page. The file is read for each request, so a change to it shows at once. */
export async function serveApp(port = 0, edit = (html) => html) {
  const server = createServer(async (request, response) => {
    if (!request.url.startsWith("/api/")) {
      const page = edit(await readFile(new URL("index.html", import.meta.url), "utf8"));
      response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(page);
      return;
    }
    await sleep(API_DELAY_MS);
    // One endpoint is broken on purpose, to show a failure that the page itself keeps quiet about.
    response
      .writeHead(request.url === "/api/backup-codes" ? 500 : 200, { "content-type": "application/json" })
      .end("{}");
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close().closeAllConnections() };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log((await serveApp(Number(process.argv[2] ?? 0))).url);
