import type { Control, ReadingMeta } from "../index.js";
import { destinationOf, differingSegments, Patterns } from "./patterns.js";
import type { StateRecord } from "./result.js";
import { controlText, signatureOf } from "./wording.js";

/** A long list adds names to a state for as long as it is scrolled. */
const CONTROLS_KEPT = 400;

/** What the explorer sees at one moment. */
export interface Sight {
  page: ReadingMeta;
  /** `kind` is the same for dialogs that differ only in data. */
  dialog?: { name: string; kind: string };
  controls: Control[];
}

export interface State {
  id: string;
  /** As it was first seen. */
  sight: Sight;
  depth: number;
  parent: State | undefined;
  roles: Set<string>;
  /** By signature. */
  controls: Map<string, { name: string; roles: Set<string> }>;
  screenshot?: Buffer;
}

/** The states of an app, shared by all roles. */
export class Graph {
  readonly patterns = new Patterns();
  readonly states: State[] = [];
  private byKey = new Map<string, State>();

  find(sight: Sight): State | undefined {
    return this.byKey.get(this.keyOf(sight));
  }

  add(sight: Sight, parent: State | undefined, depth: number): State {
    const state: State = {
      id: `s${this.states.length + 1}`,
      sight,
      depth,
      parent,
      roles: new Set(),
      controls: new Map(),
    };
    this.states.push(state);
    this.byKey.set(this.keyOf(sight), state);
    return state;
  }

  /** For a page reached through one of a list of records: if a sibling has the same controls, the two are one state. */
  mergeAsData(sight: Sight): void {
    const pattern = this.patterns.page(sight.page.url);
    for (const { sight: other } of this.states) {
      const names = differingSegments(this.patterns.page(other.page.url), pattern);
      if (!names || other.dialog || this.formOf(other) !== this.formOf(sight)) continue;
      for (const name of names) this.patterns.learn(name);
      this.byKey = new Map(this.states.toReversed().map((state) => [this.keyOf(state.sight), state]));
      return;
    }
  }

  /** Notes what a role is offered in a state. */
  note(state: State, role: string, { page, controls }: Sight): void {
    if ((page.status ?? 0) >= 400) return;
    state.roles.add(role);
    for (const control of controls) {
      const signature = signatureOf(control);
      if (!state.controls.has(signature) && state.controls.size < CONTROLS_KEPT)
        state.controls.set(signature, { name: controlText(control), roles: new Set() });
      state.controls.get(signature)?.roles.add(role);
    }
  }

  records(): StateRecord[] {
    return this.states.map(({ id, sight: { page, dialog }, depth, parent, roles, controls }) => ({
      id,
      pattern: this.patterns.page(page.url),
      url: page.url,
      title: page.title,
      dialog: dialog?.name,
      status: page.status,
      depth,
      parent: parent?.id,
      roles: [...roles],
      controls: [...controls.values()].map((control) => ({ name: control.name, roles: [...control.roles] })),
    }));
  }

  private keyOf({ page, dialog }: Sight): string {
    return `${this.patterns.page(page.url)} ${dialog?.kind ?? ""}`;
  }

  /** What is left of a page when its data is taken out: its buttons and fields, and the kinds of its links. */
  private formOf({ controls, page }: Sight): string {
    const parts = controls.map((control) =>
      destinationOf(control.href, page.url) ? control.shape : signatureOf(control),
    );
    return `${page.status} ${[...new Set(parts)].sort()}`;
  }
}
