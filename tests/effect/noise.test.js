import { expect, test } from "vitest";
import { ClockNoise } from "../../src/effect/clock-noise.ts";
import { markedText, withVariationMarked } from "../../src/effect/learn.ts";
import { withMadeMarked } from "../../src/effect/made.ts";
import { Noise } from "../../src/effect/noise.ts";

const moment = (text) => ({ from: Date.parse(text), to: Date.parse(text) + 5000 });
const RECORDED = moment("2031-03-09T10:21:00Z");

function noiseOn(day, { typed = [], made = [], records = [] } = {}) {
  const clock = new ClockNoise(RECORDED, moment(`${day}T15:47:00Z`), typed);
  return new Noise({ clock, typed, made: new Map(made), namesRecord: (token) => records.includes(token) });
}

test.for([
  ["Saved on 9. März 2031 um 11:21", "Saved on 20. April 2031 um 17:47", true],
  ["20310309102101719", "20310420154702003", true],
  ["2031年3月9日", "2031年4月20日", true],
  ["opened now by Ada", "opened last month by Ada", true],
  ["3 minutes ago", "Mar 9, 2031", true],
  ["Due 2031-03-16", "Due 2031-04-27", true],
  ["Due 2031-03-16", "Due 2031-03-17", false],
  ["Saved on 2031-03-09", "Saved on 1970-01-01", false],
  ["Saved on 2031-03-09", "Saved on Invalid Date", false],
  ["opened now", "opened 61 years ago", false],
  ["Table for 19:05", "Table for 20:05", false],
  ["Total 128000 JPY", "Total 12800 JPY", false],
  ["Invoice 450", "Invoice 540", false],
])("six weeks later, is %s as good as %s: %s", ([recorded, now, fits]) => {
  expect(noiseOn("2031-04-20").fits(recorded, now)).toBe(fits);
});

test.for([
  ["Made 8th January 2024 at 9:30am.", "Made 8th January 2024 at 5:30pm.", true],
  ["Made 8th January 2024 at 9:30am.", "Made 8th January 2024 at 6:30pm.", false],
  ["Made 8th January 2024 at 9:30am.", "Made 9th January 2024 at 5:30pm.", false],
  ["Made 8. Juli 2024, 17:30 MESZ", "Made 9. Juli 2024, 00:30 JST", true],
  ["Made Jan 8, 2024, 4:30 PM", "Made Jan 9, 2024, 12:30 AM", true],
  ["Saved Mar 9, 2031, 11:21 AM GMT+1 | Ada", "Saved Mar 10, 2031, 12:47 AM GMT+9 | Ada", true],
  ["Made 2024-01-08", "Made 2024-01-09", false],
  ["Made 2024-01-08", "Made 2024-01-07", false],
  ["Opens at 9:00", "Opens at 17:00", true],
  ["Opens at 9:00", "Opens at 10:00", false],
  ["Table for 19:05", "Table for 03:05", false],
  ["Journal | 9 | Close", "Journal | 10 | Close", false],
  ["Journal | 9 | Close", "Journal | 11 | Close", false],
  ["9 packets", "10 packets", false],
])("recorded in Berlin and replayed in Tokyo, is %s as good as %s: %s", ([recorded, now, fits]) => {
  const later = { ...moment("2031-03-09T15:47:00Z"), zone: "Asia/Tokyo" };
  const clock = new ClockNoise({ ...RECORDED, zone: "Europe/Berlin" }, later, ["19:05"]);
  expect(new Noise({ clock, typed: [], made: new Map(), namesRecord: () => false }).fits(recorded, now)).toBe(fits);
});

test("a date with no year follows the clock into the new year", () => {
  const clock = new ClockNoise(moment("2030-12-31T12:30Z"), moment("2030-12-31T12:35Z"), []);
  const noise = new Noise({ clock, typed: [], made: new Map(), namesRecord: () => false });
  expect(["Jan 1", "Jan 3"].map((now) => noise.fits("Dec 31", now))).toEqual([true, false]);
});

test("a date that a step typed is no noise in another spelling, even if it was today's", () => {
  expect(noiseOn("2031-03-10").fits("Booked for 9 March 2031", "Booked for 10 March 2031")).toBe(true);
  const noise = noiseOn("2031-03-10", { typed: ["2031-03-09"] });
  expect(noise.fits("Booked for 9 March 2031", "Booked for 10 March 2031")).toBe(false);
});

