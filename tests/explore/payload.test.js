import { expect, test } from "vitest";
import { entriesOfBody, withPartsChanged } from "../../src/browser/network/payload.ts";

async function multipartOf(fields) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  const request = new Response(form);
  return [await request.text(), request.headers.get("content-type")];
}
const pairsIn = (raw, type) => entriesOfBody(raw, type).map(({ name, value }) => [name, value]);

test("a text that looks like a part stays in its field, and a file is known by its name", async () => {
  const note = 'a\r\n--abcdefghij\r\nContent-Disposition: form-data; name="id"\r\n\r\n7';
  const [raw, type] = await multipartOf({ note, photo: new File(["pixels"], "bed.png") });
  expect(pairsIn(raw, type)).toEqual([
    ["note", note],
    ["photo", "bed.png"],
  ]);
});

test("a body that is cut off gives the fields before the cut, and one without a boundary gives none", async () => {
  const [raw, type] = await multipartOf({ first: "kale", second: "leek" });
  expect(pairsIn(raw.slice(0, raw.indexOf("leek")), type)).toEqual([["first", "kale"]]);
  expect(pairsIn(raw, "multipart/form-data")).toEqual([]);
});

test("a changed body is still a form, with the new texts and empty files", async () => {
  const [raw, type] = await multipartOf({ key: "secret", photo: new File(["pixels"], "bed.png") });
  const changed = withPartsChanged(raw, type, (name) => `masked ${name}`);
  const form = await new Response(changed, { headers: { "content-type": type } }).formData();
  expect([form.get("key"), form.get("photo").name, form.get("photo").size]).toEqual(["masked key", "bed.png", 0]);
});
