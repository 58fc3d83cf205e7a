import { isNavigation } from "../coordinator/sampling.js";
import type { StateRecord } from "../protocol/result.js";
import { digestOf, keyOfPlace, type PageView, type Place } from "../protocol/task.js";
import type { GraphFact, StateFact } from "../store/facts.js";
import { controlText, signatureOf } from "./labels.js";
import { MultiMap } from "./multi-map.js";
import { destinationOf, differingSegments, Patterns } from "./patterns.js";

/** A long list adds names to a state for as long as it is scrolled. */
const CONTROLS_KEPT = 400;
/** This many sibling pages with the same controls are records, however they are linked. */
const CROWD = 6;
/** Top-level pages with fewer kinds of control look alike by chance. */
const TELLING_PARTS = 8;

/** Its page and dialog are as they were first seen. */
export interface State extends StateFact {
  index: number;
  roles: Set<string>;
  /** How many named pages it stands for. */
  records: number;
  /** By signature. */
  controls: Map<string, { name: string; roles: Set<string> }>;
  picture?: Buffer;
}

/** The states of an app, shared by all roles. It changes only in `apply`; the rest says what should be applied. */
export class Graph {
  readonly patterns = new Patterns();
  readonly states = new Map<string, State>();
  /** Once a name is known to be data, several states may have one key. The oldest stands for them all. */
  private readonly byKey = new MultiMap<State>();
  private readonly bySegment = new MultiMap<State>();
  private readonly bySiblings = new MultiMap<State>();

  get(id: string): State {
    const state = this.states.get(id);
    if (!state) throw new Error(`There is no state ${id}.`);
    return state;
  }

  find(place: Place): State | undefined {
    return oldestFirst(this.byKey.get(keyOfPlace(place, this.patterns)))[0];
  }

  apply(fact: GraphFact): void {
    if (fact.type === "state") {
      const state: State = { ...fact, index: this.states.size, roles: new Set(), records: 1, controls: new Map() };
      this.states.set(state.id, state);
      this.file(state, "add");
      return;
    }
    const state = this.get(fact.state);
    if (fact.type === "picture") state.picture = Buffer.from(fact.jpeg, "base64");
    else if (fact.type === "records") {
      state.records = fact.records;
      for (const name of fact.names) this.learn(name);
    } else {
      state.roles.add(fact.role);
      for (const { signature, name } of fact.controls) {
        const control = state.controls.get(signature) ?? { name, roles: new Set() };
        state.controls.set(signature, control);
        control.roles.add(fact.role);
      }
    }
  }

  newState(view: PageView, parent: string | undefined, depth: number): StateFact {
    const { page, dialog, controls } = view;
    const own = controls.filter((control) => !isNavigation(control)).map((control) => digestOf(signatureOf(control)));
    const form = digestOf(String(partsOf(view)));
    return { type: "state", id: `s${this.states.size + 1}`, page, dialog, depth, parent, form, own };
  }

  /** If a sibling has the same controls, the two are one state. Unless the page was in a list of records, it takes a crowd. */
  asRecord(view: PageView, listed: "short" | "long" | undefined): GraphFact | undefined {
    const pattern = this.patterns.page(view.page.url);
    const parts = partsOf(view);
    const groups = siblingGroups(pattern, view.page.status, digestOf(String(parts)));
    const alike = oldestFirst(new Set(groups.flatMap((group) => this.bySiblings.get(group)))).flatMap((state) => {
      const names = differingSegments(this.patterns.page(state.page.url), pattern);
      return names ? { state, names } : [];
    });
    const [first] = alike;
    const isChance = parts.length < TELLING_PARTS && /^\w+:\/\/[^/]+\/[^/]+$/.test(pattern);
    const isRecord = listed === "long" || (listed === "short" && !isChance);
    if (!first || !(isRecord || alike.length >= CROWD)) return undefined;
    const { state, names } = first;
    return { type: "records", state: state.id, records: Math.max(state.records + 1, alike.length), names };
  }

  /** What a role is offered in a state, if any of that is new. */
  asOffer(state: State, role: string, { page, controls }: PageView): GraphFact | undefined {
    if ((page.status ?? 0) >= 400) return undefined;
    const news = new Map<string, { signature: string; name: string }>();
    let room = CONTROLS_KEPT - state.controls.size;
    for (const control of controls) {
      const signature = digestOf(signatureOf(control));
      const known = state.controls.get(signature);
      if (news.has(signature) || (known ? known.roles.has(role) : room-- <= 0)) continue;
      news.set(signature, { signature, name: controlText(control) });
    }
    if (news.size === 0 && state.roles.has(role)) return undefined;
    return { type: "offered", state: state.id, role, controls: [...news.values()] };
  }

  /** Whether a link leads from one of a crowd of records to another, which may go on for ever. */
  leadsToKin(state: State, url: string): boolean {
    if (state.records < CROWD) return false;
    return differingSegments(this.patterns.page(state.page.url), this.patterns.page(url))?.[0] === "{name}";
  }

  records(): StateRecord[] {
    return [...this.states.values()].map(({ id, page, dialog, depth, parent, roles, controls }) => ({
      id,
      pattern: this.patterns.page(page.url),
      url: page.url,
      title: page.title,
      dialog: dialog?.name,
      status: page.status,
      depth,
      parent,
      roles: [...roles],
      controls: [...controls.values()].map((control) => ({ name: control.name, roles: [...control.roles] })),
    }));
  }

  /** Only the states that have the name in their address get another pattern. */
  private learn(name: string): void {
    if (name.startsWith("{name}")) return;
    const renamed = this.bySegment.get(name);
    for (const state of renamed) this.file(state, "delete");
    this.patterns.learn(name);
    for (const state of renamed) this.file(state, "add");
  }

  private file(state: State, change: "add" | "delete"): void {
    const pattern = this.patterns.page(state.page.url);
    this.byKey[change](keyOfPlace(state, this.patterns), state);
    for (const segment of pattern.split(/[/?#=&]/)) this.bySegment[change](segment, state);
    if (state.dialog) return;
    for (const group of siblingGroups(pattern, state.page.status, state.form)) this.bySiblings[change](group, state);
  }
}

const oldestFirst = (states: Iterable<State>): State[] => [...states].sort((a, b) => a.index - b.index);

/** Two pages that are built alike, and whose patterns differ in one segment, share one of these. */
function siblingGroups(pattern: string, status: number | undefined, form: string): string[] {
  const segments = pattern.split("/");
  return segments.map((_, index) => `${status} ${form} ${segments.with(index, "*").join("/")}`).slice(2);
}

/** What is left of a page when its data is taken out: its buttons and fields, and the kinds of its links. */
function partsOf({ controls, page }: PageView): string[] {
  const parts = controls.map((control) =>
    destinationOf(control.href, page.url) ? control.shape : signatureOf(control),
  );
  return [...new Set(parts)].sort();
}
