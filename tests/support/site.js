import { once } from "node:events";
import { createServer } from "node:http";

const HTML = { "content-type": "text/html; charset=utf-8", "cache-control": "no-store" };
const PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><rect width="40" height="40"/></svg>';

/**
 * A server on the loopback. `add` takes HTML, or a request handler, and gives its URL. Also there:
 * `/reply?ms=&status=&body=`, `/hang`, and a picture at any `.svg` path. `handleAll` takes every request instead.
 */
export async function startSite(handleAll = undefined) {
  const routes = new Map();
  const server = createServer((request, response) => {
    const { pathname, searchParams: query } = new URL(request.url, "http://127.0.0.1");
    const route = handleAll ?? routes.get(pathname);
    if (typeof route === "function") route(request, response);
    else if (route !== undefined) response.writeHead(200, HTML).end(`<!doctype html>${route}`);
    else if (pathname.endsWith(".svg")) response.writeHead(200, { "content-type": "image/svg+xml" }).end(PICTURE);
    else if (pathname === "/reply") {
      const answer = () => response.writeHead(Number(query.get("status") ?? 200), HTML).end(query.get("body") ?? "");
      setTimeout(answer, Number(query.get("ms")));
    } else if (pathname !== "/hang") response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  const origin = `http://127.0.0.1:${port}`;
  return {
    origin,
    server,
    add(route, path = `/page${routes.size}`) {
      routes.set(path, route);
      return origin + path;
    },
    /** The same URL under another site's name, which gets a process of its own. */
    crossSite: (url) => url.replace("127.0.0.1", "localhost"),
    close: () => server.close().closeAllConnections(),
  };
}

/** A URL on the loopback at which nothing listens. */
export async function deadUrl() {
  const site = await startSite();
  site.close();
  return site.origin;
}
