// A flow's texts as JavaScript strings and patterns. Each goes in through JSON, and so stays a string.

import { filled, mark, outsideHoles, PLACEHOLDER } from "../../effect/marks.js";
import { Noise, sourceOf } from "../../effect/noise.js";
import { CELL } from "../../model/effect.js";
import { literal } from "../../model/fit.js";
import { variableCode } from "../../snapshot/targets/step-code.js";
import type { Values } from "../format/parameters.js";
import { DIGEST, holdsDigest } from "../secrets/shown.js";

const json = JSON.stringify;
/** Stands for a placeholder while a pattern is made. */
const HOLE = /\0([\w\\.-]+)\0/;

export const HELPERS = {
  named: String.raw`const named = (label) => new RegExp("^\\W*" + spaced(label) + "\\W*$");`,
  words: "const words = (text) => new RegExp(spaced(text));",
  spaced: String.raw`const spaced = (text) => text.split(" ").map(plain).join("\\s*");`,
  plain: String.raw`const plain = (text) => text.replace(/[^\w\s]/g, "\\$&");`,
  typed: String.raw`const lastTyped = new Map();
/** An otpauth:// URL is typed as its present code. https://www.rfc-editor.org/rfc/rfc6238 */
function typed(secret) {
  if (!/^\s*otpauth:/i.test(secret)) return secret;
  const query = Object.fromEntries(new URL(secret).searchParams);
  const { algorithm = "sha1", digits = 6, period = 30 } = query;
  const bitsOf = (letter) => "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567".indexOf(letter).toString(2).padStart(5, "0");
  const bytes = query.secret.toUpperCase().match(/[A-Z2-7]/g).map(bitsOf).join("").match(/.{8}/g);
  const counter = Buffer.alloc(8);
  counter.writeBigUInt64BE(BigInt(Math.floor(Date.now() / 1000 / period)));
  const mac = crypto.createHmac(algorithm, Buffer.from(bytes.map((byte) => parseInt(byte, 2)))).update(counter).digest();
  const code = String((mac.readUInt32BE(mac.at(-1) & 15) & 0x7fffffff) % 10 ** digits).padStart(digits, "0");
  return lastTyped.set(secret, code).get(secret);
}
const echoed = (secret) => lastTyped.get(secret) ?? secret;`,
  revealed: String.raw`const tokens = new Map();
/** The token on the page that has this digest. */
async function revealed(page, digest) {
  const fits = (word) => {
    const hash = crypto.createHash("sha256").update(word).digest("hex");
    return digest.endsWith(hash.slice(0, 12)) || digest === "redacted_" + word.slice(-4) + "x" + hash.slice(0, 2);
  };
  const read = (all) => all.flatMap((one) => [one.value, ...[...one.attributes, ...one.childNodes].map((node) => node.nodeValue)]);
  await expect.poll(async () => {
    const text = (await Promise.all(page.frames().map((frame) => frame.locator("*").evaluateAll(read)))).flat().join("\n");
    const words = [/[\w+-]{8,}=*/g, /[\w+/-]{8,}=*/g, /[!-~]{7,}[^\s.,;:)]/g, /\d{4}(?: \d{4,6}){2,3}/g].flatMap((one) => text.match(one) ?? []);
    return tokens.set(digest, tokens.get(digest) ?? words.find(fits)).get(digest) !== undefined;
  }, "a token with the digest " + digest).toBe(true);
  return tokens.get(digest);
}`,
  inside: `/** A control in the smallest part of the page that also has these words. */
function inside(root, words, control) {
  const holders = root.locator("*").filter({ has: control });
  return holders.filter({ has: words }).or(holders.and(words)).last().locator(control);
}`,
};

type SecretUse = "typed" | "opened" | "echoed";

export class TextWriter {
  /** Those that the code so far calls. */
  readonly helpers = new Set<keyof typeof HELPERS>();

