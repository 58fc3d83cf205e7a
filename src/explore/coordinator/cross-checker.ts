// Sends one role to the pages and records that only other roles have opened.
import { groupBy } from "../../snapshot/group-by.js";
import { isDenial } from "../graph/access.js";
import type { State } from "../graph/graph.js";
import { signatureOf, withoutData } from "../graph/labels.js";
import { recordKeyOf } from "../graph/patterns.js";
import type { Home } from "../protocol/queue.js";
import type { AccessVerdict, StateRecord } from "../protocol/result.js";
import { digestOf, type PageView } from "../protocol/task.js";
import type { OpenedPage } from "../store/facts.js";
import type { Dispatcher } from "./dispatcher.js";
import type { Run } from "./run.js";
import type { StateMapper } from "./state-mapper.js";

export class CrossChecker {
  private isLoginLost = false;

  constructor(
    private readonly run: Run,
    private readonly dispatcher: Dispatcher,
    private readonly mapper: StateMapper,
    private readonly role: string,
  ) {}

  /**
   * What is still to try: the kinds of page that the role has not seen, and then single records, one of each kind in turn.
   * Routes within a page come last in each round, as the server has no say in them.
   */
  get waiting(): OpenedPage[] {
    const { run, role } = this;
    const { graph } = run;
    const { crossChecked, opened } = run.progressOf(role);
    const pages = [...graph.states.values()]
      .filter(({ id, dialog, roles }) => graph.canonical(id) === id && !dialog && roles.size > 0 && !roles.has(role))
      .map(({ id, page, own }): OpenedPage => ({ state: id, url: page.url, title: page.title, own }));
    const known = new Set([...opened.keys(), ...pages.map(({ url }) => recordKeyOf(url))]);
    const ofAll = new Map(run.config.roles.flatMap(({ name }) => [...run.progressOf(name).opened]));
    const records = [...ofAll].flatMap(([key, record]) => (known.has(key) ? [] : record));
    const kinds = groupBy(records, ({ state }) => graph.canonical(state));
    const rounds = [
      ...pages.map((page) => ({ page, round: 0 })),
      ...[...kinds.values()].flatMap((kind) => kind.map((page, at) => ({ page, round: at + 1 }))),
    ];
    const isRoute = ({ url }: OpenedPage): number => Number(url.includes("#"));
    return rounds
      .sort((a, b) => a.round - b.round || isRoute(a.page) - isRoute(b.page))
      .flatMap(({ page }) => (crossChecked.has(page.url) || crossChecked.has(page.state) ? [] : page));
  }

  /** Tells whether the login has lasted. */
  async tryAll(home: Home, signal: AbortSignal): Promise<boolean> {
    const waiting = this.waiting.reverse();
    await this.dispatcher.drain(signal, undefined, () => {
      const page = this.isLoginLost ? undefined : waiting.pop();
      return page && this.tryPage(page, home, signal);
    });
    return !this.isLoginLost;
  }

  private async tryPage(page: OpenedPage, home: Home, signal: AbortSignal): Promise<undefined> {
    const { run, role } = this;
    const { url } = page;
    const state = run.graph.get(run.graph.canonical(page.state));
    const cause = { state: state.id, description: "open a page that another role has" };
    const report = await this.dispatcher.report({ kind: "cross-check", role, home, url, cause }, signal);
    const view = report.action.error ? undefined : report.tabState?.view;
    const verdict = view ? verdictOf(view, page, run.graph.find(view) === state) : "failed";
    if (view && verdict === "allowed") run.learn(run.graph.asOffer(state, role, view));
    this.mapper.file(report);
    if (report.ending === "login-lost") this.isLoginLost = true;
    else
      run.learn({ type: "cross-checked", role, state: state.id, check: { url, verdict, status: view?.page.status } });
    await run.commit();
  }
}

function verdictOf(view: PageView, page: OpenedPage, isSameState: boolean): AccessVerdict {
  const { status = 0, url } = view.page;
  // Another role has been shown this very address, so a 404 hides it.
  if (isDenial(status) || status === 404) return "refused";
  if (status >= 400) return status >= 500 ? "failed" : "rejected";
  if (recordKeyOf(url) !== recordKeyOf(page.url)) return "redirected";
  return isSameState && resembles(view, page) ? "allowed" : "other content";
}

/** A refusal may come with status 200, but not with the page's title and its own controls. */
function resembles(seen: PageView, { own, title }: OpenedPage): boolean {
  const offered = new Set(seen.controls.map((control) => digestOf(signatureOf(control))));
  const shared = own.filter((signature) => offered.has(signature)).length;
  return (
    shared * 2 >= own.length &&
    (withoutData(seen.page.title) === withoutData(title) || (shared > 0 && shared === own.length))
  );
}

/** By the id of a state, what each role got at the addresses of that state to which it was sent. */
export function checksOf(run: Run): Map<State["id"], StateRecord["checks"]> {
  const names = run.config.roles.map(({ name }) => name);
  const all = names.flatMap((role) =>
    [...run.progressOf(role).crossChecked.values()].flatMap(({ state, check }) => {
      if (!check) return [];
      const shownTo = names.filter((name) => run.progressOf(name).opened.has(recordKeyOf(check.url)));
      return { state: run.graph.canonical(state), check: { role, ...check, shownTo } };
    }),
  );
  return new Map([...groupBy(all, ({ state }) => state)].map(([id, own]) => [id, own.map(({ check }) => check)]));
}
