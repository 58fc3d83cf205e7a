// The functions that an exported test may call, as code. A test gets only those that it does call.
import { newUnique } from "../../model/unique.js";

const FUNCTIONS: Record<string, string> = {
  toShow: `const expect = baseExpect.extend({
  /** Some frame shows this text, or these parts of one in their order. */
  async toShow(page, text, { timeout, inFields } = {}) {
    const parts = [text].flat();
    const pattern = words(...parts);
    const isIn = async (frame) => {
      const labelled = frame.getByLabel(pattern).or(frame.getByTitle(pattern)).or(frame.getByPlaceholder(pattern));
      if ((await frame.getByText(pattern).or(labelled).filter({ visible: true }).count()) > 0) return true;
      return (await frame.evaluate(textsOfPage, inFields)).some((one) => pattern.test(one));
    };
    // A frame may go while it is being read.
    const isShown = async () => (await Promise.allSettled(page.frames().map(isIn))).some(({ value }) => value);
    const message = "the page shows " + parts.map((part) => (part === ANY ? "…" : part)).join(" ");
    await baseExpect.poll(isShown, { message, timeout }).toBe(!this.isNot);
    return { pass: !this.isNot };
  },
});`,

  textsOfPage: `/** Runs in the page. Hidden text, or a control, may stand between the words that a person reads as one text. */
function textsOfPage(inFields) {
  const isPlain = (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest("a, button");
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  let plain = "";
  while (walker.nextNode()) if (isPlain(walker.currentNode.parentElement)) plain += walker.currentNode.data;
  const fields = inFields ? [...document.querySelectorAll("input, textarea, select")] : [];
  return [document.body.innerText, plain, ...fields.map((field) => field.selectedOptions?.[0]?.label ?? field.value)];
}`,

  fill: String.raw`/** Many fields wait for a key to go up, and a masked one takes its text from keys alone. */
async function fill(field, text) {
  await field.focus();
  await field.fill(text);
  await field.page().keyboard.press("Shift");
  const [held = text] = await field.evaluateAll((all) => all.flatMap((one) => one.value ?? []));
  const bare = (value) => value.toLowerCase().replace(/[^\p{L}\d]/gu, "");
  // A field for tags passes on what stands before a comma.
  if (bare(held).includes(bare(text.split(/[,;]/).at(-1))) || text.includes("\n")) return;
  await field.clear();
  await field.pressSequentially(text);
}`,

  setChecked: `/** A styled box is often hidden behind its label, where Playwright refuses to click it. */
async function setChecked(box, checked) {
  await expect(box).toBeEnabled();
  await box.focus();
  if ((await box.isChecked()) !== checked) await box.dispatchEvent("click");
}`,

  choose: `/** Opens a dropdown and clicks its options. One that is not listed is searched for. */
async function choose(root, dropdown, ...labels) {
  if (await dropdown.evaluate((one) => one.localName === "select")) return dropdown.selectOption(labels);
  const listed = root.locator("[role=option], [role^=menuitem]").filter({ visible: true });
  for (const [index, label] of labels.entries()) {
    const option = byWords(root, label);
    if (index === 0 || (await option.count()) === 0) await dropdown.click();
    await option.last().waitFor({ timeout: 1000 }).catch(() => dropdown.page().keyboard.type(label));
    await ((await listed.count()) > 0 ? listed.getByText(named(label)) : option).last().click();
  }
}`,

  statusOf: `async function statusOf(page, method, ...url) {
  const fits = (response) => response.request().method() === method && address(...url).test(response.url());
  return (await page.waitForResponse(fits)).status();
}`,

  watchRequests: `/** Call it before an action. Returns a function that waits, for up to 10 s, until its requests have ended. */
function watchRequests(page) {
  const pending = new Set();
  page.on("request", (request) => pending.add(request));
  for (const end of ["requestfinished", "requestfailed"]) page.on(end, (request) => pending.delete(request));
  return async () => {
    for (let tries = 0; tries === 0 || (pending.size > 0 && tries < 40); tries++) await page.waitForTimeout(250);
  };
}`,

  watchFor: `/** Call it before a write. Returns a function that waits for the one value that was not there before. */
async function watchFor(pattern, read) {
  const values = async () => new Set((await read(pattern)).flatMap((text) => pattern.exec(text)?.[1] ?? []));
  const old = await values();
  return async () => {
    let made;
    const find = async () => (made = [...(await values())].filter((value) => !old.has(value)));
    await expect(async () => expect(await find(), "what this step made").toHaveLength(1)).toPass({ timeout: 10_000 });
    return made[0];
  };
}`,

  inRow: String.raw`/** A control in the innermost row or card with this title. "Leek seeds" is another title than "Leek". */
async function inRow(root, title, control) {
  const besideControl = root.getByText(new RegExp("^\\W*" + spaced(title) + "(?! ?[a-z\\d])")).filter({ has: control });
  const titles = byWords(root, title).or(besideControl.filter({ visible: true }));
  const rows = root.locator("*").filter({ has: titles }).filter({ has: control });
  const found = rows.filter({ hasNot: rows }).and(root.locator(":not(ul, ol, table, tbody)")).locator(control);
  await expect(titles, "a row with " + title).not.toHaveCount(0);
  // A row may show its controls only under the pointer.
  for (const one of await titles.all()) {
    await one.hover({ force: true, timeout: 1000 }).catch(() => {});
    if ((await found.count()) > 0) break;
  }
  return found;
}`,

  within: `/** What is in the row, card, section or dialog that has these words. */
function within(root, text, inner) {
  const isCard = "self::div[@class = preceding-sibling::div/@class or @class = following-sibling::div/@class]";
  const isPart = "self::tr or self::li or self::article or self::section or self::dialog or @role='row' or @role='dialog'";
  const part = root.getByText(words(text)).locator(\`xpath=ancestor-or-self::*[\${isPart} or \${isCard}][1]\`);
  return part.locator(inner).or(inSection(root, text, inner));
}`,

  inSection: `/** What follows this heading, or is in a group of this name. */
function inSection(root, name, inner) {
  const last = "xpath=preceding::*[contains(' h1 h2 h3 h4 h5 h6 legend caption ', concat(' ', local-name(), ' '))][1]";
  const underHeading = inner.filter({ has: root.locator(last).getByText(named(name)) });
  return underHeading.or(root.getByLabel(name, { exact: true }).locator(inner));
}`,

  linkTo: `/** Of some links, the one that leads to this address. */
async function linkTo(links, url) {
  const fitting = async () => (await hrefsOf(links)).filter((href) => address(url).test(href));
  await expect(async () => expect(await fitting(), "links to " + url).not.toEqual([])).toPass({ timeout: 10_000 });
  const [shortest] = (await fitting()).sort((a, b) => a.length - b.length);
  return links.nth((await hrefsOf(links)).indexOf(shortest));
}`,

  hrefsOf: "const hrefsOf = (links) => links.evaluateAll((all) => all.map((link) => link.href));",

  byWords: `/** What has just these words, as its text or else as its tooltip or label. */
function byWords(root, text) {
  const quoted = JSON.stringify(text);
  const labelled = root.locator(\`[aria-label=\${quoted}], [title=\${quoted}], [alt=\${quoted}]\`).filter({ hasNotText: text });
  return root.getByText(named(text)).or(root.locator("text=" + quoted)).or(labelled).filter({ visible: true });
}`,

  byIcon: `/** A control that has no name, by the class, the file or the ligature of its icon. */
function byIcon(root, name, controls) {
  const inAttribute = \`@*[contains(concat(., " "), "\${name} ") or contains(., "\${name}-icon")]\`;
  const icon = root.locator(\`xpath=descendant-or-self::*[\${inAttribute}]\`);
  return (controls?.filter({ has: icon }) ?? icon).or(root.getByText(name, { exact: true })).filter({ visible: true });
}`,

  named: String.raw`/** A whole name. Playwright counts the glyph of an icon font as part of a name, so "exact" would not do. */
const named = (name) => new RegExp("^[\\s\\ue000-\\uf8ff]*" + spaced(name) + "[\\s\\ue000-\\uf8ff]*$");`,

  words: String.raw`/** Parts of a text, with no other number between them. A number at either end must be whole. */
const words = (...parts) =>
  new RegExp("(?!(?<=\\d)\\d)" + parts.map((part) => part.source ?? spaced(part)).join("\\D*?") + "(?!(?<=\\d)[.,]?\\d)", "i");`,

  spaced: String.raw`/** Playwright joins the texts of elements with nothing between them. A long text was cut at an ellipsis. */
const spaced = (text) => text.replace(/[^\w\s…]/g, "\\$&").replace(/(?<=.{45})…$/, "[^]*").replace(/\s+/g, "\\s*");`,

  address: String.raw`/** The end of an address, however the app escapes and joins its words. */
function address(...parts) {
  const escape = (text) => text.split(/[^a-z\d\x80-\uffff]+/i).map(encodeURIComponent).join("(?:%[0-7].|[\\W_])+");
  return new RegExp(parts.map((part) => part.source ?? escape(part)).join("") + "(?:[?&#]|$)", "i");
}`,

  ANY: "/** What differs from run to run, such as a date. */\nconst ANY = /[^]{0,300}?/;",

  MADE: String.raw`const MADE = /([\da-f]{8}-[\da-f-]{27}|[a-z]*\d[\da-z]*)/;`,

  escaped: 'const escaped = (text) => encodeURIComponent(text).replaceAll("%2F", "/");',

  besideTest: 'const besideTest = (file) => path.resolve(test.info().file, "..", file);',

  newUnique: `const newUnique = ${newUnique};`,

  secret: String.raw`/** From the environment. An otpauth:// URL gives its present code. https://www.rfc-editor.org/rfc/rfc6238 */
function secret(name) {
  const value = process.env[name];
  if (value === undefined) throw new Error("Set the environment variable " + name + ".");
  if (!/^\s*otpauth:/i.test(value)) return value;
  const { secret, algorithm = "sha1", digits = 6, period = 30 } = Object.fromEntries(new URL(value).searchParams);
  const bitsOf = (letter) => "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567".indexOf(letter).toString(2).padStart(5, "0");
  const bytes = secret.toUpperCase().match(/[A-Z2-7]/g).map(bitsOf).join("").match(/.{8}/g);
  const counter = Buffer.alloc(8);
  counter.writeBigUInt64BE(BigInt(Math.floor(Date.now() / 1000 / period)));
  const mac = crypto.createHmac(algorithm, Buffer.from(bytes.map((byte) => parseInt(byte, 2)))).update(counter).digest();
  return String((mac.readUInt32BE(mac.at(-1) & 15) & 0x7fffffff) % 10 ** digits).padStart(digits, "0");
}`,

  revealed: String.raw`const tokens = new Map();
/** The token on the page that has this digest. */
async function revealed(page, digest) {
  const fits = (word) => {
    const hash = crypto.createHash("sha256").update(word).digest("hex");
    return digest.endsWith(hash.slice(0, 12)) || digest === "redacted_" + word.slice(-4) + "x" + hash.slice(0, 2);
  };
  const read = (all) => all.flatMap((one) => [one.value, ...[...one.attributes, ...one.childNodes].map((node) => node.nodeValue)]);
  await expect.poll(async () => {
    const text = (await Promise.all(page.frames().map((frame) => frame.locator("*").evaluateAll(read)))).flat().join("\n");
    const shapes = [/[\w+-]{8,}=*/g, /[\w+/-]{8,}=*/g, /[!-~]{7,}[^\s.,;:)]/g, /\d{4}(?: \d{4,6}){2,3}/g];
    return tokens.set(digest, tokens.get(digest) ?? shapes.flatMap((one) => text.match(one) ?? []).find(fits)).get(digest) !== undefined;
  }, "a token with the digest " + digest).toBe(true);
  return tokens.get(digest);
}`,
};

const COMMENTS_AND_STRINGS = /\/\*\*.*?\*\/|^\s*\/\/.*|"(?:\\.|[^"\\\n])*"/gm;

/** Whether code uses a name. A method of that name is another thing, apart from the matcher. */
export const uses = (code: string, name: string): boolean =>
  new RegExp(String.raw`(?<![\w${name === "toShow" ? "" : "."}])${name}\b`).test(
    code.replace(COMMENTS_AND_STRINGS, ""),
  );

/** The definitions that some code needs. Each function stands above those that it calls, so one pass finds all. */
export function functionsFor(code: string): string[] {
  const needed: string[] = [];
  for (const [name, definition] of Object.entries(FUNCTIONS))
    if ([code, ...needed].some((part) => uses(part, name))) needed.push(definition);
  return needed;
}
