import { expect, test } from "vitest";
import { assemble } from "../../src/flow/record/assemble.ts";
import { lastingChange } from "../../src/flow/record/unexplained.ts";

const input = (time, action, label, more) => ({
  ...{ time, action, tab: 1, element: label && { key: label, label, role: "button" } },
  ...more,
});
const click = (time, label, more) => [input(time, "click", label, more), input(time + 5, "release")];
const edit = (time, was, value, more) => input(time, "fill", "Town", { value, edit: { was, ...more } });
const key = (time, value, more) => input(time, "press", "Town", { value, ...more });
const hover = (time, label, more) => input(time, "hover", label, { isMinor: true, ...more });
const MINOR = { isMinor: true };

/** It takes 10 ms. */
const look = (start, texts = [], open = []) => ({
  ...{ tab: 1, start, end: start + 10, open },
  items: texts.map((text) => ({ text, groups: [] })),
  outcome: { requests: [], dialogs: [] },
});

const textOf = ({ input: { action, element, value } }) => [action, element?.label, value].filter(Boolean).join(" ");

test.for([
  ["a press with no release is a click", [input(100, "click", "Bath")], ["click Bath"]],
  ["a touch that scrolls is none", [input(100, "click", "Bath"), input(110, "cancel")], []],
  ["two clicks are a double click", [click(100, "Row"), click(200, "Row"), input(206, "dblclick")], ["dblclick Row"]],
  ["unless they hit two things", [click(100, "A"), click(200, "B"), input(206, "dblclick")], ["click A", "click B"]],
  [
    "the keys of a text are one fill",
    [click(50, "Town", MINOR), edit(100, "", "E"), edit(200, "E", "El")],
    ["fill Town El"],
  ],
  [
    "a field that the page emptied is filled again",
    [edit(100, "", "a"), edit(200, "", "b")],
    ["fill Town a", "fill Town b"],
  ],
  [
    "a line break is a part of the text",
    [edit(100, "", "a"), key(200, "Enter"), edit(300, "a\n", "a\nb")],
    ["fill Town a\nb"],
  ],
  [
    "a mask gets its keys, without those that were taken back",
    [..."12\b5"].map((typed, index) => edit(100 + index, "$", `$${index}`, { typed, needsKeys: true })),
    ["type Town 15"],
  ],
  [
    "a mask that was edited in its middle gets its value",
    [edit(100, "", "1", { typed: "1", needsKeys: true }), edit(200, "1", "21", { needsKeys: true })],
    ["fill Town 21"],
  ],
  [
    "quick characters are a text",
    [key(100, "l"), key(200, "Shift+S"), key(2000, "q")],
    ["type Town lS", "press Town q"],
  ],
  ["an upload replaces its click", [click(100, "Add"), input(900, "upload", "Add")], ["upload Add"]],
  [
    "a click with Shift stays one",
    [click(100, "Row", { modifiers: ["Shift"] }), input(110, "check", "Row")],
    ["click Row"],
  ],
  [
    "the page's own move in the history is no step",
    [click(100, "Return"), input(110, "traverse"), input(120, "back"), input(600, "back")],
    ["click Return", "back"],
  ],
])("%s", ([, inputs, steps]) => {
  expect(assemble(inputs.flat(), [look(0)]).map(textOf)).toEqual(steps);
});

test.for([
  [
    "a click that opens a list",
    [click(100, "Town", MINOR), edit(300, "", "E")],
    [look(200, ["Ely"])],
    ["click Town", "fill Town E"],
  ],
  ["Tab, if it brings a message", [key(100, "Tab", MINOR)], [look(200, ["Too short"])], ["press Town Tab"]],
  ["no Tab that brings nothing", [key(100, "Tab", MINOR)], [look(200)], []],
  ["a hover that shows a tip", [hover(100, "Help")], [look(500, ["A tip"])], ["hover Help"]],
  ["no hover that shows nothing", [hover(100, "Help", { isReactive: true })], [look(500)], []],
  ["no hover while a clock ticks", [hover(100, "Help")], [look(50, ["10:00"]), look(500, ["10:01"])], []],
  [
    "no hover before a click on the same",
    [hover(100, "Help"), click(600, "Help")],
    [look(500, ["A tip"])],
    ["click Help"],
  ],
  [
    "no hover while a reply arrives",
    [click(100, "Save"), hover(300, "Logo", { isReactive: true })],
    [look(200, [], [106]), look(500, ["Saved"])],
    ["click Save"],
  ],
  [
    "no hover while a step's timer ends",
    [click(100, "Save"), hover(300, "Logo")],
    [look(200), look(500, ["Saved"])],
    ["click Save"],
  ],
  [
    "a late hover whose tip goes with the pointer",
    [click(100, "Save"), hover(300, "Help"), input(600, "leave")],
    [look(200), look(500, ["A tip"]), look(700)],
    ["click Save", "hover Help"],
  ],
  [
    "a hover that was too quick to be seen, if the next click needs it",
    [hover(100, "More", { isReactive: true }), click(150, "Copy")],
    [],
    ["hover More", "click Copy"],
  ],
])("the steps have %s", ([, inputs, looks, steps]) => {
  expect(assemble(inputs.flat(), [look(0), ...looks]).map(textOf)).toEqual(steps);
});

test.for([
  ["a look between them", [look(200)], [true, true]],
  ["no look between them", [], [false, false]],
  ["a look that began before the button went up", [look(102)], [false, false]],
  ["a look that ended after the second began", [look(295)], [false, false]],
  ["a reply that the first still awaits", [look(200, [], [106])], [false, false]],
])("two steps with %s are whole: $2", ([, looks, wholes]) => {
  const steps = assemble([click(100, "A"), click(300, "B")].flat(), [look(0), ...looks, look(400)]);
  expect(steps.map(({ isWhole }) => isWhole)).toEqual(wholes);
});

test.for([
  ["a new text", ["Draft"], ["Sent"], ["Sent"], [], "Sent"],
  ["no clock", ["10:00"], ["10:01"], ["10:01"], [], undefined],
  ["no carousel", ["Kale"], ["Leek"], ["Beet"], [], undefined],
  ["no message that has gone", ["Saved"], [], [], [], undefined],
  ["nothing that a poll brought", ["Job: queued"], ["Job: done"], ["Job: done"], ['{"state":"done"}'], undefined],
  ["a new text beside a poll", ["Draft"], ["Sent"], ["Sent"], ['{"state":"done"}'], "Sent"],
])("a change to warn of is %s", ([, before, after, later, polled, text]) => {
  expect(lastingChange(look(0, before), look(1, after), look(2, later), polled)?.text).toBe(text);
});
