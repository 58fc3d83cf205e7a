import type { Control, ReadingMeta } from "../index.js";
import { destinationOf, differingSegments, Patterns } from "./patterns.js";
import type { StateRecord } from "./result.js";
import { controlText, signatureOf } from "./wording.js";

/** A long list adds names to a state for as long as it is scrolled. */
const CONTROLS_KEPT = 400;
/** This many sibling pages with the same controls are records, however they are linked. */
const CROWD = 6;
/** Top-level pages with fewer kinds of control look alike by chance. */
const TELLING_PARTS = 8;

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
  /** How many named pages it stands for. */
  records: number;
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
      records: 1,
      controls: new Map(),
    };
    this.states.push(state);
    this.byKey.set(this.keyOf(sight), state);
    return state;
  }

  /** If a sibling has the same controls, the two are one state. Unless the page was in a list of records, it takes a crowd. */
  mergeAsData(sight: Sight, listed: "short" | "long" | undefined): void {
    const pattern = this.patterns.page(sight.page.url);
    const form = this.formOf(sight);
    const alike = this.states.flatMap((state) => {
      const { page, dialog } = state.sight;
      const names = differingSegments(this.patterns.page(page.url), pattern);
      const isAlike = names && !dialog && page.status === sight.page.status;
      return isAlike && String(this.formOf(state.sight)) === String(form) ? { state, names } : [];
    });
    const [first] = alike;
    const isChance = form.length < TELLING_PARTS && /^\w+:\/\/[^/]+\/[^/]+$/.test(pattern);
    const isRecord = listed === "long" || (listed === "short" && !isChance);
    if (!first || !(isRecord || alike.length >= CROWD)) return;
    first.state.records = Math.max(first.state.records + 1, alike.length);
    for (const name of first.names) this.patterns.learn(name);
    this.byKey = new Map(this.states.toReversed().map((state) => [this.keyOf(state.sight), state]));
  }

  /** Whether a link leads from one of a crowd of records to another, which may go on for ever. */
  leadsToKin(state: State, url: string): boolean {
    if (state.records < CROWD) return false;
    return differingSegments(this.patterns.page(state.sight.page.url), this.patterns.page(url))?.[0] === "{name}";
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
  private formOf({ controls, page }: Sight): string[] {
    const parts = controls.map((control) =>
      destinationOf(control.href, page.url) ? control.shape : signatureOf(control),
    );
    return [...new Set(parts)].sort();
  }
}
