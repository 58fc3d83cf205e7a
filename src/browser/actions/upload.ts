import { statSync } from "node:fs";
import { resolve } from "node:path";
import type { FileChooser, Page } from "playwright-core";
import { quote } from "../../snapshot/style.js";
import { expecting } from "../frames/listen.js";
import type { PageWatchdog } from "../frames/watchdog.js";
import { within } from "../time-limit.js";
import { ControlHandle, type Handle } from "./handle.js";
import type { Mouse } from "./mouse.js";

/** How long a button gets to open the file chooser. */
const CHOOSER_MS = 1000;

/** A file input gets its files directly. Anything else is clicked, and the chooser that it opens is answered. */
export async function upload(
  page: Page,
  watchdog: PageWatchdog,
  mouse: Mouse,
  target: Handle,
  paths: string[],
): Promise<void> {
  const files = paths.map((path) => resolve(path));
  const missing = files.find((file) => !statSync(file, { throwIfNoEntry: false })?.isFile());
  if (missing !== undefined) target.refuse("bad-value", `cannot be given ${quote(missing)}, which is no file`);
  target.assertEnabled();
  const refuseSeveral = (multiple: boolean | undefined): void => {
    if (files.length > 1 && !multiple) target.refuse("bad-value", "takes only one file");
  };

  if (target instanceof ControlHandle && target.control.element.type === "file") {
    refuseSeveral(target.control.element.multiple);
    await target.ask(async (probe, node) => {
      const [input] = await probe.describe("nodes", [node]);
      return probe.session.send("DOM.setFileInputFiles", { files, backendNodeId: input?.backendNodeId });
    });
    return;
  }
  await expecting(page, "filechooser", async (opened: Promise<FileChooser>) => {
    await mouse.click({ target });
    const chooser = await within(CHOOSER_MS, opened);
    if (!chooser) return target.refuse("wrong-control", "was clicked, but opened no file chooser");
    refuseSeveral(chooser.isMultiple());
    await watchdog.guard(chooser.setFiles(files));
  });
}
