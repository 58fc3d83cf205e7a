import { z } from "zod";
import { isGapName } from "../../change/text/gaps.js";
import type { ContentNode, Table, TableChoice } from "../../model/content.js";
import { PagedeltaError } from "../../model/errors.js";
import type { ControlPiece } from "../../model/line.js";
import { outermost } from "../../snapshot/content/grid.js";
import { markdownOf } from "../../snapshot/content/markdown.js";
import { isNode } from "../../snapshot/content/spans.js";
import { maskSplitSecrets } from "../../snapshot/content/split-secrets.js";
import { chooseGrid, gridsIn, missingFrom, tableOf } from "../../snapshot/content/tables.js";
import { isRef } from "../../snapshot/refs/ref-history.js";
import { quote, withoutBrackets } from "../../snapshot/style.js";
import { NOTICE, pageText } from "../../snapshot/text/line-text.js";
import { controlFor } from "../actions/handle.js";
import { callOptions } from "../options.js";
import type { FrameReader } from "../probe/frame-reader.js";
import type { PageScanner } from "../probe/page-scanner.js";
import { isRefusal } from "../probe/probe.js";
import type { Settler } from "../settle/settler.js";
import { scrollThrough } from "./scroll-through.js";

const urls = z.boolean().optional();
export const markdownOptions = z.strictObject({ scope: z.string().trim().min(1).optional(), urls });
export const tableOptions = callOptions.pick({ signal: true }).extend({
  words: z.string().trim().optional(),
  all: z.boolean().optional(),
  maxRows: z.int().min(1).optional(),
  urls,
});
export type MarkdownOptions = z.input<typeof markdownOptions>;
export type TableOptions = z.input<typeof tableOptions>;

/** Reads a page as Markdown or as tables. Neither has refs, so nothing that they give counts as told. */
export class ContentReader {
  constructor(
    private readonly scanner: PageScanner,
    private readonly settler: Settler,
  ) {}

  async markdown({ scope, urls }: MarkdownOptions): Promise<string> {
    const { scanner } = this;
    const snapshot = await scanner.refresh("full");
    const ref = withoutBrackets(scope ?? "");
    if (isGapName(ref))
      throw new PagedeltaError(
        "bad-input",
        "A gap is a part of the text format. For Markdown, pass a ref or a CSS selector.",
      );
    const top = await this.treeOf(scanner.main, isRef(ref) ? controlFor(scanner, ref) : scope);
    const parts =
      scope === undefined || top?.inScope ? [top] : top && outermost(top, ({ inScope }) => inScope === true);
    if (scope !== undefined && !parts?.length)
      throw new PagedeltaError("not-found", `The scope ${quote(scope)} matches nothing that is shown on the page.`);
    const text = markdownOf(parts?.filter((part) => part !== undefined) ?? [], this.mask, urls ? "" : snapshot.url);
    return `${pageText(snapshot, { profile: "default" })}\n${NOTICE}\n\n${text}`.trimEnd();
  }

  async table({ words = "", all, maxRows, urls }: TableOptions): Promise<Table | TableChoice[]> {
    const { scanner, mask } = this;
    await scanner.refresh("full");
    const top = await this.treeOf(scanner.main);
    const grids = top ? gridsIn(top, mask, true) : [];
    if (grids.length === 0)
      throw new PagedeltaError("not-found", "The page shows no table, grid or list of like cards.");
    const chosen = chooseGrid(grids, words, mask);
    if (Array.isArray(chosen)) {
      if (chosen.length > 0) return chosen;
      throw new PagedeltaError(
        "not-found",
        `No table has the words ${quote(words)}. Leave them out to see which there are.`,
      );
    }
    const read = this.treeOf.bind(this);
    const { rows = chosen.rows, cut } = all ? await scrollThrough(scanner, this.settler, chosen, read, maxRows) : {};
    const grid = { ...chosen, rows };
    const table = tableOf(grid, mask, urls);
    const missing = missingFrom(grid).join(" and ");
    const advice = all ? "Scrolling did not bring them." : "Ask for all to scroll through them.";
    const note = cut ?? (missing && `The page says that the table has ${missing}. ${advice}`);
    const isOver = maxRows !== undefined && table.rows.length > maxRows;
    const notes = isOver ? [`Stopped at the limit of ${maxRows} rows.`] : note ? [note] : [];
    return { ...table, rows: table.rows.slice(0, maxRows), notes };
  }

  private readonly mask = (text: string): string => this.scanner.masker.mask(text);

  /** A frame's tree as of the last scan, with the frames inside it, and with the snapshot's masked facts of each control. */
  private async treeOf(start: FrameReader, scope?: ControlPiece | string): Promise<ContentNode | undefined> {
    const { scanner } = this;
    const controls = new Map(scanner.listControls().map((one) => [`${one.document} ${one.node}`, one.element]));
    const read = async (frame: FrameReader): Promise<ContentNode | undefined> => {
      const { document } = frame;
      if (!document || frame.silent) return undefined;
      const owners = document.lines.flatMap((line) => (line.kind === "frame" ? line.node : []));
      const own = typeof scope === "string" ? scope : scope?.document === document.id ? scope.node : undefined;
      const top = await scanner.ask(frame, (probe) => probe.call("content", owners, own));
      if (isRefusal(top))
        throw new PagedeltaError(
          top.refused,
          `The scope ${quote(typeof scope === "object" ? scope.element.ref : `${scope}`)} ${top.reason}.`,
        );
      if (!top) return undefined;
      const nodes = [top];
      const frames: Promise<unknown>[] = [];
      for (const node of nodes) {
        for (const child of node.children) if (isNode(child)) nodes.push(child);
        if (node.image?.url) node.image.url = scanner.masker.maskLink(node.image.url);
        if (node.node === undefined) continue;
        node.control ??= controls.get(`${document.id} ${node.node}`);
        const inner = frame.childAt(node.node);
        if (inner) frames.push(read(inner).then((tree) => tree && node.children.push(tree)));
      }
      if (scanner.masker.any) maskSplitSecrets(top, scanner.masker);
      await Promise.all(frames);
      return { ...top, document: document.id };
    };
    return read(start);
  }
}
