import { expect, test } from "vitest";
import { DialogTracker } from "../../src/explore/lane/tab/dialog-tracker.ts";
import { counterpartOf, counterpartOfSpot, isAt } from "../../src/explore/protocol/task.ts";

function placeOf(opener, name, labels) {
  const controls = labels.map((label) => ({ ref: label, role: "button", label }));
  const dialogs = [{ name, modal: true, refs: labels }];
  const dialog = new DialogTracker().follow({ dialogs, controls }, false, { id: opener });
  return { page: { url: "http://app.test/beds" }, dialog };
}

test.for([
  ["the same, from another step", ["other", "Edit bed", ["Save", "OK"]], true],
  ["one with other controls", ["own", "Edit bed", ["OK"]], true],
  ["one with another name", ["own", "Change the bed", ["Save", "OK"]], true],
  ["one with other controls, from another step", ["other", "Edit bed", ["OK"]], false],
  ["one with another name and other controls", ["own", "Your session has ended", ["OK"]], false],
])("in place of the dialog that a step has opened, %s", ([, now, isSame]) => {
  expect(isAt(placeOf(...now), placeOf("own", "Edit bed", ["Save", "OK"]))).toBe(isSame);
});

test("a drag keeps its place to drop on, though its handle also listens for a hover", () => {
  const handle = { selector: "#row", label: "Move", shape: "i.handle" };
  const [hover, drag] = [undefined, { selector: "#next" }].map((dropOn) => ({ ...handle, dropOn }));
  expect(counterpartOfSpot(drag, [hover, drag])).toEqual(drag);
});

const button = (rest) => ({ role: "button", label: "Cancel", shape: "button dialog", landmarks: ["dialog"], ...rest });

test.for([
  ["wrapped, on the same version", undefined, { shape: "button div" }, false],
  ["wrapped, on another version", { label: "Cancel" }, { shape: "button div" }, true],
  ["in another part of the page", { label: "Cancel" }, { shape: "button nav", landmarks: ["navigation"] }, false],
  ["under the label that the other version gives it", { label: "Not now" }, { label: "Not now" }, true],
  ["under its own label, though others are renamed", { label: "Not now" }, {}, true],
  ["under an unknown label", { label: "Cancel" }, { label: "Not now" }, false],
])("whether a button with another ref is found %s", ([, foreign, present, isFound]) => {
  const controls = [button({ ref: "new", ...present })];
  expect(counterpartOf(button({ ref: "old", foreign }), { controls })).toBe(isFound ? controls[0] : undefined);
});
