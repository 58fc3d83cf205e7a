import type { PageItem } from "../../index.js";

/** A modal that makes the page inert leaves nothing else to read. */
export const isAllDialog = (items: PageItem[]): boolean =>
  items.length > 0 && items.every(({ groups }) => groups.some((role) => role.endsWith("dialog")));

/** Keeps the page that lies beneath such a modal, since what its last step did shows only against that. */
export class ModalMemory {
  private page: PageItem[] | undefined;

  /** Call it for each step, with the page before it. */
  beneath(before: PageItem[]): PageItem[] | undefined {
    if (isAllDialog(before)) return this.page;
    this.page = before;
    return undefined;
  }
}
