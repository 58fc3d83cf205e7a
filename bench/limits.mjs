// How cost grows with a page's size, and memory with the number of actions. Usage: npm run bench:limits
import { launch, observe } from "../dist/index.js";
import { median } from "./measure.mjs";

const ACTIONS = 2000;
const MOST = { growth: 12, megabytes: 20 };
/** Five elements. */
const row = (n) => `<li><b>Seed ${n}</b> <span>in <i>stock</i></span> <button>Order</button></li>`;

const browser = await launch();

async function readMs(elements) {
  const page = await browser.newPage();
  await page.setContent(`<ul>${Array.from({ length: elements / 5 }, (_, n) => row(n)).join("")}</ul>`);
  await page.evaluate(() => document.body.offsetHeight);
  const started = performance.now();
  await (await observe(page, { timeout: 120_000 })).read();
  const ms = performance.now() - started;
  await page.close();
  return ms;
}

async function growthOfHeaps() {
  const page = await browser.newPage();
  // Each click replaces 20 controls, with labels and listeners of their own.
  await page.setContent(`<button id="next">Next</button><ul id="list"></ul><script>let n = 0; next.onclick = () => {
    list.innerHTML = Array.from({ length: 20 }, () => "<li>Row " + n++ + " <span>Open</span>").join("");
    for (const span of list.querySelectorAll("span")) span.onclick = () => {};
  }</script>`);
  const observer = await observe(page);
  const session = await page.context().newCDPSession(page);
  const heaps = async () => {
    globalThis.gc();
    await session.send("HeapProfiler.collectGarbage");
    const { usedSize, embedderHeapUsedSize } = await session.send("Runtime.getHeapUsage");
    return [process.memoryUsage().heapUsed, usedSize + embedderHeapUsedSize];
  };
  const [{ ref }] = (await observer.read()).elements;
  const before = await heaps();
  for (let done = 0; done < ACTIONS; done++) await observer.act({ action: "click", ref });
  return (await heaps()).map((bytes, index) => (bytes - before[index]) / 2 ** 20);
}

const ratios = [];
for (let run = 0; run < 3; run++) ratios.push((await readMs(100_000)) / (await readMs(10_000)));
const [node, inPage] = await growthOfHeaps();
await browser.close();
console.log(
  `a first read of 100,000 elements, against 10,000: ${median(ratios).toFixed(1)} times (at most ${MOST.growth})`,
);
console.log(
  `after ${ACTIONS} actions: Node ${node.toFixed(1)} MB more, the page ${inPage.toFixed(1)} MB more (at most ${MOST.megabytes})`,
);
if (median(ratios) > MOST.growth || Math.max(node, inPage) > MOST.megabytes) process.exitCode = 1;
