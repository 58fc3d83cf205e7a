import { expect, test } from "vitest";
import { StepGuard } from "../../src/explore/lane/step-guard.ts";
import { TabDriver } from "../../src/explore/lane/tab/tab-driver.ts";

test.for(["#card", "#moved"])("a drag of %s is judged by the zone that it would now be dropped on", (selector) => {
  const spot = (where, zone) => ({
    selector: where,
    shape: "li",
    label: "Kale",
    words: "Kale",
    dropOn: { selector: "#zone", words: zone },
  });
  const driver = new TabDriver();
  driver.outline = { ...driver.outline, gestureTargets: [spot(selector, "Bin")] };
  const held = [];
  const job = { situation: {}, hold: ({ reason }) => held.push(reason), beginDryRun() {} };
  const safety = {
    ofStep: (step) => (step.spot.dropOn.words === "Bin" ? "destructive" : undefined),
    allowsDryRun: () => false,
  };
  const guard = new StepGuard(job, driver, safety, [], new Map());
  expect([guard.admit({ action: "drag", spot: spot("#card", "Done") }), held]).toEqual([false, ["destructive"]]);
});

test.for([
  ["alone", [], "credential"],
  ["beside another field", ["Sorte"], undefined],
  ["before a menu and another field", ["menu", "Sorte"], "credential"],
])("a made-up code %s, outside a form", ([, others, dryRun]) => {
  const controlOf = (label) =>
    label === "menu"
      ? { ref: label, role: "button", tag: "button", label, expanded: false }
      : { ref: label, role: "textbox", tag: "input", label };
  const controls = ["Code", ...others].map(controlOf);
  const driver = new TabDriver();
  driver.view = { ...driver.view, controls };
  const reasons = [];
  const job = { situation: {}, beginDryRun: (reason) => reasons.push(reason) };
  const guard = new StepGuard(job, driver, { ofStep() {} }, [], new Map());
  guard.admit({ action: "fill", control: controls[0], value: "123456" });
  expect(reasons).toEqual([dryRun]);
});
