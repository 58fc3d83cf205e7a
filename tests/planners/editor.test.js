import { expect, test } from "vitest";
import { editorTasks } from "../../src/planners/editor.ts";
import { FieldValues } from "../../src/planners/values.ts";

const field = (label, value, rest) => ({
  ref: label,
  role: "textbox",
  tag: "input",
  label,
  value,
  enabled: true,
  ...rest,
});
const button = (label, rest) => ({ ref: label, role: "button", tag: "button", label, enabled: true, ...rest });
const fields = (rest) => [field("Name", "Spring", rest), field("Skin", "dark", rest), field("Motto", "Dig deep", rest)];

test.for([
  ["a button with a word for saving", [button("Save"), ...fields()], "record", ["Skin", "Motto", "Save"]],
  [
    "a name in code before any label",
    [button("Apply"), button("✓", { id: "save" }), ...fields()],
    "record",
    ["Skin", "Motto", "✓"],
  ],
  ["a label that only mentions it", [...fields(), button("Apply bold to the selection")], "record", []],
  ["no button, so that the last field is left", fields(), "record", ["Name", "Motto", "Motto"]],
  ["settings, whose names stay", [button("Save"), ...fields()], "settings", ["Motto", "Save"]],
  [
    "a form with its own button",
    [...fields({ form: "1" }), button("Save", { form: "1", submits: true })],
    "record",
    [],
  ],
])("the steps that save an editor: %s", ([, controls, subject, labels]) => {
  const input = { controls, subject, fresh: new Set(controls.map(({ ref }) => ref)) };
  const steps = editorTasks(input, new FieldValues({})).flatMap((task) => task.steps);
  expect(steps.map(({ control }) => control.label)).toEqual(labels);
});
