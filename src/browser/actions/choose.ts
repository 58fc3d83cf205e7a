import { findControl } from "../../snapshot/find.js";
import { quote } from "../../snapshot/style.js";
import { click, reach } from "./pointer.js";
import { controlFor, type Proof, Target } from "./target.js";

export async function setChecked(target: Target, checked: boolean): Promise<Proof> {
  const { element } = target.control;
  if (element.checked === undefined) target.refuse("wrong-control", "is not a checkbox, a radio button or a switch");
  target.assertEnabled();
  if (element.checked !== checked) {
    if (!checked && element.role.endsWith("radio")) {
      target.refuse("wrong-control", "is a radio button, which is unchecked only by checking another");
    }
    await click(target);
    // A box in the mixed state may need a second click to come round.
    if (element.checked === "mixed" && (await target.follow()) && target.control.element.checked === !checked)
      await click(target);
  }
  return (after) => {
    if (after.element.checked === checked) return;
    target.refuse("not-kept", `was clicked, but the page left it ${checked ? "unchecked" : "checked"}`);
  };
}

export async function select(target: Target, labels: string[]): Promise<Proof | undefined> {
  target.assertEnabled();
  if (target.control.element.tag !== "select") return selectInDropdown(target, labels);
  await reach(target, async () => {}, true);
  await target.follow();
  const chosen = (await target.ask((probe, node) => probe.call("choose", node, labels))).join(", ");
  return ({ element: { value = "" } }) => {
    if (value !== target.monitor.scanner.secrets.mask(chosen))
      target.refuse("not-kept", `did not keep the choice, and now shows ${quote(value)}`);
  };
}

/** A dropdown made of plain elements is used as a person would: open it, then click the option. */
async function selectInDropdown(target: Target, labels: string[]): Promise<undefined> {
  const { monitor } = target;
  const { role, expanded, hasPopup } = target.control.element;
  const [label] = labels;
  if (role !== "combobox" && expanded === undefined && !hasPopup)
    target.refuse("wrong-control", "is not a select or a dropdown");
  if (label === undefined || labels.length > 1) return target.refuse("bad-value", "takes exactly one option");
  const before = monitor.scanner.controls;
  if (!expanded) {
    await click(target);
    await monitor.settle();
    await monitor.scanner.refresh("check");
  }
  const options = [...monitor.scanner.controls.values()].filter(
    ({ element }) =>
      element.label.toLowerCase() === label.trim().toLowerCase() &&
      (element.role === "option" || !before.has(element.ref)),
  );
  if (options.length === 0) target.refuse("bad-value", `shows no option ${quote(label)} when open`);
  const { ref } = findControl(options, label, {});
  await click(new Target(monitor, controlFor(monitor.scanner, ref), "select"));
  return undefined;
}
