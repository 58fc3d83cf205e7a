// A search is words that must all be there, or an address as it was pasted.

const literal = (text: string): string => text.replace(/[^\w\s]/g, "\\$&");
const shapes = new Map<string, RegExp>();

/** Whether an address is one of a pattern's, on whatever host and with whatever else in its query. */
function fitsPattern(url: URL, pattern: string): boolean {
  const [, path = "", query, route = ""] = /^(?:\w+:\/\/[^/]*)?([^?#]*)(?:\?([^#]*))?(#[^?]*)?/.exec(pattern) ?? [];
  // Compiling a shape for each of thousands of patterns would take longer than a key press may.
  if (!url.pathname.startsWith(path.replace(/\{.*|\/$/s, ""))) return false;
  if (!shapes.has(pattern)) {
    const source = (path.replace(/\/$/, "") + route)
      .split(/\{\w+\}/)
      .map(literal)
      .join("[^/]+");
    shapes.set(pattern, new RegExp(`^${source}$`));
  }
  const own = url.pathname.replace(/\/$/, "") + (route && url.hash.replace(/^#!/, "#").replace(/\?.*/s, ""));
  const routes = [...new URLSearchParams(query)].every(([name, value]) => url.searchParams.get(name) === value);
  return routes && (shapes.get(pattern) as RegExp).test(own);
}

interface Searchable {
  /** In lower case. */
  text: string;
  pattern?: string;
}

export function matcherOf(typed: string): (item: Searchable) => boolean {
  const tests = typed
    .split(/\s+/)
    .filter(Boolean)
    .map((word) => {
      const isAddress = /^(?:\w+:\/\/|\/|[\w.-]+(?::\d+|\.[a-z]+)\/)/i.test(word);
      const url = isAddress
        ? URL.parse(/^[\w.-]+(?::\d+)?\/(?!\/)/.test(word) ? `http://${word}` : word, "http://host")
        : null;
      // Texts are kept without the app's origin.
      const words = [
        word,
        ...(url && !word.startsWith("/") && url.pathname !== "/" ? [url.pathname + url.search] : []),
      ].map((one) => one.toLowerCase());
      return ({ text, pattern }: Searchable): boolean =>
        words.some((one) => text.includes(one)) || (url !== null && pattern !== undefined && fitsPattern(url, pattern));
    });
  return (item) => tests.every((test) => test(item));
}