  /** For the step that is being written. */
  noise = new Noise({ typed: [], made: new Map(), namesRecord: () => false });

  constructor(
    private readonly parameters: Values,
    private readonly secrets: string[],
  ) {}

  /** Playwright joins the texts of elements with nothing between. */
  words(template: string, isWhole = false): string {
    // A mark at either end, such as a required field's star, is often drawn by CSS, which Playwright does not read.
    const bare = isWhole
      ? template
      : template.replace(/^[^\p{L}\p{N}{]+(?=[\p{L}{])|(?<=[\p{L}}])[^\p{L}\p{N}}…]+$/gu, "");
    return (
      (isWhole ? undefined : this.plainly("words", bare)) ??
      this.pattern(bare, isWhole ? "^\\s*" : "", isWhole ? "\\s*$" : "")
    );
  }

  /** A text with nothing that varies reads better as a string. */
  plainly(helper: "named" | "words", template: string): string | undefined {
    if (/ \| |…$/.test(template) || this.noise.templateOf(template).some((part) => typeof part !== "string"))
      return undefined;
    this.helpers.add(helper).add("spaced").add("plain");
    return `${helper}(${this.string(template)})`;
  }

  address(url: string, end: string): string {
    return this.pattern(withDigestsMarked(url), url.startsWith("/") ? "^\\w+://[^?#]*?" : "^", end);
  }

  pattern(template: string, start: string, end: string): string {
    const isHole = (name: string): boolean => this.codeOf(name) !== undefined;
    const holed = withDigestsAsHoles(template)
      .replace(/…$/, "{{~…}}")
      .replace(PLACEHOLDER, (placeholder, name: string) => (isHole(name) ? `\0${name}\0` : placeholder));
    const spaced = (text: string): string =>
      text
        .split(CELL)
        .map((cell) => cell.split(" ").map(literal).join("\\s*"))
        .join("[^]{0,200}?");
    const pieces = (start + sourceOf(this.noise.templateOf(holed), spaced) + end).split(HOLE);
    if (pieces.length > 1) this.helpers.add("plain");
    const code = pieces.map((piece, index) =>
      index % 2 === 0 ? json(piece) : `plain(${this.codeOf(piece.replaceAll("\\", ""))})`,
    );
    return `new RegExp(${code.filter((piece) => piece !== '""').join(" + ") || '""'})`;
  }

  /** `use` is what the code does with a secret in it: a step types it or opens it, or the page is to show it. */
  string(template: string, use: SecretUse = "echoed"): string {
    const pieces = withDigestsAsHoles(filled(template)).split(/\{\{([\w.-]+)(?:\|[\w+-]+)?\}\}/);
    const code = pieces.map((piece, index) =>
      index % 2 === 0 ? json(piece) : (this.codeOf(piece, use) ?? json(`{{${piece}}}`)),
    );
    return code.filter((piece) => piece !== '""').join(" + ") || '""';
  }

  private codeOf(name: string, use: SecretUse = "echoed"): string | undefined {
    if (name === "host") return "new URL(baseUrl).host";
    if (Object.hasOwn(this.parameters, name)) return `parameters[${json(name)}]`;
    if (holdsDigest(name)) {
      this.helpers.add("revealed");
      return `(await revealed(page, ${json(name)}))`;
    }
    if (!this.secrets.includes(name)) return undefined;
    this.helpers.add("typed");
    const code = `${use === "echoed" ? "echoed" : "typed"}(${variableCode(name)})`;
    return use === "opened" ? `encodeURIComponent(${code}).replaceAll("%2F", "/")` : code;
  }
}

const withDigestsAsHoles = (template: string): string =>
  outsideHoles(template, (text) => text.replace(DIGEST, "{{$&}}"));

/** No page need show the token in an address or a file's name, so it cannot be looked up. */
export const withDigestsMarked = (template: string): string =>
  outsideHoles(template, (text) => text.replace(DIGEST, mark));
