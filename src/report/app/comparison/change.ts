// One change: both versions side by side, where it was seen, and how to see it again.
import type { Change, ChangePlace } from "../../../compare/format.js";
import { type Child, command, count, h, lines, soft } from "../dom.js";
import { table } from "../list.js";
import { pictureOf, zoomable } from "../picture.js";
import { hrefOf } from "../route.js";
import type { ReportPage } from "../shell.js";
import { boxes, comparison, kindBadge, roleColumn } from "./data.js";

/** The room between an outline and the words in it, in the screenshot's pixels. */
const OUTLINE_GAP = 5;
/** More places are folded, so that the command stays in sight. */
const PLACES_SHOWN = 5;

const SIDES = {
  before: { title: "Before", version: comparison.old },
  after: { title: "After", version: comparison.new },
};

function outlined(id: string, alt: string): HTMLElement | undefined {
  const image = pictureOf(id, alt);
  if (!image) return undefined;
  const outlines = (boxes[id] ?? []).map(({ x, y, width, height }) =>
    h("rect", {
      x: x - OUTLINE_GAP,
      y: y - OUTLINE_GAP,
      width: width + 2 * OUTLINE_GAP,
      height: height + 2 * OUTLINE_GAP,
      rx: OUTLINE_GAP,
    }),
  );
  // The boxes are in the picture's own pixels, whose number is known once it has loaded.
  image.addEventListener("load", () =>
    image.after(
      h("svg", { viewBox: `0 0 ${image.naturalWidth} ${image.naturalHeight}`, "aria-hidden": "true" }, outlines),
    ),
  );
  return h("span", { class: "outlined" }, image);
}

function sideOf(change: Change, side: keyof typeof SIDES): Child {
  const { title, version } = SIDES[side];
  return h(
    "div",
    { class: `side ${side}` },
    h("h3", title, " ", h("small", version)),
    h("div", { class: "words" }, change[side].length > 0 ? lines(change[side]) : soft("Nothing.")),
    h(
      "div",
      zoomable(
        () => outlined(`${change.id}-${side}`, `The page ${side} the change`),
        `the screenshot ${side} the change`,
      ),
    ),
  );
}

const placeTable = table<ChangePlace>({
  Page: ({ url }) => h("code", url),
  Action: ({ action }) => action ?? "open the page",
  Role: roleColumn,
});

function indexOf(current: Change): Child {
  const links = comparison.changes.map(({ id, kind, summary }) =>
    h(
      "li",
      h(
        "a",
        { href: hrefOf("changes", id), "aria-current": id === current.id && "true" },
        kindBadge(kind),
        " ",
        h("span", summary),
      ),
    ),
  );
  return h("nav", { "aria-label": "Changes" }, h("ol", links));
}

export function changePage(id: string): ReportPage {
  const change = comparison.changes.find((one) => one.id === id);
  if (!change) return { title: id, body: soft("This comparison has no such change.") };
  const { kind, summary, places } = change;
  const [first] = places;
  const rest = places.slice(PLACES_SHOWN);
  const body = [
    h(
      "p",
      kindBadge(kind),
      first && [" ", first.action ?? "open", first.action ? " on " : " ", h("code", first.url)],
      places.length > 1 && `, and ${count(places.length - 1, "more place")}`,
    ),
    h("div", { class: "sides" }, sideOf(change, "before"), sideOf(change, "after")),
    change.command && [h("h3", "See it again"), command(change.command)],
    h("h3", count(places.length, "place")),
    placeTable(places.slice(0, PLACES_SHOWN)),
    rest.length > 0 &&
      h("details", { class: "more" }, h("summary", count(rest.length, "more place")), placeTable(rest)),
  ];
  return { title: summary, body, aside: comparison.changes.length > 1 && indexOf(change) };
}
