import type { Page } from "playwright-core";
import type { Mark, Rect } from "../model/actor.js";
import { intersection } from "../model/rect.js";
import { groupBy } from "../snapshot/group-by.js";
import type { ControlHandle } from "./actions/handle.js";
import { unlessGone } from "./frames/gone.js";
import type { PageWatchdog } from "./frames/watchdog.js";
import type { ScreenshotOptions } from "./options.js";
import type { FrameReader } from "./probe/frame-reader.js";
import type { PageScanner } from "./probe/page-scanner.js";
import { isRefusal } from "./probe/probe.js";
import { secretPlaces } from "./secret-places.js";

/** Model APIs refuse or shrink larger pictures. */
const LONGEST_SIDE_PX = 2000;
/** Scaled down any further, text cannot be read. So a longer page is cut. */
const LEAST_SCALE = 0.5;
const MOST_MARKS = 300;
const TIME_LIMIT_MS = 15_000;

export interface Screenshot {
  png: Buffer;
  width: number;
  height: number;
  /** The picture's pixels to one CSS pixel. */
  scale: number;
  /** How many CSS pixels are left out at the bottom. */
  cut: number;
  /** The refs that are drawn on it. */
  marks: string[];
}

/** Where some controls of one frame are in the page's viewport. */
async function rectsOf(frame: FrameReader, controls: { node: number }[]): Promise<(Rect | null)[]> {
  const nodes = controls.map(({ node }) => node);
  return inViewport(frame, (await unlessGone(frame.withDocument(({ probe }) => probe.call("rects", nodes)))) ?? []);
}

async function inViewport(frame: FrameReader, own: (Rect | null)[]): Promise<(Rect | null)[]> {
  let rects = own;
  for (let { owner } = frame; owner; owner = owner.frame.owner) {
    const { node } = owner;
    const outer = await unlessGone(owner.frame.withDocument(({ probe }) => probe.call("rectsThrough", node, rects)));
    rects = !outer || isRefusal(outer) ? [] : outer;
  }
  return rects;
}

async function marksOf(scanner: PageScanner): Promise<Mark[]> {
  const byDocument = [...groupBy(scanner.listControls(), ({ document }) => document)];
  const marks = byDocument.map(async ([document, controls]) => {
    const frame = scanner.frameOf(document);
    const rects = frame ? await rectsOf(frame, controls) : [];
    return controls.flatMap(({ element: { ref } }, index) => (rects[index] ? { ref, ...rects[index] } : []));
  });
  return (await Promise.all(marks)).flat();
}

/** Where the page shows a secret. One session answers for all the frames of its process. */
async function coversOf(scanner: PageScanner): Promise<Mark[]> {
  if (!scanner.masker.any) return [];
  const isTop = ({ document, owner }: FrameReader): boolean =>
    !owner || document?.probe.session !== owner.frame.document?.probe.session;
  const places = [...scanner.main.frames()].filter(isTop).map(async (frame) => {
    const own = await unlessGone(frame.withDocument(({ probe }) => secretPlaces(probe.session, scanner.masker)));
    return inViewport(frame, own ?? []);
  });
  return (await Promise.all(places)).flat().flatMap((rect) => (rect ? { ref: "", ...rect } : []));
}

export async function showsSecret(watchdog: PageWatchdog, scanner: PageScanner): Promise<boolean> {
  await scanner.latest("check");
  return (await watchdog.guard(coversOf(scanner))).length > 0;
}

async function rectOfTarget(watchdog: PageWatchdog, target: ControlHandle): Promise<Rect> {
  await target.ask((probe, node) => probe.call("scroll", node, null));
  const [rect] = await watchdog.guard(rectsOf(target.frame, [target.control]));
  return rect ?? target.refuse("out-of-reach", "is hidden or covered");
}

/** What the scanner's masker hides is painted over. */
export async function screenshot(
  page: Page,
  watchdog: PageWatchdog,
  scanner: PageScanner,
  target: ControlHandle | undefined,
  options: ScreenshotOptions,
): Promise<Screenshot> {
  const own = target && (await rectOfTarget(watchdog, target));
  const view = await scanner.askPresent((probe) => probe.call("viewport"));
  const viewport = { x: 0, y: 0, width: view.width, height: view.height };
  const wanted = own ? (intersection(own, view.page) ?? own) : options.fullPage ? view.page : viewport;
  const limit = LONGEST_SIDE_PX / LEAST_SCALE;
  const area = { ...wanted, width: Math.min(wanted.width, limit), height: Math.min(wanted.height, limit) };
  const scale = Math.min(1, LONGEST_SIDE_PX / Math.max(area.width, area.height));
  const inPicture = (all: Mark[]): Mark[] =>
    all.flatMap((mark): Mark[] => {
      const part = intersection(mark, area);
      if (!part) return [];
      const [x, y] = [(part.x - area.x) * scale, (part.y - area.y) * scale];
      return [{ ref: mark.ref, x, y, width: part.width * scale, height: part.height * scale }];
    });
  const marks = inPicture(options.marks ? await watchdog.guard(marksOf(scanner)) : []).slice(0, MOST_MARKS);

  const inSight = intersection(area, viewport);
  const fullPage = inSight?.width !== area.width || inSight.height !== area.height;
  const clip = fullPage ? { ...area, x: area.x - view.page.x, y: area.y - view.page.y } : area;
  // The scan finds new frames and passwords.
  if (scanner.masker.any) await scanner.latest("check");
  const coversBefore = await watchdog.guard(coversOf(scanner));
  // To hide the caret, Playwright would restyle the page's fields.
  let png = await page.screenshot({ clip, fullPage, caret: "initial", scale: "css", timeout: TIME_LIMIT_MS });
  // A secret may have come or moved while the picture was taken.
  const drawn = [...inPicture([...coversBefore, ...(await watchdog.guard(coversOf(scanner)))]), ...marks];
  if (scale < 1 || drawn.length > 0) {
    const raw = png.toString("base64");
    const touched = await scanner.askPresent((probe) => probe.call("touchUp", raw, { scale, marks: drawn }));
    png = Buffer.from(touched, "base64");
  }
  // https://www.w3.org/TR/png/#11IHDR
  const size = { width: png.readUInt32BE(16), height: png.readUInt32BE(20) };
  return { png, ...size, scale, cut: Math.round(wanted.height - area.height), marks: marks.map(({ ref }) => ref) };
}
