import type { OpenDialog, Outline } from "../../../index.js";
import { isInRow } from "../../coordinator/sampling.js";
import { signatureOf, withoutData } from "../../graph/labels.js";
import type { TaskStep } from "../../protocol/plan.js";
import { digestOf, type PageView } from "../../protocol/task.js";

/** Tells which dialog, if any, makes the page another state. */
export class DialogTracker {
  /** Those that came with the page and do not redact it, such as a cookie notice. */
  private standing: string[] = [];
  /** The dialog on top, if there is one. */
  top: OpenDialog | undefined;
  private open: PageView["dialog"];

  follow({ dialogs, controls }: Outline, newPage: boolean, opener: TaskStep | undefined): PageView["dialog"] {
    if (newPage) this.standing = dialogs.filter(({ modal }) => !modal).map(({ name }) => name);
    const top = dialogs.find(({ modal }) => modal) ?? dialogs.findLast(({ name }) => !this.standing.includes(name));
    // A dialog stays one state while it is open, whatever appears in it.
    const stays = top && !newPage && this.open && (top.name === this.top?.name || isMostlySame(top, this.top));
    this.top = top;
    if (stays) return this.open;
    const signatures = new Set(controls.filter(({ ref }) => top?.refs.includes(ref)).map(signatureOf));
    // One that a row opens is named for that row, so its name is data.
    const name = top && !(opener?.control && isInRow(opener.control)) ? withoutData(top.name) : "";
    const [kind, form] = [digestOf(`${name} ${[...signatures]}`), digestOf(String([...signatures]))];
    this.open = top && { name: top.name, kind, form, opener: opener?.id };
    return this.open;
  }
}

/** A dialog with no label is named by its first words, which an error message may replace. */
const isMostlySame = ({ refs }: OpenDialog, before: OpenDialog | undefined): boolean =>
  refs.length > 2 && refs.filter((ref) => before?.refs.includes(ref)).length * 4 >= refs.length * 3;
