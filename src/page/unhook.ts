// The entry of a bundle that takes the hook out of a frame, which need not have a probe.
import type { HookCommand } from "../model/probe.js";

export function start(hookKey: string): void {
  performance.dispatchEvent(new CustomEvent<HookCommand>(hookKey, { detail: "remove" }));
}
