import { beforeEach, expect } from "vitest";
import { z } from "zod";
import { flowText } from "../../src/flow/format/file.ts";
import { FlowRecorder, flowSchema, replay } from "../../src/flow.ts";
import { observe } from "../../src/index.ts";
import { test } from "../support/browser.js";
import { serveApp } from "../support/explore.js";
import { buyKale, HARMLESS, REGRESSIONS, SHOP_PASSWORD, startShop } from "../support/shop.js";

const secrets = { PASSWORD: SHOP_PASSWORD };
let [shop, browser, recorded, learnt] = [];
const run = (flow, options = {}) => replay(flow, { browser, secrets, ...options });
/** For a run that is known to fail, which would otherwise wait the whole timeout out. */
const QUICK = { timeout: 100, stopAtFirst: true };

test.beforeAll(async ({ browser: own }) => {
  [shop, browser] = [await startShop(), own];
  const page = await browser.newPage();
  const [observer, recorder] = [await observe(page), new FlowRecorder()];
  recorder.attach(page, observer);
  await buyKale(observer, shop.url);
  await observer.act({ action: "click", query: "No such thing" }).catch(() => observer.read());
  recorded = recorder.flow({ parameters: { town: "Ely" } });
  await page.close();
  learnt = await run(recorded, { mode: "learn", timeout: 100 });
});

beforeEach(() => {
  shop.change = {};
});

test.afterAll(() => shop.close());

test("the file has each step that was taken, by what its target is, and no password", async () => {
  const text = flowText(recorded);
  expect(recorded).toMatchObject({ secrets: ["PASSWORD"], parameters: { town: "Ely" }, steps: { length: 16 } });
  expect(text).toContain('"target": { "role": "button", "label": "Remove", "row": "Leek" }');
  expect(text).toContain('{ "text": "Order 1042 goes to {{town}}. You paid 12.00." }');
  expect(text).toContain('"label": "Receipt {{~1042}}"');
  expect(text).not.toMatch(/quince|compost/);
  await expect(`${JSON.stringify(z.toJSONSchema(flowSchema, { io: "input" }), null, 2)}\n`).toMatchFileSnapshot(
    "../../docs/flow.schema.json",
  );
});

test("learning marks what varies, and takes no wrong total for noise", async () => {
  expect([learnt.failure, flowText(learnt.flow)]).toEqual([undefined, expect.stringMatching(/Parcel \{\{~\d+\}\} of/)]);
  shop.change = REGRESSIONS["wrong number: paid"];
  const { passed, failure } = await run(learnt.flow, { mode: "learn", timeout: 100 });
  expect([passed, failure.differences[0].actual]).toEqual([false, expect.stringContaining("21.00")]);
});

test("it runs on another host that is restyled, fuller and slower, with another value, and opens the receipt of its own order", async () => {
  const names = [
    "wrappers: list to cards",
    "wrappers: total in blocks",
    "added: column",
    "added: banner",
    "slower: late button",
  ];
  const change = { edit: names.flatMap((name) => HARMLESS[name].edit), delay: ["/api/drop", 1500] };
  const other = Object.assign(await startShop(), { orders: 5000, change });
  const set = { town: "St Ives & Co", delivery: "Courier" };
  const { failure } = await run(learnt.flow, { baseUrl: other.url, set, timeout: 20_000 }).finally(other.close);
  expect([failure, other.asked.at(-1)]).toEqual([undefined, "/order town=St+Ives+%26+Co&telephone=&delivery=c"]);
});

/** Each is a regression, the step at which it must be caught, and the difference. */
async function expectCaught(options, ...faults) {
  const changes = faults.map(([name]) => REGRESSIONS[name]);
  // If the shop's clock ticked during a step, its line would be told as what came in place of a missing one.
  const edit = [["setInterval(", "void ("], ...changes.flatMap((change) => change.edit ?? [])];
  shop.change = Object.assign({}, ...changes, { edit });
  const { failure, failures, left } = await run(learnt.flow, options);
  expect(failure.step).toBe(faults[0][1]);
  for (const [name, step, expected, actual] of faults)
    expect(failures.find((one) => one.step === step)?.differences, name).toContainEqual({ expected, actual });
  return left;
}

