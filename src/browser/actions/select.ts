import { quote } from "../../snapshot/style.js";
import { Dropdown } from "./dropdown.js";
import { ControlHandle, type Handle, type Proof } from "./handle.js";
import { reach } from "./pointer.js";

export async function select(target: Handle, labels: string[]): Promise<Proof> {
  target.assertEnabled();
  if (target instanceof ControlHandle && target.control.element.tag === "select") return selectNatively(target, labels);
  if (labels.length === 0) target.refuse("bad-value", "needs an option");
  const dropdown = new Dropdown(target);
  for (const label of labels) await dropdown.pick(label, labels.length > 1);
  await dropdown.close();
  return () => dropdown.verify(labels);
}

async function selectNatively(target: ControlHandle, labels: string[]): Promise<Proof> {
  await reach(target, async () => {}, { typing: true });
  await target.follow();
  const chosen = (await target.ask((probe, node) => probe.call("choose", node, labels))).join(", ");
  return () => {
    const { value = "" } = target.latest?.element ?? { value: undefined };
    if (target.latest && value !== target.monitor.scanner.masker.mask(chosen))
      target.refuse("not-kept", `did not keep the choice, and now shows ${quote(value)}`);
  };
}
