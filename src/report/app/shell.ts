// The frame of every report: its heading, its navigation, and the view that the address names.
import { type Child, h } from "./dom.js";
import { currentRoute, hrefOf } from "./route.js";

export interface ReportPage {
  title: string;
  body: Child;
  /** Stands beside the body, or below it in a narrow window. */
  aside?: Child;
}

export interface ReportView {
  name: string;
  title: string;
  size?: number;
  /** A body alone gets the view's title. */
  draw(): Child | ReportPage;
  /** One of the view's items, such as a state. */
  drawOne?(id: string): ReportPage;
}

export interface ReportSite {
  title: string;
  subtitle?: Child;
  /** The report opens on the first. */
  views: [ReportView, ...ReportView[]];
}

/** How an address was left: its scroll position, and the link that had the focus, among those with its `href`. */
interface Departure {
  top: number;
  href: string | null | undefined;
  nth: number;
}

const isPage = (drawn: Child | ReportPage): drawn is ReportPage => typeof drawn === "object" && "body" in drawn;

export const reportData = <T>(): T => JSON.parse(document.getElementById("data")?.textContent ?? "");

export function showSite({ title: siteTitle, subtitle, views }: ReportSite): void {
  const links = views.map(({ name, title, size }) =>
    h("a", { href: hrefOf(name) }, title, size !== undefined && [" ", h("small", size)]),
  );
  const main = h("main");
  const nav = h("nav", { "aria-label": "Report" }, links);
  document.body.prepend(h("header", h("h1", siteTitle), subtitle && h("p", { class: "soft" }, subtitle), nav), main);

  const show = (): HTMLElement => {
    const { view: name, id } = currentRoute();
    const view = views.find((one) => one.name === name) ?? views[0];
    const drawn = id !== undefined && view.drawOne ? view.drawOne(id) : view.draw();
    const { title, body, aside }: ReportPage = isPage(drawn) ? drawn : { title: view.title, body: drawn };
    const heading = h("h2", { tabindex: -1 }, title);
    main.replaceChildren(h("section", heading, body), ...(aside ? [h("aside", aside)] : []));
    document.title = `${title} · ${siteTitle}`;
    for (const [at, link] of links.entries()) link.ariaCurrent = views[at] === view ? "page" : null;
    main.querySelector("aside [aria-current]")?.scrollIntoView({ block: "nearest" });
    scrollTo(0, 0);
    return heading;
  };
  const linksTo = (href: Departure["href"]): HTMLElement[] =>
    [...document.querySelectorAll("a")].filter((link) => link.getAttribute("href") === href);

  // Following a link to a fragment takes the focus off the link before `hashchange`, so the click is what tells.
  addEventListener("click", ({ target }) => {
    const link = (target as Element).closest("a");
    const href = link?.getAttribute("href");
    if (link) history.replaceState({ top: scrollY, href, nth: linksTo(href).indexOf(link) } satisfies Departure, "");
  });
  history.scrollRestoration = "manual";
  addEventListener("hashchange", () => {
    const heading = show();
    const { top = 0, href, nth = 0 }: Partial<Departure> = history.state ?? {};
    // On a new entry of the history, the link that was followed is gone, so the keyboard goes on from the heading.
    (linksTo(href)[nth] ?? heading).focus({ preventScroll: true });
    scrollTo(0, top);
  });
  show();
}