test("a failed request, a wrong number, a dead handler and a missing field are each caught at their step", () =>
  expectCaught(
    { timeout: 100 },
    ["failed request: silent", 8, "request: POST /api/wishes 200", "request: POST /api/wishes 500"],
    ["wrong number: line", 9, "+ | Kale | 2 | 12.00 | Remove", "| Kale | 2 | 21.00 | Remove"],
    ["dead handler: voucher", 11, '+ textbox "Code"', "the page has no such control"],
    ["missing field: in the request", 15, 'request: POST /order 303, sending town="Ely"', "it sent no town"],
  ));

test("an unsent request and a script error are caught, and the later steps are left", async () => {
  const left = await expectCaught(
    QUICK,
    ["unsent request: wish", 8, "request: POST /api/wishes 200", "it was not sent"],
    ["script error: on a click", 8, "no script error", 'script error: "ReferenceError: track is not defined"'],
  );
  expect(left).toHaveLength(8);
});

test("a wrong redirect is caught", () =>
  expectCaught(QUICK, ["wrong redirect: sign-in", 4, "now at /shop", "now at /shop/offers"]));

test("a wanted change is accepted by an update, which keeps the marks and the parameters", async () => {
  shop.change = REGRESSIONS["wrong text: confirmation"];
  const { flow, accepted } = await run(learnt.flow, { mode: "update", timeout: 100 });
  expect(accepted).toMatchObject([{ step: 15, how: "updated", expected: "+ | Thank you" }]);
  expect(flowText(flow)).toContain("goes to {{town}}");
  expect((await run(flow, { set: { town: "Ripon" } })).failure).toBeUndefined();
});

test("healing is off by default, is told, and never presses what may do something else", async () => {
  shop.change = { edit: [[">Add to basket<", ">Add to the basket<"]] };
  const refused = await run(learnt.flow, QUICK);
  expect(refused.passed).toBe(false);
  const { passed, accepted } = await run({ ...learnt.flow, steps: learnt.flow.steps.slice(0, 7) }, { heal: true });
  expect([passed, accepted[0]]).toMatchObject([
    true,
    { how: "healed", actual: 'button "Add to the basket" for "Kale 6.00"' },
  ]);

  shop.change = { edit: [["Save as wishlist", "Delete wishlist"]] };
  shop.asked.length = 0;
  expect((await run(learnt.flow, { heal: true, ...QUICK })).passed).toBe(false);
  expect(shop.asked.join()).not.toContain("wishes");
});

test("a row that is gone is not taken for its namesake", async () => {
  shop.change = { edit: [["<td>Leek<", "<td>Leek seeds<"]] };
  const withoutEffects = { ...learnt.flow, steps: learnt.flow.steps.map(({ effect: _, ...step }) => step) };
  const { failure } = await run(withoutEffects, { heal: true, ...QUICK });
  expect(failure).toMatchObject({ step: 10, differences: [{ actual: 'The page has no button "Remove" for "Leek".' }] });
});

test("a fixed moment may read otherwise in another time zone, and no other moment may", async () => {
  let moment = "2024-01-08T20:30Z";
  const style = `{ dateStyle: "long", timeStyle: "long" }`;
  const app = await serveApp({
    "/": () => `<script>document.write("Sown " + new Date("${moment}").toLocaleString("en", ${style}))</script>`,
  });
  const page = await browser.newPage({ timezoneId: "Europe/Berlin" });
  const [observer, recorder] = [await observe(page), new FlowRecorder()];
  recorder.attach(page, observer);
  await observer.goto(app.url);
  const flow = recorder.flow();
  await page.close();
  const context = { timezoneId: "Asia/Tokyo" };
  expect((await run(flow, { context })).failure).toBeUndefined();
  moment = "2024-01-08T21:30Z";
  expect((await run(flow, { context, ...QUICK })).passed).toBe(false);
});
