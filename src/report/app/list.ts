// A list that can be searched and filtered, of which a page's worth is drawn at a time.
import { type Child, each, h, soft } from "./dom.js";
import { currentRoute, setQuery } from "./route.js";
import { matcherOf } from "./search.js";

const PAGE = 100;

export interface Filter<T> {
  /** Its label, and its name in the address. */
  name: string;
  valuesOf(item: T): string[];
}

interface ListOptions<T> {
  noun: string;
  items: T[];
  textOf(item: T): string;
  patternOf?(item: T): string | undefined;
  filters?: (Filter<T> | false)[];
  draw(items: T[]): Child;
}

type TableColumns<T> = Record<string, ((item: T) => Child) | false>;

/** Returns a function that draws items as a table. */
export function table<T>(columns: TableColumns<T> | [string, (item: T) => Child][]): (items: T[]) => HTMLElement {
  const shown = (Array.isArray(columns) ? columns : Object.entries(columns)).filter(
    (column): column is [string, (item: T) => Child] => column[1] !== false,
  );
  return (items) => {
    if (items.length === 0) return soft("None.");
    const head = shown.map(([name]) => h("th", { scope: "col" }, name));
    const rows = items.map((item) => shown.map(([name, cell]) => h("td", { "data-label": name }, cell(item))));
    return h("table", h("thead", h("tr", head)), each(h("tbody"), "tr", rows));
  };
}

export function list<T>({ noun, items, textOf, patternOf, filters: given = [], draw }: ListOptions<T>): HTMLElement {
  if (items.length === 0) return soft("None.");
  const filters = given.filter((filter) => filter !== false);
  const entries = items.map((item) => ({ item, text: textOf(item).toLowerCase(), pattern: patternOf?.(item) }));
  const { query } = currentRoute();
  const search = h("input", {
    type: "search",
    "aria-label": `Search ${noun}`,
    placeholder: "Search, or paste an address",
    autocomplete: "off",
  }) as HTMLInputElement;
  search.value = query.get("q") ?? "";
  const selects = filters.map((filter) => selectFor(filter, items, query.get(filter.name) ?? ""));
  const [tally, results, more] = [h("output"), h("div"), h("button", { class: "more", type: "button" }, "Show more")];

  const rowsShown = (): number => Number(currentRoute().query.get("rows")) || PAGE;
  const update = (): void => {
    const matches = matcherOf(search.value);
    const isChosen = (item: T): boolean =>
      filters.every(({ valuesOf }, at) => !selects[at]?.value || valuesOf(item).includes(selects[at].value));
    const found = entries.filter((entry) => matches(entry) && isChosen(entry.item));
    const shown = rowsShown();
    tally.textContent = `${found.length.toLocaleString("en")} of ${items.length.toLocaleString("en")}`;
    results.replaceChildren(h("div", draw(found.slice(0, shown).map(({ item }) => item))));
    more.hidden = found.length <= shown;
  };
  const change = (name: string, value: string): void => {
    setQuery(name, value);
    if (name !== "rows") setQuery("rows", "");
    update();
  };
  search.addEventListener("input", () => change("q", search.value));
  for (const [at, select] of selects.entries())
    select.addEventListener("change", () => change(filters[at]?.name ?? "", select.value));
  more.addEventListener("click", () => change("rows", String(rowsShown() + 2 * PAGE)));
  update();
  return h("div", h("div", { class: "filters", role: "search" }, search, selects, tally), results, more);
}

function selectFor<T>({ name, valuesOf }: Filter<T>, items: T[], chosen: string): HTMLSelectElement {
  // A link may ask for a value that no item has. The list is then empty, and the filter shows why.
  const counts = new Map<string, number>(chosen === "" ? [] : [[chosen, 0]]);
  for (const item of items)
    for (const value of new Set(valuesOf(item))) counts.set(value, (counts.get(value) ?? 0) + 1);
  const options = [...counts]
    .sort()
    .map(([value, number]) => h("option", { value, selected: value === chosen && "" }, `${value} (${number})`));
  const any = h("option", { value: "" }, `Any ${name}`);
  return h("select", { "aria-label": name, autocomplete: "off" }, any, options) as HTMLSelectElement;
}
