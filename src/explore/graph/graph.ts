import type { StateRecord } from "../protocol/result.js";
import { type Candidate, digestOf, keyOfPlace, type PageView, type Place } from "../protocol/task.js";
import type { GraphFact, StateFact } from "../store/facts.js";
import { controlText, signatureOf } from "./labels.js";
import type { Likeness } from "./likeness.js";
import { MultiMap } from "./multi-map.js";
import { differingSegment, Patterns, pathOf } from "./patterns.js";
import { described } from "./way.js";

/** A long list adds names to a state for as long as it is scrolled. */
const CONTROLS_KEPT = 400;
/** How many alike siblings it takes to show that they are records: the less they have that could differ, the more. */
const MEMBERS = { sameTree: 2, rich: 3, listed: 6, any: 40 };
/** Pages with fewer kinds of control look alike by chance. */
const RICH_KINDS = 8;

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

/** States whose patterns differ from a page's in segment `at` alone, and that are built like it. */
interface Siblings {
  at: number;
  states: State[];
  shareTree: boolean;
}

/** The states of an app, shared by all roles. It changes only in `apply`; the rest says what should be applied. */
export class Graph {
  readonly patterns = new Patterns();
  readonly states = new Map<string, State>();
  /** Once a name is known to be data, several states may have one key. The oldest stands for them all. */
  private readonly byKey = new MultiMap<State>();
  private readonly bySegment = new MultiMap<State>();
  private readonly bySiblings = new MultiMap<State>();

  /** Without the states that have turned out to be records of an older one. */
  get size(): number {
    return this.byKey.size;
  }

  get(id: string): State {
    const state = this.states.get(id);
    if (!state) throw new Error(`There is no state ${id}.`);
    return state;
  }

  find(place: Place): State | undefined {
    return oldestFirst(this.byKey.get(keyOfPlace(place, this.patterns)))[0];
  }

  /** The id of the state that stands for this one. */
  canonical(id: string): string {
    return (this.find(this.get(id)) as State).id;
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
      const segments = pathOf(this.patterns.page(state.page.url)).split("/");
      // In the first journals, the first name is that of the state itself.
      const prefix = segments.slice(0, fact.at ?? segments.lastIndexOf(fact.names[0] ?? "")).join("/");
      for (const name of fact.names) this.learn(prefix, name);
    } else {
      state.roles.add(fact.role);
      for (const { signature, name } of fact.controls) {
        const control = state.controls.get(signature) ?? { name, roles: new Set() };
        state.controls.set(signature, control);
        control.roles.add(fact.role);
      }
    }
  }

  siblingsOf({ page }: Place, { form, tree }: Likeness): Siblings | undefined {
    const pattern = this.patterns.page(page.url);
    const found = [tree, form].flatMap((build) =>
      siblingGroups(pattern, page.status, build).flatMap((group): Siblings[] => {
        const states = oldestFirst(this.bySiblings.get(group));
        const at = states[0] && differingSegment(this.patterns.page(states[0].page.url), pattern);
        return at ? [{ at, states, shareTree: build === tree }] : [];
      }),
    );
    return found.find(({ shareTree }) => shareTree) ?? found.sort((a, b) => b.states.length - a.states.length)[0];
  }

  /** That a page and its siblings are records, if there are enough of them to show it. */
  asRecords({ page }: Place, kinds: number, siblings: Siblings, listed: Candidate["listed"]): GraphFact | undefined {
    const { at, states, shareTree } = siblings;
    const names = [...states, { page }].map((one) => pathOf(this.patterns.page(one.page.url)).split("/")[at] as string);
    const isKnown = names.some((name) => name.startsWith("{name}"));
    const isInList = kinds > 0 && (listed === "long" || listed === "chain");
    const isRich = kinds >= RICH_KINDS && listed !== undefined;
    const needed = MEMBERS[shareTree ? "sameTree" : isRich ? "rich" : isInList ? "listed" : "any"];
    const [first] = states as [State];
    if (!(isKnown && kinds > 0 && first.records > 1) && names.length < needed) return undefined;
    const records = Math.max(first.records + 1, names.length);
    return { type: "records", state: first.id, records, at, names: names.filter((name) => !name.startsWith("{")) };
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

  records(): Omit<StateRecord, "steps" | "checks">[] {
    const distinct = [...this.states.values()].filter((state) => this.find(state) === state);
    return distinct.map((state) => {
      const { id, page, dialog, depth, parent, way = [], controls } = state;
      const members = this.byKey.get(keyOfPlace(state, this.patterns));
      return {
        id,
        pattern: this.patterns.page(page.url),
        url: page.url,
        title: page.title,
        dialog: dialog?.name,
        status: page.status,
        depth,
        way: way.map(described),
        parent: parent && this.canonical(parent),
        roles: [...new Set(members.flatMap(({ roles }) => [...roles]))],
        controls: [...controls.values()].map((control) => ({ name: control.name, roles: [...control.roles] })),
      };
    });
  }

  /** Only the states that have the name in their address get another pattern. */
  private learn(prefix: string, name: string): void {
    if (name.startsWith("{")) return;
    const renamed = this.bySegment.get(name);
    for (const state of renamed) this.file(state, "delete");
    this.patterns.learn(prefix, name);
    for (const state of renamed) this.file(state, "add");
  }

  private file(state: State, change: "add" | "delete"): void {
    const pattern = this.patterns.page(state.page.url);
    this.byKey[change](keyOfPlace(state, this.patterns), state);
    for (const segment of pattern.split(/[/?#=&]/)) this.bySegment[change](segment, state);
    if (state.dialog) return;
    for (const build of [state.form, state.tree])
      for (const group of siblingGroups(pattern, state.page.status, build)) this.bySiblings[change](group, state);
  }
}

const oldestFirst = (states: Iterable<State>): State[] => [...states].sort((a, b) => a.index - b.index);

/** Two pages that are built alike, and whose patterns differ in one segment, share one of these. */
function siblingGroups(pattern: string, status: number | undefined, build: string | undefined): string[] {
  if (build === undefined) return [];
  const segments = pathOf(pattern).split("/");
  const query = pattern.slice(pathOf(pattern).length);
  return segments.map((_, index) => `${status} ${build} ${segments.with(index, "*").join("/")}${query}`).slice(3);
}
