// A flow as a Playwright Test file. Every text of the page goes in through JSON, and so stays a string.
import { basename, dirname, resolve } from "node:path";
import type { Step } from "../index.js";
import { literal, stepCode, variableCode } from "../internal.js";
import type { Effect, ExpectedRequest, Flow, FlowStep, FlowTarget, Shown } from "./format.js";
import { BaseUrl, parameterised, type Values } from "./parameters.js";
import { CELL, filled, PLACEHOLDER, sourceOf } from "./template.js";
import { stepText } from "./wording.js";

export interface ExportOptions {
  /** The flow's file, which names the test. The paths of uploads start from its folder. */
  path?: string;
  set?: Values;
  baseUrl?: string;
}

const json = JSON.stringify;
/** Stands for a placeholder while a pattern is made. */
const HOLE = /\0([\w\\.-]+)\0/;
const ARIA_STATES = ["checked", "pressed", "expanded", "selected"] as const;

/** Any other control that has no name is labelled with its content by pagedelta, and not by Playwright. */
const NAMED_ALIKE =
  /^(?:button|link|textbox|searchbox|spinbutton|checkbox|radio|switch|tab|option|menuitem\w*|slider)$/;

const isLocatable = ({ role, beside }: Shown): boolean =>
  beside === undefined && (role === undefined || NAMED_ALIKE.test(role));

const HELPERS = {
  named: String.raw`const named = (label) => new RegExp("^\\W*" + spaced(label) + "\\W*$");`,
  words: "const words = (text) => new RegExp(spaced(text));",
  spaced: String.raw`const spaced = (text) => text.split(" ").map(plain).join("\\s*");`,
  plain: String.raw`const plain = (text) => text.replace(/[^\w\s]/g, "\\$&");`,
  inside: `/** A control in the smallest part of the page that also has these words. */
function inside(root, words, control) {
  const holders = root.locator("*").filter({ has: control });
  return holders.filter({ has: words }).or(holders.and(words)).last().locator(control);
}`,
};

export function exportFlow(flow: Flow, { path = "flow.json", set = {}, baseUrl }: ExportOptions = {}): string {
  const { steps, values } = parameterised(flow, set);
  const base = new BaseUrl(baseUrl ?? flow.baseUrl, steps[0]?.url);
  const writer = new TestWriter(values, flow.secrets, dirname(path));
  const body = steps.flatMap((step, index) => [
    `await test.step(${json(`${index + 1}. ${stepText(step)}`)}, async () => {`,
    ...writer.statementsOf(step).map((line) => `  ${line}`),
    "});",
  ]);
  const parameters = Object.entries(values).map(
    ([name, value]) => `  ${json(name)}: ${variableCode(`FLOW_${name.toUpperCase()}`)} ?? ${json(value)},`,
  );
  const hasTabs = steps.some(({ tab }) => tab !== undefined);
  return [
    'import { expect, test } from "@playwright/test";',
    "",
    `const baseUrl = process.env.FLOW_BASE_URL ?? ${json(base.prefix)};`,
    ...(parameters.length > 0 ? ["const parameters = {", ...parameters, "};"] : []),
    ...[...writer.helpers].map((name) => HELPERS[name]),
    "",
    `test(${json(basename(path).replace(/(?:\.flow)?\.json$/, ""))}, async ({ page${hasTabs ? ", context" : ""} }) => {`,
    ...[
      ...(hasTabs ? ["const tabs = [page];", 'context.on("page", (tab) => tabs.push(tab));'] : []),
      ...(steps.some(({ effect }) => effect?.errors)
        ? []
        : ["const errors = [];", 'page.on("pageerror", (error) => errors.push(error.message));']),
      ...body,
      ...(steps.some(({ effect }) => effect?.errors) ? [] : ["expect(errors).toEqual([]);"]),
    ].map((line) => `  ${line}`),
    "});",
    "",
  ].join("\n");
}

