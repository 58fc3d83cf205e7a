// How cost grows with a page's size, and memory with the number of actions.
import { observe } from "../../dist/index.js";
import { catalogue, onNewPage, showing } from "../pages.mjs";
import { inRounds, timed } from "../timing.mjs";

const ACTIONS = 5000;
/** By then the bounded memories of past controls are full. */
const WARM_UP = 500;
/** Each click replaces 100 rows, with labels and listeners of their own. */
const PAGER = `<button id="next">Next</button><ul id="list"></ul><script>let n = 0; next.onclick = () => {
  list.innerHTML = Array.from({ length: 100 }, () => "<li>Row " + n++ + " <span>Open</span>").join("");
  for (const span of list.querySelectorAll("span")) span.onclick = () => {};
}</script>`;

async function megabytesGained(page) {
  const observer = await observe(page);
  const session = await page.context().newCDPSession(page);
  const heaps = async () => {
    globalThis.gc();
    await session.send("HeapProfiler.collectGarbage");
    const { usedSize, embedderHeapUsedSize } = await session.send("Runtime.getHeapUsage");
    return [process.memoryUsage().heapUsed, usedSize + embedderHeapUsedSize];
  };
  const [{ ref }] = (await observer.read()).elements;
  const click = async (times) => {
    for (let done = 0; done < times; done++) await observer.act({ action: "click", ref });
  };
  await click(WARM_UP);
  const before = await heaps();
  await click(ACTIONS - WARM_UP);
  return (await heaps()).map((bytes, index) => (bytes - before[index]) / 2 ** 20);
}

export async function limits({ browser }) {
  const firstRead = (elements) => () =>
    onNewPage(browser, showing(catalogue(elements)), (page) =>
      timed(async () => (await observe(page, { timeout: 120_000 })).read()),
    );
  const rounds = await inRounds(5, { large: firstRead(100_000), small: firstRead(10_000) });
  const [node, inPage] = await onNewPage(browser, showing(PAGER), megabytesGained);
  return [
    {
      name: "first read of 100,000 elements, times that of 10,000",
      values: rounds.map(({ large, small }) => large / small),
      most: 12,
    },
    { name: "MB that Node's heap gains from action 500 to 5,000", values: [node], most: 3 },
    { name: "MB that the page's heap gains", values: [inPage], most: 20 },
  ];
}
