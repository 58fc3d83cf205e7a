import type { Page } from "playwright-core";
import { boxesAround } from "../../../browser/page-scripts.js";
import type { OutlinedPicture, PictureRequest } from "../../protocol/observed.js";

const SCREENSHOT = { type: "jpeg", quality: 45, scale: "css", timeout: 5000, caret: "initial" } as const;

/** Scrolls to what is to be outlined, and takes a screenshot. Gives none if the page cannot be drawn. */
export async function pictureOf(
  page: Page,
  { outline = [], near = [] }: Partial<PictureRequest>,
): Promise<OutlinedPicture | undefined> {
  const boxes = await boxesAround(page, outline, near);
  const jpeg = await page.screenshot(SCREENSHOT).catch(() => undefined);
  return jpeg && { jpeg: jpeg.toString("base64"), boxes };
}
