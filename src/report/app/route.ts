// All that is shown follows from the address, as in `#/endpoints?q=post`, so each view can be linked and gone back to.

interface ReportAddress {
  view: string;
  /** A state's id, or an endpoint's name. */
  id?: string;
  query: URLSearchParams;
}

export function currentRoute(): ReportAddress {
  const [path = "", query] = location.hash.slice(1).split(/\?(.*)/s);
  const [, view = "", encoded] = path.split("/");
  const id = encoded ? (new URLSearchParams(`id=${encoded}`).get("id") as string) : undefined;
  return { view, id, query: new URLSearchParams(query) };
}

export function hrefOf(view: string, id?: string, query: Record<string, string> = {}): string {
  const search = String(new URLSearchParams(Object.entries(query).filter(([, value]) => value !== "")));
  return `#/${view}${id === undefined ? "" : `/${encodeURIComponent(id)}`}${search && `?${search}`}`;
}

/** Typing makes no entry in the history for each key. */
export function setQuery(name: string, value: string): void {
  const { view, id, query } = currentRoute();
  query.set(name, value);
  history.replaceState(history.state, "", hrefOf(view, id, Object.fromEntries(query)));
}