class TestWriter {
  readonly helpers = new Set<keyof typeof HELPERS>();

  constructor(
    private readonly parameters: Values,
    private readonly secrets: string[],
    private readonly folder: string,
  ) {}

  statementsOf(step: FlowStep): string[] {
    const { tab = 1, action, viewport, effect = {}, dialog, promptText } = step;
    const opening = action === "open" ? `tabs[${tab - 1}] ?? (await context.newPage())` : `tabs[${tab - 1}]`;
    const awaited = this.eventsOf(effect);
    return [
      ...(tab > 1 && action !== "open" ? [`await expect.poll(() => tabs.length).toBeGreaterThan(${tab - 1});`] : []),
      ...(tab > 1 ? [`const page = ${opening};`] : []),
      ...(viewport ? [`await page.setViewportSize(${json(viewport)});`] : []),
      ...(dialog
        ? [
            `page.once("dialog", (dialog) => dialog.accept(${promptText === undefined ? "" : this.string(promptText)}));`,
          ]
        : []),
      ...awaited.map(({ promise }, index) => `const event${index + 1} = ${promise};`),
      ...this.actionOf(step),
      ...awaited.map(({ check }, index) => check(`await event${index + 1}`)),
      ...(effect.url === undefined ? [] : [`await expect(page).toHaveURL(${this.address(effect.url, "$")});`]),
      ...(effect.shows ?? []).flatMap((shown) => this.expectShown(shown)),
      ...(effect.hides ?? []).flatMap((shown) =>
        shown.again || !isLocatable(shown) ? [] : `await expect(${this.visible(shown)}).toHaveCount(0);`,
      ),
    ];
  }

  private actionOf({ action, url = "", target, to, toPoint, value, ...rest }: FlowStep): string[] {
    if (action === "open") return [`await page.goto(${url.startsWith("/") ? "baseUrl + " : ""}${this.string(url)});`];
    if (action === "back" || action === "forward" || action === "reload")
      return [`await page.${{ back: "goBack", forward: "goForward", reload: "reload" }[action]}();`];
    const source = (one: FlowTarget): string => `${this.locator(one)}${one.nth ? `.nth(${one.nth - 1})` : ".first()"}`;
    const files = action === "upload" ? [value ?? []].flat().map((file) => resolve(this.folder, file)) : undefined;
    const step: Step = { ...rest, action, value: files ?? value };
    if (target && action === "select") return this.choosing(source(target), step);
    if (target && files)
      return this.uploading(
        `${this.locator(target)}${target.label ? `.or(page.getByLabel(${this.string(target.label)}))` : ""}.first()`,
        step,
      );
    const element = target?.role ? { role: target.role, tag: "" } : undefined;
    return stepCode(
      step,
      { source: target && source(target), element, at: rest.at },
      { source: to && source(to), at: toPoint },
      (text) => this.string(text),
    );
  }

  /** A flow does not say whether a dropdown is the browser's own, which a restyle may change. */
  private choosing(source: string, step: Step): string[] {
    const codeFor = (tag: string): string[] =>
      stepCode(step, { source: "dropdown", element: { role: "combobox", tag } }, undefined, (text) =>
        this.string(text),
      ).map((line) => `  ${line}`);
    const test = 'await dropdown.evaluate((element) => element.localName === "select")';
    return [`const dropdown = ${source};`, `if (${test}) {`, ...codeFor("select"), "} else {", ...codeFor(""), "}"];
  }

  /** Nor does it say whether a control is a file field, or a button that opens one. */
  private uploading(source: string, step: Step): string[] {
    const codeFor = (type: string): string[] =>
      stepCode(step, { source: "control", element: { role: "button", tag: "", type } }, undefined, (text) =>
        this.string(text),
      ).map((line) => `  ${line}`);
    return [
      `const control = ${source};`,
      'if ((await control.getAttribute("type")) === "file") {',
      ...codeFor("file"),
      "} else {",
      ...codeFor(""),
      "}",
    ];
  }

