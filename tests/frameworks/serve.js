// Builds and serves the apps.
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { build } from "esbuild";
import { startSite } from "../support/site.js";

/** How long a slow server takes: longer than any gap that a wait would bridge by luck. */
export const SLOW_MS = 600;
const TYPES = { ".html": "text/html; charset=utf-8", ".js": "text/javascript", ".css": "text/css" };

export const at = (path) => fileURLToPath(new URL(path, import.meta.url));

const BUNDLED = { bundle: true, write: false, jsx: "automatic", define: { "process.env.NODE_ENV": '"production"' } };

export async function bundle(entry, options = {}) {
  const { outputFiles } = await build({ ...BUNDLED, entryPoints: [at(entry)], ...options });
  return outputFiles[0].text;
}

/** Serves a folder, and the installed packages under `/node_modules`. `routes` come first: a text, or a handler. */
export async function serve(folder, routes = {}, beforeFile = () => {}) {
  const site = await startSite(async (request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const path = pathname === "/" ? "/index.html" : pathname;
    if (typeof routes[path] === "function") return routes[path](request, response);
    await beforeFile(path);
    const file = join(path.startsWith("/node_modules/") ? at(".") : folder, path);
    const body = routes[path] ?? (await readFile(file).catch(() => undefined));
    return response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "text/plain" }).end(body);
  });
  return { url: `${site.origin}/`, close: site.close };
}

export const serveScript = (script, routes = {}) =>
  serve(at("apps"), {
    ...routes,
    "/index.html": '<!doctype html><div id="app"></div><script type="module" src="/app.js"></script>',
    "/app.js": script,
  });

/** Serves a script with the styles that it imports. */
export async function serveWidget(entry) {
  const { outputFiles } = await build({
    ...BUNDLED,
    entryPoints: [at(entry)],
    outdir: "/",
    loader: { ".ttf": "dataurl" },
  });
  const textOf = (extension) => outputFiles.find(({ path }) => path.endsWith(extension))?.text ?? "";
  return serve(at("apps"), {
    "/index.html": `<!doctype html><style>${textOf(".css")}</style><div id="app"></div><script type="module" src="/app.js"></script>`,
    "/app.js": textOf(".js"),
  });
}

/** Runs a framework's own build into a scratch folder, and serves that. */
export async function serveBuild(folder, command, beforeFile) {
  const out = mkdtempSync(join(tmpdir(), "pagedelta-"));
  const env = { ...process.env, NODE_ENV: "production", ASTRO_TELEMETRY_DISABLED: "1" };
  await promisify(execFile)(process.execPath, [at(command), "build", "--outDir", out], { cwd: at(folder), env });
  const { url, close } = await serve(out, {}, beforeFile);
  return { url, close: () => [close(), rmSync(out, { recursive: true })] };
}

export const slowly = () => sleep(SLOW_MS);