test("a token that is random both times is noise, unless it may say which record is meant", () => {
  const [recorded, now] = ["Build 4f2a9c1", "Build 77be03d"];
  expect(noiseOn("2031-03-09").fits(recorded, now)).toBe(true);
  expect(noiseOn("2031-03-09").fits(recorded, "Build unknown")).toBe(false);
  expect(noiseOn("2031-03-09").fits(recorded, now, "identity")).toBe(false);
  expect(noiseOn("2031-03-09", { records: ["77be03d"] }).fits(recorded, now)).toBe(false);
});

test("a value that a write made must be this run's", () => {
  const noise = noiseOn("2031-03-09", { made: [["1042", "1050"]] });
  expect(["1050", "1042", "1049"].map((id) => noise.fits("Order 1042", `Order ${id}`))).toEqual([true, false, false]);
});

test.for([
  ["Parcel 701 costs 3.00", "Parcel 703 costs 3.00", "Parcel 705 costs 3.00", "Parcel {{~701}} costs 3.00"],
  ["Paid 12.00, no. 7", "Paid 21.00, no. 8", "Paid 21.00, no. 9", "Paid 12.00, no. {{~7}}"],
  ["12件の投稿", "13件の投稿", "14件の投稿", "{{~12}}件の投稿"],
  ["Tip: water daily", "Tip: prune in spring", "Tip: mulch the beds", "Tip: {{~water daily}}"],
  ["No. 7 at 11:02:33.", "No. 8 at 11:02:43.", "No. 9 at 11:02:55.", "No. {{~7}} at {{~11:02:33}}."],
  ["Bo greets Cy", "Cy greets Ed", "Ed greets Flo", "{{~Bo}} greets {{~Cy}}"],
  ["一致なし。", "ご利用ありがとう。", "検索中。", "一致なし。"],
  ["Place 11", "Place full", "Place closed", "Place 11"],
])("%s, then %s, then %s, is learnt as %s", ([recorded, first, second, learnt]) => {
  expect(markedText(recorded, first, second)).toBe(learnt);
});

test("a count that varies may change the word after it", () => {
  const noise = noiseOn("2031-03-09");
  expect(["7 items left", "7 users left"].map((now) => noise.fits("{{~1}} item left", now))).toEqual([true, false]);
});

test.for([
  ["a list that a read brought", "GET", ["Order 1042"], "Cancel 1042"],
  ["a list that a write brought", "POST", ["Order 1041", "Order 1042"], "Cancel 1042"],
  ["one record that a write brought", "POST", ["Order 1042"], "Cancel {{~1042}}"],
])("a target in %s", ([, method, texts, label]) => {
  const effect = { requests: [{ method, url: "/orders", status: 200 }], shows: texts.map((text) => ({ text })) };
  const steps = [
    { action: "click", target: { label: "Orders" }, effect },
    { action: "click", target: { label: "Cancel {{~1042}}" } },
  ];
  expect(withMadeMarked(steps)[1].target.label).toBe(label);
});

test("a record that a write's new page merely lists is not taken for one that it made", () => {
  const effect = {
    url: "/orders",
    requests: [{ method: "POST", url: "/settings", status: 303 }],
    shows: [{ text: "Order 1042" }],
  };
  const steps = [
    { action: "click", target: { label: "Save" }, effect },
    { action: "click", target: { label: "Cancel 1042" } },
  ];
  expect(withMadeMarked(steps)[1].target.label).toBe("Cancel 1042");
});

test.for([
  ["Total 12.00 paid", "Try another card", false],
  ["Payment accepted", "Payment declined", false],
  ["Water daily", "Prune in spring", true],
])("if one run shows %s and the other %s, that is noise: %s", ([text, other, isNoise]) => {
  const difference = { expected: text, actual: other, part: { key: "shows", index: 0 }, instead: [other] };
  const trials = [[], [difference]].map((differences) => ({ differences, rowsOf: () => [] }));
  expect(withVariationMarked({ shows: [{ text }] }, trials, []).shows).toEqual(isNoise ? undefined : [{ text }]);
});

test.for([
  ["21", "47", ["2031"], true],
  ["09", "20", ["2031"], true],
  ["10", "15", ["2031"], true],
  ["21", "47", ["Kale"], false],
  ["40", "55", ["2031"], false],
])("six weeks later, a form's field of %s may be %s beside %j: %s", ([recorded, now, others, fits]) => {
  expect(noiseOn("2031-04-20").clock.explainsPart(recorded, now, others)).toBe(fits);
});
