import type { Control } from "../../index.js";
import { SAMPLE_WORD } from "../graph/patterns.js";

const OWN_TEXT = new RegExp(`^(?:https?://[^/]+/)?a*${SAMPLE_WORD}\\d*\\b`, "i");

const holdsText = ({ role, tag, value }: Control): boolean =>
  Boolean(value) && tag !== "select" && /^(?:textbox|spinbutton)$/.test(role);

/** Tells the text that the app has put in a page's fields from what this run has typed. */
export class StoredText {
  /** By ref, what each field held when it was first seen, or what was last typed into it. */
  private stored = new Map<string, string>();
  private typed = new Set<string>();

  /** `isNewPage`: nothing has been typed here yet. */
  follow(controls: Control[], isNewPage: boolean): void {
    if (isNewPage) [this.stored, this.typed] = [new Map(), new Set()];
    for (const control of controls)
      if (!this.stored.has(control.ref))
        this.stored.set(control.ref, holdsText(control) ? (control.value as string) : "");
  }

  noteTyped(ref: string): void {
    this.typed.add(ref);
  }

  /** Whether a fill would replace something that this run did not make. */
  isTheApps(control: Control): boolean {
    return holdsText(control) && !this.typed.has(control.ref) && !OWN_TEXT.test(control.value ?? "");
  }

  /** The fields whose stored text something else has changed, as an editor's toolbar does. `lost`: it is gone. */
  editedIn(controls: Control[]): { lost: boolean }[] {
    return controls.flatMap(({ ref, value = "" }) => {
      const stored = this.stored.get(ref);
      const isEdited = stored && stored !== value && !this.typed.has(ref) && !OWN_TEXT.test(stored);
      return isEdited ? { lost: value === "" } : [];
    });
  }
}