  private eventsOf({
    requests = [],
    downloads = [],
    closesTab,
  }: Effect): { promise: string; check(value: string): string }[] {
    const response = ({ method, url }: ExpectedRequest): string =>
      `page.waitForResponse((one) => one.request().method() === ${json(method)} && ${this.address(url, "(?:\\?|$)")}.test(one.url()))`;
    return [
      ...requests
        .filter(({ status }) => status)
        .map((request) => ({
          promise: response(request),
          check: (value: string) =>
            `expect((${value}).status()).${(request.status as number) < 400 ? "toBeLessThan(400)" : `toBe(${request.status})`};`,
        })),
      ...downloads.slice(0, 1).map((name) => ({
        promise: 'page.waitForEvent("download")',
        check: (value: string) => `expect((${value}).suggestedFilename()).toMatch(${this.pattern(name, "^", "$")});`,
      })),
      ...(closesTab ? [{ promise: 'page.waitForEvent("close")', check: (value: string) => `${value};` }] : []),
    ];
  }

  private expectShown(shown: Shown): string[] {
    if (shown.brief || !isLocatable(shown)) return [];
    const subject = `await expect(${this.visible(shown)}.first())`;
    const hasValue = shown.value !== undefined && /^(?:textbox|searchbox|spinbutton)$/.test(shown.role ?? "");
    if (hasValue) return [`${subject}.toHaveValue(${this.pattern(shown.value ?? "", "^", "$")});`];
    return [
      `${subject}.${shown.enabled === undefined ? "toBeVisible" : shown.enabled ? "toBeEnabled" : "toBeDisabled"}();`,
    ];
  }

  private visible(shown: Shown): string {
    return shown.role === undefined || shown.role === "generic"
      ? `${this.locator(shown)}.locator("visible=true")`
      : this.locator(shown);
  }

  private locator(target: Shown): string {
    const { frame = [], row, section, text, css } = target;
    const root = frame.reduce<string>(
      (outer, name) =>
        `${outer}.${typeof name === "string" ? `getByTitle(${this.string(name)})` : `locator("iframe, frame").nth(${name})`}.contentFrame()`,
      "page",
    );
    if (target.role === undefined && target.label === undefined)
      return css?.[0] && !text ? `${root}.locator(${json(css[0])})` : `${root}.getByText(${this.words(text ?? "")})`;
    let control = this.control(root, target);
    if (target.url !== undefined)
      control += `.and(${root}.locator(${`"[href$=" + JSON.stringify(${this.string(target.url)}) + "]"`}))`;
    const around = row ?? section;
    if (around !== undefined) {
      this.helpers.add("inside");
      control = `inside(${root}, ${root}.getByText(${this.pattern(around, "^\\s*", "(?!\\s*[a-z\\d])")}), ${control})`;
    }
    return text === undefined ? control : `${control}.getByText(${this.words(text)})`;
  }

  private control(root: string, shown: Shown): string {
    const { role, label, beside, placeholder, id, testId, hint } = shown;
    if (testId !== undefined) return `${root}.getByTestId(${this.string(testId)})`;
    if (id !== undefined) return `${root}.locator(${json(`[id=${json(id)}]`)})`;
    if (placeholder !== undefined) return `${root}.getByPlaceholder(${this.words(placeholder, true)})`;
    if (role === undefined || role === "generic")
      return `${root}.getByText(${this.words(label ?? beside ?? hint ?? "", true)})`;
    const states = ARIA_STATES.flatMap((key) =>
      typeof shown[key] === "boolean" && hasState(role, key) ? `${key}: ${shown[key]}` : [],
    );
    const options = [
      ...(label === undefined
        ? []
        : [`name: ${this.plainly("named", label) ?? this.pattern(label, "^\\W*", "\\W*$")}`]),
      ...states,
    ];
    const byRole = `${root}.getByRole(${json(role)}${options.length > 0 ? `, { ${options.join(", ")} }` : ""})`;
    if (label !== undefined && !NAMED_ALIKE.test(role))
      return `${byRole}.or(${root}.getByRole(${json(role)}).filter({ hasText: ${this.words(label)} }))`;
    // A date field takes no name from its placeholder.
    if (label !== undefined && role === "textbox")
      return `${byRole}.or(${root}.getByPlaceholder(${this.string(label)}, { exact: true }))`;
    if (beside === undefined) return byRole;
    this.helpers.add("inside");
    return `inside(${root}, ${root}.getByText(${this.words(beside)}), ${byRole})`;
  }

