import type { TabDriver } from "../tab/tab-driver.js";

/** Goes to an address without leaving the document: by a link to it, or as the browser's Forward button would. */
export async function routeWithin(driver: TabDriver, url: string): Promise<void> {
  if (driver.view.page.url !== url) {
    const link = driver.view.controls.find(({ href }) => href === url);
    const script = `history.pushState(null, "", ${JSON.stringify(url)});
      dispatchEvent(new PopStateEvent("popstate")); dispatchEvent(new HashChangeEvent("hashchange"))`;
    if (link) await driver.take({ action: "click", control: link });
    else await driver.lend((page, observer) => observer.watch(() => page.evaluate(script)));
  }
  // To the task that asked for the address, the page has only just been loaded.
  driver.trail = [];
}
