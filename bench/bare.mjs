// The messages that an observer sends to keep its promises, with none of its work: no roles, no names, no refs and no diff.

/** Runs in the page: the least that any reader must do. */
export function bareWalk() {
  let characters = 0;
  const visit = (element) => {
    const { display, visibility, cursor } = getComputedStyle(element);
    if (display === "none") return;
    characters += visibility.length + cursor.length;
    for (let child = element.firstChild; child; child = child.nextSibling) {
      if (child.nodeType === Node.ELEMENT_NODE) visit(child);
      else characters += child.nodeValue.length;
    }
  };
  visit(document.documentElement);
  return characters;
}

/** Runs in the page: the least wait after a press, which is one frame and 16 ms. */
const leastWait = () => Promise.all([new Promise(requestAnimationFrame), new Promise((over) => setTimeout(over, 16))]);

/** For the document that the page now has. */
export async function bareObserver(page) {
  const session = await page.context().newCDPSession(page);
  const [{ frameTree }, { result }] = await Promise.all([
    session.send("Page.getFrameTree"),
    session.send("Runtime.evaluate", { expression: "document" }),
    session.send("Performance.enable"),
    session.send("DOM.enable"),
  ]);
  const world = await session.send("Page.createIsolatedWorld", { frameId: frameTree.frame.id });
  const evaluate = (expression) =>
    session.send("Runtime.evaluate", { expression, contextId: world.executionContextId, awaitPromise: true });
  const listeners = () =>
    session.send("DOMDebugger.getEventListeners", { objectId: result.objectId, depth: -1, pierce: true });
  const check = () => Promise.all([listeners(), session.send("Performance.getMetrics"), evaluate("0")]);
  return {
    read: () => Promise.all([listeners(), evaluate(`(${bareWalk})()`)]),
    check,
    /** Tests the target before and after the pointer comes, presses, and waits. */
    async press(x, y) {
      const hitTest = () => evaluate(`void document.elementFromPoint(${x}, ${y})`);
      await hitTest();
      // Chromium holds a move back until its next frame, except while the Overlay domain is on.
      void session.send("Overlay.enable");
      await page.mouse.move(x, y);
      void session.send("Overlay.disable");
      await hitTest();
      await page.mouse.click(x, y);
      await evaluate(`(${leastWait})()`);
    },
  };
}
