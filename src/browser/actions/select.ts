import type { Masker } from "../../secrets/masker.js";
import { quote } from "../../snapshot/style.js";
import type { PageScanner } from "../probe/page-scanner.js";
import type { Settler } from "../settle/settler.js";
import { Dropdown } from "./dropdown.js";
import { ControlHandle, type Handle, type Proof } from "./handle.js";
import type { Keyboard } from "./keyboard.js";
import type { Mouse } from "./mouse.js";

export async function select(
  mouse: Mouse,
  keyboard: Keyboard,
  scanner: PageScanner,
  settler: Settler,
  target: Handle,
  labels: string[],
): Promise<Proof> {
  target.assertEnabled();
  if (target instanceof ControlHandle && target.control.element.tag === "select")
    return selectNatively(mouse, scanner.masker, target, labels);
  if (labels.length === 0) target.refuse("bad-value", "needs an option");
  const dropdown = new Dropdown(mouse, keyboard, scanner, settler, target);
  await scanner.askAll((probe) => probe.call("expectOptions"));
  for (const label of labels) await dropdown.pick(label, labels.length > 1);
  await dropdown.close();
  return dropdown.proofOf(labels);
}

async function selectNatively(mouse: Mouse, masker: Masker, target: ControlHandle, labels: string[]): Promise<Proof> {
  await mouse.reveal(target);
  await target.follow();
  const chosen = (await target.ask((probe, node) => probe.call("choose", node, labels))).join(", ");
  return () => {
    const value = target.latest?.element.value ?? "";
    if (target.latest && value !== masker.mask(chosen))
      target.refuse("not-kept", `did not keep the choice, and now shows ${quote(value)}`);
  };
}
