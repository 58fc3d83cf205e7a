import type { Channel } from "../frames/world.js";

/** Tells a navigation that the caller named from one that a click or a script led to. */
export class Departures {
  /** The navigation under way came over the protocol, as one of Playwright's `page.goto` does. */
  isCommanded = false;
  private isRequestedByPage = false;

  constructor({ session, frameId: main }: Channel) {
    session.on("Page.frameRequestedNavigation", ({ frameId, disposition }) => {
      if (frameId !== main || disposition !== "currentTab") return;
      this.isRequestedByPage = true;
      this.isCommanded = false;
    });
    session.on("Page.frameStartedNavigating", ({ frameId, navigationType }) => {
      if (frameId !== main) return;
      // A page announces no request for `history.back()`, so a move in the history may always be its own.
      this.isCommanded = !this.isRequestedByPage && !navigationType.startsWith("history");
      this.isRequestedByPage = false;
    });
    session.on("Page.javascriptDialogClosed", ({ result }) => {
      if (!result) this.isRequestedByPage = false;
    });
    const end = (frameId: string): void => {
      if (frameId === main) this.isCommanded = false;
    };
    session.on("Page.frameNavigated", ({ frame }) => end(frame.id));
    session.on("Page.frameStoppedLoading", ({ frameId }) => end(frameId));
  }
}