  /** Playwright joins the texts of elements with nothing between. */
  private words(template: string, isWhole = false): string {
    // A mark at either end, such as a required field's star, is often drawn by CSS, which Playwright does not read.
    const bare = isWhole
      ? template
      : template.replace(/^[^\p{L}\p{N}{]+(?=[\p{L}{])|(?<=[\p{L}}])[^\p{L}\p{N}}…]+$/gu, "");
    return (
      (isWhole ? undefined : this.plainly("words", bare)) ??
      this.pattern(bare, isWhole ? "^\\s*" : "", isWhole ? "\\s*$" : "")
    );
  }

  /** A text with nothing that varies reads better as a string. */
  private plainly(helper: "named" | "words", template: string): string | undefined {
    if (/\{\{~|\*{8}| \| |…$/.test(template)) return undefined;
    this.helpers.add(helper).add("spaced").add("plain");
    return `${helper}(${this.string(template)})`;
  }

  private address(url: string, end: string): string {
    return this.pattern(url, url.startsWith("/") ? "^\\w+://[^?#]*?" : "^", end);
  }

  private pattern(template: string, start: string, end: string): string {
    const isHole = (name: string): boolean => this.codeOf(name) !== undefined;
    const holed = template
      .replace(/…$/, "{{~…}}")
      .replace(PLACEHOLDER, (placeholder, name: string) => (isHole(name) ? `\0${name}\0` : placeholder));
    const spaced = (text: string): string =>
      text
        .split(CELL)
        .map((cell) => cell.split(" ").map(literal).join("\\s*"))
        .join("[^]{0,200}?");
    const pieces = (start + sourceOf(holed, spaced) + end).split(HOLE);
    if (pieces.length > 1) this.helpers.add("plain");
    const code = pieces.map((piece, index) =>
      index % 2 === 0 ? json(piece) : `plain(${this.codeOf(piece.replaceAll("\\", ""))})`,
    );
    return `new RegExp(${code.filter((piece) => piece !== '""').join(" + ") || '""'})`;
  }

  private string(template: string): string {
    const pieces = filled(template).split(new RegExp(PLACEHOLDER.source));
    const code = pieces.map((piece, index) =>
      index % 2 === 0 ? json(piece) : (this.codeOf(piece) ?? json(`{{${piece}}}`)),
    );
    return code.filter((piece) => piece !== '""').join(" + ") || '""';
  }

  private codeOf(name: string): string | undefined {
    if (name === "host") return "new URL(baseUrl).host";
    if (Object.hasOwn(this.parameters, name)) return `parameters[${json(name)}]`;
    return this.secrets.includes(name) ? variableCode(name) : undefined;
  }
}

/** Playwright refuses a state that ARIA does not give the role. */
function hasState(role: string, state: (typeof ARIA_STATES)[number]): boolean {
  const roles = {
    checked: /^(?:checkbox|radio|switch|menuitem(?:checkbox|radio))$/,
    pressed: /^button$/,
    expanded: /^(?:button|treeitem)$/,
    selected: /^(?:tab|option|treeitem|gridcell|row)$/,
  };
  return roles[state].test(role);
}
