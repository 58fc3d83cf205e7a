// A flow's targets as the code of Playwright locators.
import { unescape as decoded } from "node:querystring";
import { outsideHoles } from "../../effect/marks.js";
import { FIELD_ROLES, TOGGLE_ROLES } from "../../model/roles.js";
import type { Markup } from "../../model/step.js";
import { namesControl, type Target } from "../../model/target.js";
import { isEditor, isIconName, isJustWords, type LocatorScope, locatorsOf } from "../../snapshot/targets/locators.js";
import type { TextWriter } from "./text-code.js";

const json = JSON.stringify;
/** Only a role locator leaves out hidden namesakes by itself. */
export const VISIBLE = ".filter({ visible: true })";
const UNPROMPTED = ":not([placeholder]), [placeholder='']";

interface WrittenLocator {
  code: string;
}

export class LocatorWriter {
  constructor(private readonly text: TextWriter) {}

  /** The page, or the frame that a target is in. */
  root({ frame = [], css }: Target): string {
    const owner = (name: string | number): string => {
      if (typeof name === "number") return `locator("iframe, frame")${VISIBLE}.nth(${name})`;
      return css ? `locator(${json(name)})` : `getByTitle(${this.text.string(name)}, { exact: true })`;
    };
    return frame.reduce<string>((outer, name) => `${outer}.${owner(name)}.contentFrame()`, "page");
  }

  /** The locator of one element. It begins with `await` if it has to look at the page first. */
  one(target: Target, markup: Markup = {}): string {
    const { row, beside, url, nth, text } = target;
    const root = this.root(target);
    const { dialog, position = nth && nth - 1 } = markup;
    let code = this.all(target, markup);
    const then = (call: string): void => {
      code = `${code.startsWith("await ") ? `(${code})` : code}.${call}`;
    };
    for (const title of [markup.id ? undefined : beside, row])
      if (title !== undefined) code = `await inRow(${root}, ${this.text.string(title)}, ${code})`;
    if (dialog) {
      const scope = `getByRole(${json(dialog)})`;
      if (code.startsWith("page.getBy") && !code.includes(".or(") && root === "page")
        code = `page.${scope}${code.slice(4)}`;
      else then(`and(${root}.${scope}.locator("*"))`);
    }
    if (url !== undefined) code = `await linkTo(${code}, ${this.text.string(outsideHoles(url, decoded))})`;
    else if (position !== undefined) then(position < 0 ? "last()" : `nth(${position})`);
    if (text !== undefined && namesControl(target)) then(`getByText(${this.text.string(text)})`);
    return code;
  }

  /** The locator of all that have a target's name, in the section that it gives. */
  all(target: Target, markup: Markup = {}): string {
    const root = this.root(target);
    const named = this.byName(root, target, markup);
    const { section } = target;
    return this.within(
      target,
      section === undefined ? named : `inSection(${root}, ${this.text.string(section)}, ${named})`,
    );
  }

  within(target: Target, code: string): string {
    return target.in === undefined ? code : `within(${this.root(target)}, ${this.text.string(target.in)}, ${code})`;
  }

  private byName(root: string, target: Target, { tag, foundBy, id, isWhole }: Markup): string {
    const { role, query, label = query, hint, text = "", css, url } = target;
    const string = (words: string): string => this.text.string(words);
    const candidates = (names: Target): string[] =>
      locatorsOf(this.scope(root, url !== undefined), { ...names, tag }).map(({ code }) => code);
    if (!namesControl(target)) {
      if (css?.[0]) return `${root}.locator(${json(css[0])})`;
      return isWhole ? `byWords(${root}, ${string(text)})` : `${root}.getByText(${string(text)})${VISIBLE}`;
    }
    if (id) return candidates({ id })[0] as string;
    if (foundBy === "placeholder") return candidates({ placeholder: label })[0] + VISIBLE;
    if (foundBy) return candidates({ ...target, role: undefined })[0] ?? `${root}.locator("input[type=file]")`;
    if (label && isJustWords({ role, tag })) return `byWords(${root}, ${string(label)})`;
    const [best, second] = candidates({ ...target, label });
    if (isIconName(hint)) return `byIcon(${[root, string(hint as string), best ?? []].flat().join(", ")})`;
    if (label && isEditor({ role, tag })) return `${best}.or(${second})${VISIBLE}`;
    // To Playwright, a date or number field that only its placeholder names has no name either.
    if (!label && FIELD_ROLES.has(role ?? "") && best?.startsWith(`${root}.getByRole(`))
      return `${best}.and(${root}.locator(${json(UNPROMPTED)}))`;
    const code = best ?? `${root}.locator(${json(tag ?? "*")})`;
    return code.startsWith(`${root}.getByRole(`) || TOGGLE_ROLES.has(role ?? "") ? code : code + VISIBLE;
  }

  /** The label of a link that is known by its address may have a count beside it. */
  private scope(root: string, mayCount: boolean): LocatorScope<WrittenLocator> {
    const call = (method: string, ...args: string[]): WrittenLocator => ({
      code: `${root}.${method}(${args.join(", ")})`,
    });
    const exactly = (method: string) => (text: string) => call(method, this.text.string(text), "{ exact: true }");
    return {
      getByRole: (role: string, { name }) => {
        const code = this.text.string(name);
        const isPlain = FIELD_ROLES.has(role) && !TOGGLE_ROLES.has(role);
        const option = mayCount ? code : isPlain ? `${code}, exact: true` : `named(${code})`;
        return call("getByRole", json(role), `{ name: ${option} }`);
      },
      getByLabel: exactly("getByLabel"),
      getByPlaceholder: exactly("getByPlaceholder"),
      getByText: exactly("getByText"),
      getByTestId: (testId) => call("getByTestId", this.text.string(testId)),
      locator: (selector) => call("locator", this.text.string(selector)),
    };
  }
}
