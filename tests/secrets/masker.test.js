import { afterEach, expect, test, vi } from "vitest";
import { Masker } from "../../src/secrets/masker.ts";
import { typedFor } from "../../src/secrets/one-time-code.ts";
import { withSecrets } from "../../src/secrets/placeholders.ts";
import { announcedIn } from "../../src/secrets/shapes.ts";

const HEX = "7c1e9b40d2a85f63e0b7a41c9d52f836";
const KEY = "q8Zr2LmX4vTb9NcK1pWy6HdJ3s";

afterEach(() => vi.useRealTimers());

test.for([
  [`Schlüssel: ${KEY}.`, "Schlüssel: ********."],
  [`/kalender/${HEX}.ics`, "/kalender/********.ics"],
  [`to=%2Fkalender%2F${HEX}`, "to=%2Fkalender%2F********"],
  [`key-${HEX}`, "********"],
  ["glpat-onlylettersinthisoneatall", "********"],
  ["wJ4lrXUt7FEMI/K7MDe9G/bPxRf1CYz3Qa8LmKEY is yours", "******** is yours"],
  ["Paid with 4000 0566 5566 5556 today", "Paid with ******** today"],
  ["n=378282246310005&m=1", "n=********&m=1"],
])("a file has %s as %s", ([text, masked]) => {
  expect(Masker.strict().mask(text)).toBe(masked);
});

test.for([
  "4000 0566 5566 5557",
  "1924991999004",
  "0.4000056655665556",
  `/repo/commit/${HEX}00aa11bb`,
  `/page?id=${HEX}`,
  `{"userId":"${KEY}"}`,
  `/static/main.${HEX}.js`,
  "/users/3f9a1c7e-52b4-4d0a-9c1e-7be2a6d04f18",
  "/notes/01ARZ3NDEKTSV4RRFFQ69G5FAV",
  "/blog/2031/How-We-Grew-40-Kinds-Of-Kale",
  "Donaudampfschifffahrtsgesellschaft",
])("%s is data, and stays", (text) => {
  expect(Masker.strict().mask(text)).toBe(text);
});

test.for([
  ["Your new password: k3Pz9wQa", "", ["k3Pz9wQa"]],
  ["3f9a1c7e-52b4-4d0a-9c1e-7be2a6d04f18", "API key", ["3f9a1c7e-52b4-4d0a-9c1e-7be2a6d04f18"]],
  ["3f9a1c7e-52b4-4d0a-9c1e-7be2a6d04f18", "Order", []],
  ["Password changed by user1234", "", []],
])("%s after %j announces %j", ([text, label, secrets]) => {
  expect(announcedIn(text, label)).toEqual(secrets);
});

test.for(["", "a:", "an:", "ann:"])("a password is masked in Base64 after %j", (lead) => {
  for (const password of ["admin", "Größe?>>~77"]) {
    const masker = new Masker();
    masker.addPassword(password);
    const bytes = Buffer.from(lead + password);
    for (const encoded of [bytes.toString("base64"), bytes.toString("base64url")]) {
      expect(masker.mask(`Basic ${encoded} sent`)).toBe("Basic ******** sent");
      expect(masker.mask(`a=${encodeURIComponent(encoded)}&b=1`)).toBe("a=********&b=1");
    }
  }
});

test("a plain password is masked in the field that sends it, and nowhere else", () => {
  const [lane, coordinator] = [Masker.strict(), Masker.strict()];
  lane.noteFields([
    { name: "who", value: "admin", isPassword: false },
    { name: "word", value: "admin", isPassword: true },
  ]);
  expect(["who", "word", "renamed"].map((name) => lane.field(name, "admin"))).toEqual([
    "admin",
    "********",
    "********",
  ]);
  lane.noteFields([]);
  expect(lane.field("role", "admin")).toBe("admin");
  for (const secret of lane.takeLearnt()) coordinator.addSecret(secret);
  expect(coordinator.mask("/admin?role=admin&word=admin")).toBe("/admin?role=admin&word=********");
});

// https://www.rfc-editor.org/rfc/rfc6238#appendix-B
const SEED = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ";
const OTP = `otpauth://totp/Farm?secret=${SEED}&digits=8`;

test("an otpauth URL fills as its present code, and neither that nor its key is shown", () => {
  vi.useFakeTimers({ now: 59_000 });
  const masker = new Masker({ OTP });
  expect(withSecrets("{{OTP}}", { OTP })).toBe("94287082");
  expect(masker.mask(`${OTP}, ${SEED.toLowerCase()}, 9428 7082, 194287082`)).toBe(
    "{{OTP}}, {{OTP}}, {{OTP}}, 194287082",
  );
  vi.setSystemTime(1_111_111_109_000);
  expect(typedFor(OTP)).toBe("07081804");
  expect(masker.mask("94287082, 07081804")).toBe("{{OTP}}, {{OTP}}");
});

test("an otpauth URL with a mistake is refused without being quoted", () => {
  const OTP = "otpauth://totp/Farm?secret=not-base-32!";
  expect(new Masker({ OTP }).mask(OTP)).toBe("{{OTP}}");
  expect(() => withSecrets("{{OTP}}", { OTP })).toThrow(/^A one-time code needs a URL like \S+\.$/);
});

test("a parameter that equals a plain password is data if a link offered it before anything sent it", () => {
  const masker = new Masker();
  masker.addPassword("admin");
  masker.beginPage();
  for (const link of ["/users?role=admin", "/in?word=admin&page=2"]) masker.maskLink(link);
  expect(masker.maskUrl("/in?word=admin")).toBe("/in?word=********");
  masker.beginPage();
  expect(masker.maskUrl("/users?role=admin&word=admin")).toBe("/users?role=admin&word=********");
});

test.for([
  ["kohlrabi", "Signed in with kohlrabi.", "Signed in with ********."],
  ["Q7X", "Code Q7X, not Q7XL", "Code ********, not Q7XL"],
  ["42", "42", "********"],
  ["7", "PIN digit 7 at 127.0.0.7, for 7.50 or 17", "PIN digit ******** at 127.0.0.7, for 7.50 or 17"],
  ["*", "*", "********"],
  ["123456", "Code 1 2 3 4 5 6, or 123-456, or 12 \u2013 34 \u2013 56.", "Code ********, or ********, or ********."],
  ["4821", "4, 8, 2, 1 and not 4 8 2 or 4 8 2 2 1", "******** and not 4 8 2 or 4 8 2 2 1"],
  ["4111 1111", "41111111 or 41-11-11-11", "******** or ********"],
  ["WXYZ", "W X Y Z", "********"],
  ["kale", "dark ale", "dark ale"],
])("after a person has typed %j, %j reads %j", ([typed, text, masked]) => {
  const masker = new Masker();
  masker.addTyped(typed);
  expect(masker.mask(masker.mask(text))).toBe(masked);
});

test("a typed text that is part of another leaves nothing of the other, in any spelling", () => {
  const masker = new Masker();
  for (const typed of ["ann lee", "ann.lee.99!", "1234", "123456"]) masker.addTyped(typed);
  expect(masker.mask("ann.lee.99! and 1234-56")).toBe("******** and ********");
  masker.addTyped("my-1234-5!");
  expect(masker.placesIn("Key my-1234-5!")).toEqual([[4, 14]]);
});
