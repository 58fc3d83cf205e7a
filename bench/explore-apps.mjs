// The apps that bench/explore.mjs explores. Every page is unlike all others, so each is a state of its own.
import { once } from "node:events";
import { createServer } from "node:http";

const BRANCHES = 4;
const VERBS = ["Water", "Feed", "Prune", "Weigh"];

/** A number in letters, as digits in an address would be taken for an id. None of these letters spells a month or a hex id. */
const LETTERS = "ghjkmpqwxz";
const wordOf = (number) => String(number).replace(/\d/g, (digit) => LETTERS[digit]);
const numberOf = (word) => Number([...word].map((letter) => LETTERS.indexOf(letter)).join(""));

/** A tree of `pages` pages, each with `buttons` buttons that call an endpoint of their own. It answers after `delay` ms. */
export async function startTree({ pages, buttons = 0, delay = 0 }) {
  const times = [];
  const server = createServer(({ url }, response) => {
    const [, first, second = wordOf(0)] = url.split("/");
    if (first === "favicon.ico") return void response.writeHead(404).end();
    times.push(performance.now());
    const children = Array.from({ length: BRANCHES }, (_, index) => numberOf(second) * BRANCHES + index + 1);
    const links = children
      .filter((child) => child < pages)
      .map(wordOf)
      .map((word) => `<a href="/${word}/${word}">Bed ${word}</a>`);
    const calls = VERBS.slice(0, buttons).map(
      (verb) => `<button onclick="fetch('/api/${second}/${verb}', { method: 'POST' })">${verb} ${second}</button>`,
    );
    const html =
      first === "api" ? "Done" : `<!doctype html><title>Bed ${second}</title>${calls.join("")}${links.join(" ")}`;
    setTimeout(() => response.writeHead(200, { "content-type": "text/html" }).end(html), delay);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    times,
    close: () => server.close().closeAllConnections(),
  };
}
