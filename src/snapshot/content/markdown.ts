// Writes a page's content as CommonMark, with GitHub's tables. https://spec.commonmark.org/0.31.2/

import type { ContentNode } from "../../model/content.js";
import { tidy } from "../../model/words.js";
import { withRefsEscaped } from "../text/line-text.js";
import { type Grid, layOutGrid, outermost } from "./grid.js";
import { asParagraph, fenceFor, inlineMarkdown } from "./inline-markdown.js";
import { isNode, type MarkedSpan, type Marks, type Mask, marksOf, maskedSpans, ownSpans, spansOf } from "./spans.js";
import { gridsIn } from "./tables.js";

/** Deeper lists and quotes are indented no further, so that the text grows no faster than the page. */
const DEEPEST_INDENT = 12;

/** A list item or a quote. `mark` starts its first line, and `indent` the others. */
interface Container {
  mark: string;
  indent: string;
  /** It may follow the line before it with no empty line between. */
  isTight?: boolean;
  isBegun?: boolean;
}

/** Links to the origin of `base` are written as paths. */
export function markdownOf(parts: ContentNode[], mask: Mask, base: string): string {
  const writer = new MarkdownWriter(mask, base);
  for (const part of parts) writer.writePart(part);
  return writer.lines.join("\n");
}

class MarkdownWriter {
  readonly lines: string[] = [];
  private spans: MarkedSpan[] = [];
  private readonly containers: Container[] = [];
  /** A link around several blocks is written in the first, and in its headings. */
  private readonly written = new Set<Marks["link"]>();
  /** By node. A table that only has the headers of the next has no grid of its own. */
  private readonly grids = new Map<ContentNode, Grid | undefined>();
  /** `next` is the number of an ordered list's next item. */
  private list: { next?: number; isBegun?: boolean } = {};

  constructor(
    private readonly mask: Mask,
    private readonly base: string,
  ) {}

  writePart(part: ContentNode): void {
    for (const grid of gridsIn(part, this.mask, false)) {
      this.grids.set(grid.node, grid);
      if (grid.head) this.grids.set(grid.head, undefined);
    }
    this.write(part, {});
    this.endParagraph();
  }

  private write(node: ContentNode, outer: Marks): void {
    const { tag, role, flow, numbers } = node;
    const isWhole = this.grids.has(node) || role === "heading" || tag === "pre" || tag === "hr";
    const isItem = role === "listitem";
    const breaks = isWhole || isItem || flow === "block";
    const part = (): unknown => (breaks ? this.endParagraph() : flow && this.spans.push({ ...outer, text: " " }));
    part();
    if (isWhole) {
      this.writeWhole(node, outer);
      return;
    }
    const { list, containers } = this;
    const container = isItem
      ? this.nextItem(numbers?.value)
      : tag === "blockquote" && breaks && { mark: "> ", indent: "> " };
    const isOpened = container && containers.length < DEEPEST_INDENT && containers.push(container);
    if (role === "list") this.list = { next: tag === "ol" ? (numbers?.start ?? 1) : undefined };
    const marks = marksOf(node, outer);
    this.spans.push(...ownSpans(node, marks));
    for (const child of node.children)
      if (isNode(child)) this.write(child, marks);
      else this.spans.push({ ...marks, text: child });
    part();
    this.list = list;
    if (container && isItem) list.isBegun ||= container.isBegun;
    if (isOpened) containers.pop();
  }

  private nextItem(value: number | undefined): Container {
    const { list } = this;
    const number = list.next === undefined ? undefined : Math.max(value ?? list.next, 0);
    if (number !== undefined) list.next = number + 1;
    const mark = number === undefined ? "- " : `${number}. `;
    // Only a list that starts at 1 may interrupt a paragraph.
    const isTight = list.isBegun || (this.containers.at(-1)?.isBegun && (number ?? 1) === 1);
    return { mark, indent: " ".repeat(mark.length), isTight };
  }

  private writeWhole(node: ContentNode, marks: Marks): void {
    if (this.grids.has(node)) this.writeTable(node);
    else if (node.tag === "hr") this.addBlock(["***"]);
    else if (node.tag === "pre") this.writeCode(node);
    else {
      const level = Math.min(Math.max(node.numbers?.level ?? (Number(node.tag.slice(1)) || 2), 1), 6);
      const text = this.inline(spansOf(node, marks)).replace(/ #(?=#*$)/, " \\#");
      if (text) this.addBlock([`${"#".repeat(level)} ${asParagraph(text)}`]);
      this.written.add(marks.link);
    }
  }

  private writeTable(node: ContentNode): void {
    const [caption] = outermost(node, ({ tag, role }) => tag === "caption" || role === "row");
    if (caption?.tag === "caption") this.write(caption, {});
    const grid = this.grids.get(node);
    if (!grid) return;
    const { headers, body } = layOutGrid(grid, this.mask);
    const head = (body[0] ?? headers).map((_, at): MarkedSpan[] => [{ text: headers[at] ?? "" }]);
    // A bar ends a cell even inside code. Outside code it has its backslash already.
    const cellText = (spans: MarkedSpan[]): string =>
      this.inline(
        spans.map((span) => (span.code ? { ...span, text: this.mask(span.text).replaceAll("|", "\\|") } : span)),
      );
    const rowText = (cells: MarkedSpan[][]): string => `| ${cells.map(cellText).join(" | ")} |`;
    this.addBlock([rowText(head), `|${" --- |".repeat(head.length)}`, ...body.map(rowText)]);
  }

  private writeCode(pre: ContentNode): void {
    const parts: string[] = [];
    const collect = (node: ContentNode): void => {
      for (const child of node.children) {
        if (isNode(child)) collect(child);
        else parts.push(child);
        if (isNode(child) && (child.tag === "br" || (child.flow === "block" && !parts.at(-1)?.endsWith("\n"))))
          parts.push("\n");
      }
    };
    collect(pre);
    // Only the words are tidied, so that the spaces and tabs stay.
    const code = this.mask(parts.join("").replace(/[^ \t\n]+/g, (word) => tidy(`.${word}.`).slice(1, -1))).trimEnd();
    if (code === "") return;
    const fence = fenceFor(code, 3);
    // Markdown takes the fence's indent off each line, and so no line of the page's can pass for one of ours.
    this.addBlock(
      [fence, ...withRefsEscaped(code).split("\n"), fence].map((line) => ` ${line}`),
      true,
    );
  }

  private inline(spans: MarkedSpan[]): string {
    return inlineMarkdown(maskedSpans(spans, this.mask), this.base);
  }

  private endParagraph(): void {
    const { spans, written } = this;
    this.spans = [];
    const text = this.inline(
      spans.map((span) => (span.link && written.has(span.link) ? { ...span, link: undefined } : span)),
    );
    if (text === "") return;
    for (const { link } of spans) written.add(link);
    this.addBlock([asParagraph(text)]);
  }

  private addBlock(lines: string[], isIndented = false): void {
    const { containers } = this;
    const begun = containers.filter(({ isBegun }) => isBegun);
    const opening = containers[begun.length];
    if (this.lines.length > 0 && !opening?.isTight)
      this.lines.push(
        begun
          .map(({ indent }) => indent)
          .join("")
          .trimEnd(),
      );
    // A space after an item's mark would count towards the item's own indent.
    for (const line of isIndented && opening ? lines.map((one) => one.slice(1)) : lines) {
      this.lines.push(containers.map(({ mark, indent, isBegun }) => (isBegun ? indent : mark)).join("") + line);
      for (const container of containers) container.isBegun = true;
    }
  }
}
