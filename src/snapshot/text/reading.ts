import type { Line, Snapshot } from "../../model/line.js";
import type { PlanningProfile, Reading } from "../../model/reading.js";
import { controlsOf, elementsOf } from "../assemble.js";
import { linesIn } from "../stable.js";
import type { Style } from "../style.js";
import { interactiveLines, layOut, type WrittenLine } from "./layout.js";
import { NOTICE, pageText } from "./line-text.js";
import { fingerprintOf, Pager } from "./pager.js";
import { estimateTokens } from "./tokens.js";

export interface View {
  profile: PlanningProfile;
  urls: boolean;
  interactive: boolean;
  /** The lines in scope, when there is one. */
  scope?: ReadonlySet<Line>;
}

/** A reading, and the lines of the snapshot that it told. */
export interface Part {
  reading: Reading;
  shown: ReadonlySet<Line>;
}

export const headerOf = (snapshot: Snapshot, style: Style): string =>
  `${pageText(snapshot, style)} profile=${style.profile}\n${NOTICE}`;

const joined = (lines: WrittenLine[]): string => lines.map(({ text }) => text).join("\n");

/** A snapshot written out in one view, to be handed over whole or in parts. */
export class ReadingWriter {
  private readonly header: string;
  private readonly lines: Line[];
  private readonly written: WrittenLine[];
  private readonly savings = { omitted: 0, savedBytes: 0, savedTokens: 0 };
  private readonly pager: Pager;

  constructor(
    readonly snapshot: Snapshot,
    private readonly view: View,
  ) {
    const style: Style = { profile: view.profile, urls: view.urls, base: snapshot.url };
    const narrow = (lines: Line[]): Line[] => {
      const scoped = view.scope ? lines.filter((line) => view.scope?.has(line)) : lines;
      return view.interactive ? interactiveLines(scoped) : scoped;
    };
    this.header = headerOf(snapshot, style);
    this.lines = narrow(linesIn(view.profile, snapshot.lines));
    this.written = layOut(this.lines, style);
    this.pager = new Pager(
      this.written.map(({ text }) => text),
      this.header,
    );
    if (view.profile === "default") return;
    const all = narrow(linesIn("default", snapshot.lines));
    const [plain, own] = [joined(layOut(all, { ...style, profile: "default" })), joined(this.written)];
    this.savings = {
      omitted: all.length - this.lines.length + controlsOf(all).filter(({ generatedId }) => generatedId).length,
      savedBytes: Buffer.byteLength(plain) - Buffer.byteLength(own),
      savedTokens: estimateTokens(plain) - estimateTokens(own),
    };
  }

  get text(): string {
    return joined([{ text: this.header }, ...this.written]);
  }

  owns(cursor: string): boolean {
    return this.pager.owns(cursor);
  }

  part(maxTokens: number | undefined, cursor: string | undefined): Part {
    if (maxTokens === undefined && cursor === undefined) return this.wrap(this.text, this.lines, 0);
    const header = cursor === undefined ? this.header : `continued, profile=${this.view.profile}. ${NOTICE}`;
    const cut = this.pager.part([header], maxTokens ?? Number.POSITIVE_INFINITY, cursor);
    const touched = new Set(this.written.slice(cut.start, cut.start + cut.lines.length).map(({ line }) => line));
    const part = this.wrap(
      cut.text,
      this.lines.filter((line) => touched.has(line)),
      cut.linesLeft,
    );
    if (cut.nextCursor) part.reading.meta.nextCursor = cut.nextCursor;
    // Of a line that was split, only the controls whose ref is in this part belong to it.
    if (cut.isSplit) part.reading.elements = part.reading.elements.filter(({ ref }) => cut.text.includes(`[${ref}]`));
    return part;
  }

  private wrap(text: string, lines: Line[], cut: number): Part {
    const { url, title, status } = this.snapshot;
    const meta = {
      url,
      title,
      ...(status > 0 && { status }),
      planningProfile: this.view.profile,
      bytes: Buffer.byteLength(text),
      estimatedTokens: estimateTokens(text),
      fingerprint: fingerprintOf(text),
      ...this.savings,
      omitted: this.savings.omitted + cut,
    };
    return { reading: { text, elements: elementsOf(lines), meta }, shown: new Set(lines) };
  }
}
