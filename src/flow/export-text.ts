// A flow's texts as JavaScript strings and patterns. Each goes in through JSON, and so stays a string.
import { literal } from "../model/fit.js";
import { variableCode } from "../snapshot/step-code.js";
import type { Values } from "./parameters.js";
import { CELL, filled, PLACEHOLDER, sourceOf } from "./template.js";

const json = JSON.stringify;
/** Stands for a placeholder while a pattern is made. */
const HOLE = /\0([\w\\.-]+)\0/;

export const HELPERS = {
  named: String.raw`const named = (label) => new RegExp("^\\W*" + spaced(label) + "\\W*$");`,
  words: "const words = (text) => new RegExp(spaced(text));",
  spaced: String.raw`const spaced = (text) => text.split(" ").map(plain).join("\\s*");`,
  plain: String.raw`const plain = (text) => text.replace(/[^\w\s]/g, "\\$&");`,
  inside: `/** A control in the smallest part of the page that also has these words. */
function inside(root, words, control) {
  const holders = root.locator("*").filter({ has: control });
  return holders.filter({ has: words }).or(holders.and(words)).last().locator(control);
}`,
};

export class TextWriter {
  /** Those that the code so far calls. */
  readonly helpers = new Set<keyof typeof HELPERS>();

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
    if (/\{\{~|\*{8}| \| |…$/.test(template)) return undefined;
    this.helpers.add(helper).add("spaced").add("plain");
    return `${helper}(${this.string(template)})`;
  }

  address(url: string, end: string): string {
    return this.pattern(url, url.startsWith("/") ? "^\\w+://[^?#]*?" : "^", end);
  }

  pattern(template: string, start: string, end: string): string {
    const isHole = (name: string): boolean => this.codeOf(name) !== undefined;
    const holed = template
      .replace(/…$/, "{{~…}}")
      .replace(PLACEHOLDER, (placeholder, name: string) => (isHole(name) ? `\0${name}\0` : placeholder));
    const spaced = (text: string): string =>
      text
        .split(CELL)
        .map((cell) => cell.split(" ").map(literal).join("\\s*"))
        .join("[^]{0,200}?");
    const pieces = (start + sourceOf(holed, spaced) + end).split(HOLE);
    if (pieces.length > 1) this.helpers.add("plain");
    const code = pieces.map((piece, index) =>
      index % 2 === 0 ? json(piece) : `plain(${this.codeOf(piece.replaceAll("\\", ""))})`,
    );
    return `new RegExp(${code.filter((piece) => piece !== '""').join(" + ") || '""'})`;
  }

  string(template: string): string {
    const pieces = filled(template).split(new RegExp(PLACEHOLDER.source));
    const code = pieces.map((piece, index) =>
      index % 2 === 0 ? json(piece) : (this.codeOf(piece) ?? json(`{{${piece}}}`)),
    );
    return code.filter((piece) => piece !== '""').join(" + ") || '""';
  }

  private codeOf(name: string): string | undefined {
    if (name === "host") return "new URL(baseUrl).host";
    if (Object.hasOwn(this.parameters, name)) return `parameters[${json(name)}]`;
    return this.secrets.includes(name) ? variableCode(name) : undefined;
  }
}
