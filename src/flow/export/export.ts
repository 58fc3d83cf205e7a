// A flow as a Playwright Test file.
import { basename, dirname, relative, resolve, sep } from "node:path";
import { patternMatcherOf } from "../../browser/matcher.js";
import { namesSomething } from "../../browser/step-schema.js";
import { allTexts, marksIn } from "../../effect/marks.js";
import { asRecorded } from "../../effect/text.js";
import { TOGGLE_ROLES } from "../../model/roles.js";
import { type ActionName, isCheck, isMove, ON_CONTROL, type Point, type StoredStep } from "../../model/step.js";
import { namesControl, type Target } from "../../model/target.js";
import { UNIQUE } from "../../model/unique.js";
import { optionsCode, stepCode, variableCode } from "../../snapshot/targets/step-code.js";
import { stepText } from "../../snapshot/targets/text.js";
import type { Flow } from "../format/format.js";
import { BaseUrl, parameterised, type Values } from "../format/parameters.js";
import { EffectWriter } from "./effect-code.js";
import { functionsFor, uses } from "./functions.js";
import { LocatorWriter, VISIBLE } from "./locator-code.js";
import { keyCode, TextWriter } from "./text-code.js";

export interface ExportOptions {
  /** The flow's file, which names the test. The flow's paths of uploads start from its folder. */
  path?: string;
  /** Where the test will be saved, by default beside the flow. The test's paths of uploads start from its folder. */
  out?: string;
  set?: Values;
  baseUrl?: string;
}

const json = JSON.stringify;
/** Playwright's limit is for a whole test, and a replay's is for each step. */
const TEST_MS = { least: 30_000, perStep: 10_000 };
const HISTORY = { back: "goBack", forward: "goForward", reload: "reload" };

