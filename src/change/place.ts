import type { Line } from "../model/line.js";
import { shorten } from "../model/words.js";
import { controlsOf } from "../snapshot/assemble.js";
import { groupName } from "../snapshot/line-text.js";
import { quote } from "../snapshot/style.js";
import { wordsOf } from "./runs.js";

const PLACE_LENGTH = 60;

/** Where the lines passed so far have led: the group, the heading and the control before a hunk. */
export class Place {
  private titles: Line[] = [];
  private last: Line | undefined;

  pass(line: Line): void {
    const isTitle = line.kind === "heading" || line.kind === "group" || line.kind === "frame";
    const outlasts = (title: Line): boolean =>
      title.kind === "heading"
        ? title.depth < line.depth || (title.depth === line.depth && line.kind !== "heading")
        : title.depth < line.depth;
    this.titles = this.titles.filter(outlasts);
    if (isTitle) this.titles.push(line);
    this.last = line;
  }

  text(depth: number): string {
    const title = this.titles.findLast((line) => (line.kind === "heading" ? line.depth <= depth : line.depth < depth));
    const before = this.last && controlsOf([this.last]).at(-1);
    const parts = [title && titleText(title), before && `after [${before.element.ref}]`].filter(Boolean);
    return parts.length > 0 ? `${parts.join(", ")}:` : "";
  }
}

function titleText(line: Line): string {
  const label = shorten(wordsOf(line), PLACE_LENGTH);
  if (line.kind === "heading") return `under ${quote(label)}`;
  return `in ${groupName({ role: line.kind === "group" ? line.role : "frame", label })}`;
}
