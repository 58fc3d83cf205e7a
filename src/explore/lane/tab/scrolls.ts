interface ScrollBox {
  localName: string;
  scrollHeight: number;
  clientHeight: number;
  parentElement: ScrollBox | null;
}

interface ScrollWindow {
  innerWidth: number;
  innerHeight: number;
  document: { scrollingElement: ScrollBox | null; elementFromPoint(x: number, y: number): ScrollBox | null };
}

/** Runs in the page: whether a scroll could move the page, or a box around its middle. A custom element may hide such a box. */
export function scrolls(): boolean {
  const { document, innerWidth, innerHeight } = globalThis as unknown as ScrollWindow;
  const middle = document.elementFromPoint(innerWidth / 2, innerHeight / 2);
  for (let box = middle; box; box = box.parentElement)
    if (
      box.localName.includes("-") ||
      (box.parentElement && box.clientHeight > 0 && box.scrollHeight > box.clientHeight)
    )
      return true;
  return (document.scrollingElement?.scrollHeight ?? Number.POSITIVE_INFINITY) > innerHeight;
}