const indented = (lines: string[]): string[] => lines.map((line) => line && `  ${line}`);
const when = (condition: unknown, ...lines: string[]): string[] => (condition ? lines : []);
const lastArgument = (options: object): string => optionsCode(options).replace(/^\{/, ", {");

export function exportFlow(flow: Flow, { path = "flow.json", out = path, set, baseUrl }: ExportOptions = {}): string {
  // The unique value stays a placeholder, because each run of the test makes its own.
  const { steps, values: all } = parameterised(flow, { ...set, [UNIQUE]: `{{${UNIQUE}}}` });
  const { [UNIQUE]: _, ...values } = all;
  const base = new BaseUrl(baseUrl ?? flow.baseUrl, steps[0]?.url);
  const text = new TextWriter(values, flow.secrets);
  const fromTest = (file: string): string => relative(dirname(out), resolve(dirname(path), file)).replaceAll(sep, "/");
  const writer = new StepWriter(text, fromTest);
  const body = steps.flatMap((step, index) => [
    `await test.step(${json(`${index + 1}. ${stepText(asRecorded(step)).replaceAll('"', "'")}`)}, async () => {`,
    ...indented(writer.statementsOf(step, steps.slice(index + 1))),
    "});",
  ]);
  const setting = (name: string, fallback: string): string =>
    `${variableCode(`FLOW_${name.toUpperCase()}`)} ?? ${fallback}`;
  const defaults = new TextWriter({}, []);
  const parameters = Object.entries(values).map(
    ([name, value]) => `${keyCode(name)}: ${setting(name, defaults.string(value))},`,
  );
  const { variables } = writer.effects;
  const hasTabs = steps.some(({ tab }) => tab !== undefined);
  const hasNoErrors = !steps.some(({ effect }) => effect?.errors);
  const limit = steps.reduce((sum, { timeout = 0 }) => sum + Math.max(timeout, TEST_MS.perStep), 0);
  const test = [
    `test(${json(basename(path).replace(/(?:\.flow)?\.json$/, ""))}, async ({ page${hasTabs ? ", context" : ""} }) => {`,
    ...indented([
      ...when(limit > TEST_MS.least, `test.setTimeout(${limit});`),
      ...when(
        uses([...parameters, ...body].join("\n"), UNIQUE),
        `const unique = ${setting(UNIQUE, set?.[UNIQUE] ? json(set[UNIQUE]) : "newUnique()")};`,
      ),
      ...when(parameters.length > 0, "const parameters = {", ...indented(parameters), "};"),
      ...when(variables.length > 0, `let ${variables.join(", ")};`),
      ...when(hasTabs, "const tabs = [page];", 'context.on("page", (tab) => tabs.push(tab));'),
      ...when(hasNoErrors, "const errors = [];", 'page.on("pageerror", (error) => errors.push(error.message));'),
      "",
      ...body,
      ...when(hasNoErrors, "expect(errors).toEqual([]);"),
    ]),
    "});",
  ].join("\n");
  const spellings = [...text.spellings].map(([name, code]) => `  ${keyCode(name)}: ${code},`);
  const functions = [
    ...functionsFor(test),
    ...when(spellings.length > 0, ["const spelt = {", ...spellings, "};"].join("\n")),
  ];
  const needs = (name: string): boolean => functions.some((code) => uses(code, name));
  const imports = [
    ...["crypto", "path"].filter(needs).map((name) => `import ${name} from "node:${name}";`),
    `import { expect${needs("baseExpect") ? " as baseExpect" : ""}, test } from "@playwright/test";`,
  ];
  return `${[imports.join("\n"), `const baseUrl = ${setting("base_url", json(base.prefix))};`, test, ...functions].join("\n\n")}\n`;
}

class StepWriter {
  readonly effects: EffectWriter;
  private readonly locators: LocatorWriter;

  constructor(
    private readonly text: TextWriter,
    private readonly fromTest: (file: string) => string,
  ) {
    this.locators = new LocatorWriter(text);
    this.effects = new EffectWriter(text, this.locators);
  }

  statementsOf(step: StoredStep, later: StoredStep[]): string[] {
    const { tab = 1, action, viewport, effect = {}, dialog, promptText, timeout } = step;
    const answer = promptText === undefined ? "" : this.text.string(promptText);
    // The action comes first, because its marks are those of values that earlier steps made.
    const actions = isCheck(action) ? [this.checkOf(step)] : this.actionOf(step);
    this.text.beginEffect(step);
    const marks = new Set(later.flatMap(({ effect: _, ...next }) => allTexts(next).flatMap(marksIn)));
    const followed = effect.made?.filter((id) => marks.has(id)) ?? [];
    const { before, after } = this.effects.around(step, followed, lastArgument({ timeout }));
    // With no effect to wait for, the next address would cut off this step's requests, such as a sign-in's.
    const isBlind = !step.effect && !isMove(action) && !isCheck(action) && isMove(later[0]?.action ?? "open");
    return [
      ...when(tab > 1 && action !== "open", `await expect.poll(() => tabs.length).toBeGreaterThan(${tab - 1});`),
      ...when(tab > 1, `const page = tabs[${tab - 1}]${action === "open" ? " ?? (await context.newPage())" : ""};`),
      ...when(viewport, `await page.setViewportSize(${optionsCode(viewport ?? {})});`),
      ...when(dialog === "accept" || answer, `page.once("dialog", (dialog) => dialog.accept(${answer}));`),
      ...before,
      ...when(isBlind, "const settled = watchRequests(page);"),
      ...actions,
      ...when(isBlind, "await settled();"),
      ...after,
      // A page shows its controls before its scripts have given them their listeners.
      ...when(effect.url !== undefined && !isMove(action) && later.length > 0, "await page.waitForLoadState();"),
    ];
  }

  private checkOf({ value, target = { text: String(value) }, absent, count, timeout }: StoredStep): string {
    const wanted = absent ? 0 : count;
    const { text = "" } = target;
    const words = patternMatcherOf(text)
      ? `new RegExp(${this.text.string(`(?:${text.slice(1, text.lastIndexOf("/"))})`)})`
      : this.text.string(text);
    const isWords = !namesControl(target) && !target.css;
    const inFields = this.effects.mayBeInField(text) || undefined;
    if (isWords && target.in === undefined && !wanted)
      return `await expect(page)${wanted === 0 ? ".not" : ""}.toShow(${words}${lastArgument({ timeout, inFields })});`;
    const found = isWords
      ? this.locators.within(target, `page.getByText(words(${words}))${VISIBLE}`)
      : this.locators.all({ in: target.row, ...target }) + (target.css ? VISIBLE : "");
    return `await expect(${found})${wanted === undefined ? ".not" : ""}.toHaveCount(${wanted ?? 0}${lastArgument({ timeout })});`;
  }

  private actionOf(step: StoredStep): string[] {
    const { action, url = "", target, markup, effect } = step;
    if (action === "open") {
      const goto = `await page.goto(${url.startsWith("/") ? "baseUrl + " : ""}${this.text.string(url, true)})`;
      // Playwright takes a download for a navigation that failed.
      return [`${goto}${effect?.downloads ? ".catch(() => {})" : ""};`];
    }
    if (isMove(action)) return [`await page.${HISTORY[action]}();`];
    // Words alone name a field by its label. With no markup, a file field may be hidden behind the words of its label.
    const isField = target?.query !== undefined && !target.role && ON_CONTROL.includes(action) && action !== "upload";
    const aimed = target && action === "upload" && !markup && target.label ? { ...target, role: undefined } : target;
    const locator = aimed && this.locators.one(aimed, isField ? { foundBy: "label" } : markup);
    if (!locator?.startsWith("await ")) return this.inputOf(step, locator);
    return [`const control = ${locator};`, ...this.inputOf(step, "control")];
  }

  private inputOf({ target = {}, to, markup = {}, ...step }: StoredStep, source: string | undefined): string[] {
    const { action, value = [], at, modifiers } = step;
    const { role = "checkbox" } = target;
    const string = (text: string): string => this.text.string(text);
    const values = [value].flat().map(string).join(", ");
    const isToggle = TOGGLE_ROLES.has(role) || /^menuitem./.test(role);
    const sets = action === "check" || action === "uncheck";
    // A widget may put its role on the wrapper of its field.
    const field = markup.tag && role === "combobox" ? `${source}.locator("input")${VISIBLE}` : source;
    if (action === "fill") return [`await fill(${field}, ${values});`];
    if (sets && isToggle) return [`await setChecked(${source}, ${action === "check"});`];
    if (action === "click" && target.role && TOGGLE_ROLES.has(role) && !markup.tag && !at && !modifiers)
      return [`await ${source}.dispatchEvent("click");`];
    if (action === "select" && markup.tag !== "select")
      return [`await choose(${this.locators.root(target)}, ${source}, ${values});`];
    const isFileField = action === "upload" && markup.foundBy === "label";
    const element = namesControl(target) ? { role, tag: markup.tag ?? "", type: isFileField ? "file" : "" } : undefined;
    const end = to && namesSomething(to) ? this.locators.one(to as Target) : undefined;
    return stepCode(
      { ...step, action: sets ? "click" : (action as ActionName) },
      { source, element, at },
      { source: end?.startsWith("await ") ? `(${end})` : end, at: to?.x === undefined ? undefined : (to as Point) },
      (text) => (action === "upload" ? `besideTest(${string(this.fromTest(text))})` : string(text)),
    );
  }
}
