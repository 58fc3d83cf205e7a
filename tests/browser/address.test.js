import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { urlOf } from "../../src/browser/navigation/address.ts";

test.each([
  ["localhost:3000", "http://localhost:3000/"],
  ["localhost", "http://localhost/"],
  [":8080/a", "http://localhost:8080/a"],
  ["127.0.0.1:8080/a?b=c d", "http://127.0.0.1:8080/a?b=c%20d"],
  ["[::1]:3000", "http://[::1]:3000/"],
  ["example.org", "https://example.org/"],
  ["example.org/docs/page.html", "https://example.org/docs/page.html"],
  ["example.org:8080", "http://example.org:8080/"],
  ["  <HTTP://Example.org/A>\r\n", "http://example.org/A"],
  ["bücher.example", "https://xn--bcher-kva.example/"],
  ["examples/app/index.html", pathToFileURL("examples/app/index.html").href],
])("%j means %s", (typed, url) => expect(urlOf(typed)).toBe(url));

test.each([
  ["", /neither a URL nor/],
  ["http://", /neither a URL nor/],
  ["two words", /neither a URL nor/],
  ["http//example.org", /neither a URL nor/],
  ["htp://example.org", /htp: is not a scheme/],
  ["javascript:alert(1)", /javascript: is not a scheme/],
  ["./missing.html", /no such file/],
  ["missing.html", /no such file/],
  ["./examples", /a folder/],
])("%j is refused with the cause", (typed, message) => expect(() => urlOf(typed)).toThrow(message));
