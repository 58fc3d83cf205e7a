import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { expectOneError } from "../support/command.js";
import { outputIn } from "../support/explore.js";
import { test } from "../support/shell.js";
import { deadUrl, startSite } from "../support/site.js";

const HTML = { "content-type": "text/html" };
const LOGIN = "ada:quince:jam-77";
const basic = (login) => `Basic ${Buffer.from(login).toString("base64")}`;

test("a device, a colour scheme, a time zone, a place and a permission are emulated", async ({ here, site }) => {
  const url = site.add(`<meta name="viewport" content="width=device-width"><body><script>
    navigator.geolocation.getCurrentPosition(async ({ coords }) => document.body.append([
      innerWidth, /iPhone/.test(navigator.userAgent), matchMedia("(prefers-color-scheme: dark)").matches,
      Intl.DateTimeFormat().resolvedOptions().timeZone, coords.latitude,
      (await navigator.permissions.query({ name: "clipboard-read" })).state,
    ].join(" ")))</script>`);
  const flags = [
    "--device",
    "iphone 15",
    "--color-scheme",
    "dark",
    "--timezone",
    "europe/oslo",
    "--geolocation",
    "-33.9, 18.4",
  ];
  await here.ask("open", url, ...flags, "--permission", "clipboard-read");
  await here.ask("wait", "granted");
  expect(await here.ask("read")).toContain("393 true true Europe/Oslo -33.9 granted");
});

test("headers and credentials go only to the site that was opened", async ({ serve, site }) => {
  const seen = [];
  const guarded = (html) => (request, response) => {
    const { host, authorization, "x-api-key": key, "x-team": team } = request.headers;
    seen.push([host.split(":")[0], authorization, key, team].join());
    if (authorization === basic(LOGIN)) response.writeHead(200, HTML).end(html);
    else response.writeHead(401, { "www-authenticate": 'Basic realm="shed"' }).end("Locked");
  };
  const foreign = site.crossSite(site.add(guarded("")));
  const redirect = site.add((_, response) => response.writeHead(302, { location: foreign }).end());
  const { ask } = await serve("--http-credentials", LOGIN, "--header", "X-Api-Key: k3y", "--header", "X-Team:red");
  expect(
    await ask("navigate", {
      url: site.add(guarded(`Inside<img src="${foreign}"><iframe src="${redirect}"></iframe>`)),
    }),
  ).toContain("Inside");
  expect(new Set(seen)).toEqual(new Set(["127.0.0.1,,k3y,red", `127.0.0.1,${basic(LOGIN)},k3y,red`, "localhost,,,"]));
});

test("explore goes through a proxy to the loopback, signs in to both, and writes neither secret", async ({
  here,
  folder,
}) => {
  const target = await deadUrl();
  const proxied = [];
  const proxy = await startSite(({ url, headers }, response) => {
    if (headers["proxy-authorization"] !== basic("me:p@ss-word"))
      return response.writeHead(407, { "proxy-authenticate": "Basic" }).end();
    if (headers.authorization !== basic(LOGIN)) return response.writeHead(401, { "www-authenticate": "Basic" }).end();
    proxied.push(`${url} ${headers["x-auth-token"]}`);
    return response.writeHead(200, HTML).end(`<a href="/next">Next</a> ${headers["x-auth-token"]}`);
  });
  onTestFinished(proxy.close);
  const flags = ["--proxy", proxy.origin.replace("//", "//me:p%40ss-word@"), "--http-credentials", LOGIN];
  await here.ask("explore", target, "--out", folder, ...flags, "--header", "X-Auth-Token: t0ken-of-ours");
  expect(proxied).toContain(`${target}/next t0ken-of-ours`);
  expect(outputIn(folder)).not.toMatch(/t0ken-of|quince|ss-word/);
});

test("--insecure accepts a certificate that is otherwise refused", async ({ here, folder }) => {
  const pem = join(folder, "self.pem");
  execFileSync(
    "openssl",
    [..."req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost".split(" "), "-keyout", pem, "-out", `${pem}.crt`],
    { stdio: "ignore" },
  );
  const server = createServer({ key: readFileSync(pem), cert: readFileSync(`${pem}.crt`) }, (_, response) =>
    response.end("Behind TLS"),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `https://127.0.0.1:${server.address().port}`;
  expectOneError(await here.run("read", url), /certificate is not trusted/);
  expect(await here.ask("read", url, "--insecure")).toContain("Behind TLS");
});

test("--user-data-dir keeps a login for the next session, and lends it to an exploration", async ({
  here,
  site,
  folder,
}) => {
  const url = site.add("<script>document.title = 'Seen ' + document.cookie + localStorage.plot</script>");
  const flags = ["--user-data-dir", "profile"];
  await here.ask("open", url, ...flags);
  await here.ask("eval", "document.cookie = 'who=ada; max-age=999'; localStorage.plot = 7");
  expectOneError(await here.run("read", url, ...flags), /another browser is using its profile folder/);
  await here.ask("close");
  expect(await here.ask("read", url, ...flags)).toContain("Seen who=ada7");
  await here.ask("explore", url, "--out", "map", ...flags);
  expect(outputIn(join(folder, "map"))).toContain("Seen who=ada7");
});

test.for([
  [["--header", "Bearer hush"], /like 'Name: value'/],
  [["--http-credentials", "hush"], /like user:password/],
  [["--proxy", "ftp://me:hush@localhost"], /The proxy is no address/],
  [["--device", "iPhone 99"], /no device "iPhone 99". Some that exist: iPhone/],
  [["--timezone", "Mars"], /Europe\/Oslo/],
  [["--permission", "flying"], /no permission "flying"/],
])("%j is refused, and no secret repeated", async ([flags, message], { here }) => {
  const result = await here.run("read", "about:blank", ...flags);
  expectOneError(result, message, 2);
  expect(result.stderr).not.toContain("hush");
});
