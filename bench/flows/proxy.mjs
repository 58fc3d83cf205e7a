// A proxy in front of one app, which changes the traffic by a seed's rules.
import { once } from "node:events";
import { createServer, request } from "node:http";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";

/** Without these the app sends each reply whole and uncompressed, so that a rule can read it. */
const DROPPED = ["accept-encoding", "if-none-match", "if-modified-since", "transfer-encoding", "connection"];
/** One side hung up, as a browser does when it leaves a page. */
const HUNG_UP = ["ECONNRESET", "EPIPE", "ERR_STREAM_PREMATURE_CLOSE", "ERR_STREAM_UNABLE_TO_PIPE"];

const without = (headers, names) =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !names.includes(name)));
const fits = (pattern, text) => !pattern || text.search(pattern) >= 0;

function isMatch(rule, { method, url, body }) {
  if ((rule.method ?? method) !== method || !fits(rule.url, url) || !fits(rule.body, String(body))) return false;
  rule.matched++;
  return (rule.nth ?? rule.matched) === rule.matched;
}

function rewritten(text, { replace, script, style }) {
  if (replace)
    return replace.regex ? text.replace(replace.regex, replace.with) : text.split(replace.text).join(replace.with);
  const tag = script ? `<script>${script}</script>` : `<style>${style}</style>`;
  return text.replace(/<\/head>/i, (end) => `${tag}${end}`);
}

/** Returns the same bytes if no rule changes them, as they may not be text. */
function applied(rules, content) {
  let result = content;
  for (const rule of rules) {
    const text = rewritten(String(result), rule);
    if (text === String(result)) continue;
    rule.fired++;
    result = text;
  }
  return result;
}

async function relay(incoming, outgoing, port, allRules) {
  const sent = { method: incoming.method, url: incoming.url, body: await buffer(incoming) };
  const rules = allRules.filter((rule) => isMatch(rule, sent));
  const replacing = (part) => rules.filter(({ replace }) => replace?.in === part);
  for (const rule of rules.filter(({ delay }) => delay)) {
    rule.fired++;
    await sleep(rule.delay);
  }
  const ending = rules.find(({ cut, respond }) => cut || respond);
  if (ending) {
    ending.fired++;
    if (ending.cut) return outgoing.destroy();
    const { status, headers, body } = ending.respond;
    return outgoing.writeHead(status, { "content-type": "text/html; charset=utf-8", ...headers }).end(body);
  }

  const body = applied(replacing("request"), sent.body);
  // The Host header stays, so the app's own links lead back to the proxy.
  const headers = { ...without(incoming.headers, DROPPED), "content-length": Buffer.byteLength(body) };
  const path = applied(replacing("url"), sent.url).replace(/[^!-~]+/g, encodeURI);
  const [reply] = await once(
    request({ host: "127.0.0.1", port, method: sent.method, path, headers, agent: false }).end(body),
    "response",
  );
  const type = reply.headers["content-type"] ?? "";
  const changing = rules.filter(
    ({ replace, script, style }) => replace?.in === "reply" || ((script || style) && type.includes("html")),
  );
  const passed = without(reply.headers, ["connection", "transfer-encoding"]);
  if (changing.length === 0 || type.includes("event-stream")) {
    outgoing.writeHead(reply.statusCode, passed).flushHeaders();
    return pipeline(reply, outgoing);
  }
  const content = applied(changing, await buffer(reply));
  outgoing.writeHead(reply.statusCode, { ...passed, "content-length": Buffer.byteLength(content) }).end(content);
}

/** It listens before its app starts, because the app must be told the proxy's address. */
export async function startProxy() {
  let [appPort, rules, requests] = [undefined, [], []];
  const server = createServer((incoming, outgoing) => {
    const log = requests;
    outgoing.on("finish", () => log.push(`${incoming.method} ${incoming.url} ${outgoing.statusCode}`));
    relay(incoming, outgoing, appPort, rules).catch((error) => {
      if (!HUNG_UP.includes(error.code)) console.error(`The proxy failed at ${incoming.url}: ${error.message}`);
      outgoing.destroy();
    });
  });
  // A browser that reuses a connection just as it times out would see a failure that no seed made.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    forwardTo(port) {
      appPort = port;
    },
    /** Replaces the rules. Returns them, each with a live count `fired`, and the live list of `requests`. */
    use(given = []) {
      [rules, requests] = [given.map((rule) => ({ ...rule, matched: 0, fired: 0 })), []];
      return { rules, requests };
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
