// A flow as a Playwright Test file.
import { basename, dirname, resolve } from "node:path";
import { namesSomething } from "../../browser/step-input.js";
import { ClockNoise } from "../../effect/clock-noise.js";
import { Noise } from "../../effect/noise.js";
import { asRecorded } from "../../effect/text.js";
import type { Point, Step } from "../../index.js";
import type { Effect, SentRequest, Shown } from "../../model/effect.js";
import { isCheck, type StoredStep } from "../../model/step.js";
import type { Target } from "../../model/target.js";
import { stepCode, variableCode } from "../../snapshot/targets/step-code.js";
import { stepText } from "../../snapshot/targets/text.js";
import type { Flow } from "../format/format.js";
import { BaseUrl, parameterised, type Values } from "../format/parameters.js";
import { holdsDigest } from "../secrets/shown.js";
import { isLocatable, LocatorWriter } from "./export-locator.js";
import { HELPERS, TextWriter, withDigestsMarked } from "./export-text.js";

export interface ExportOptions {
  /** The flow's file, which names the test. The paths of uploads start from its folder. */
  path?: string;
  set?: Values;
  baseUrl?: string;
}

const json = JSON.stringify;

export function exportFlow(flow: Flow, { path = "flow.json", set = {}, baseUrl }: ExportOptions = {}): string {
  const { steps, values } = parameterised(flow, set);
  const base = new BaseUrl(baseUrl ?? flow.baseUrl, steps[0]?.url);
  const text = new TextWriter(values, flow.secrets);
  const writer = new StepWriter(text, dirname(path));
  const body = steps.flatMap((step, index) => [
    `await test.step(${json(`${index + 1}. ${stepText(asRecorded(step))}`)}, async () => {`,
    ...writer.statementsOf(step).map((line) => `  ${line}`),
    "});",
  ]);
  const parameters = Object.entries(values).map(
    ([name, value]) => `  ${json(name)}: ${variableCode(`FLOW_${name.toUpperCase()}`)} ?? ${json(value)},`,
  );
  const hasTabs = steps.some(({ tab }) => tab !== undefined);
  return [
    ...(text.helpers.has("typed") || text.helpers.has("revealed") ? ['import crypto from "node:crypto";'] : []),
    'import { expect, test } from "@playwright/test";',
    "",
    `const baseUrl = process.env.FLOW_BASE_URL ?? ${json(base.prefix)};`,
    ...(parameters.length > 0 ? ["const parameters = {", ...parameters, "};"] : []),
    ...[...text.helpers].map((name) => HELPERS[name]),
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

class StepWriter {
  private readonly locators: LocatorWriter;
  private readonly made = new Map<string, undefined>();

  constructor(
    private readonly text: TextWriter,
    private readonly folder: string,
  ) {
    this.locators = new LocatorWriter(text);
  }

  statementsOf(step: StoredStep): string[] {
    const { tab = 1, action, viewport, effect = {}, dialog, promptText } = step;
    for (const value of effect.made ?? []) this.made.set(value, undefined);
    const period = { from: Date.parse(effect.time ?? "") - 600_000, to: Date.parse(effect.time ?? "") };
    const clock = effect.time ? new ClockNoise(period, period, []) : undefined;
    this.text.noise = new Noise({ clock, typed: [], made: this.made, namesRecord: () => false });
    const opening = action === "open" ? `tabs[${tab - 1}] ?? (await context.newPage())` : `tabs[${tab - 1}]`;
    const awaited = this.eventsOf(effect);
    return [
      ...(tab > 1 && action !== "open" ? [`await expect.poll(() => tabs.length).toBeGreaterThan(${tab - 1});`] : []),
      ...(tab > 1 ? [`const page = ${opening};`] : []),
      ...(viewport ? [`await page.setViewportSize(${json(viewport)});`] : []),
      ...(dialog
        ? [
            `page.once("dialog", (dialog) => dialog.accept(${promptText === undefined ? "" : this.text.string(promptText, "typed")}));`,
          ]
        : []),
      ...awaited.map(({ promise }, index) => `const event${index + 1} = ${promise};`),
      ...this.actionOf(step),
      ...awaited.map(({ check }, index) => check(`await event${index + 1}`)),
      ...(effect.url === undefined ? [] : [`await expect(page).toHaveURL(${this.text.address(effect.url, "$")});`]),
      ...(effect.shows ?? []).flatMap((shown) => this.expectShown({ ...shown, url: undefined })),
      ...(effect.hides ?? []).flatMap((shown) =>
        shown.again || shown.list || !isLocatable(shown) || holdsDigest(shown)
          ? []
          : `await expect(${this.locators.visible(shown)}).toHaveCount(0);`,
      ),
    ];
  }

  private actionOf({ action, url = "", target, to, value, ...rest }: StoredStep): string[] {
    if (isCheck(action)) return [];
    if (action === "open")
      return [`await page.goto(${url.startsWith("/") ? "baseUrl + " : ""}${this.text.string(url, "opened")});`];
    if (action === "back" || action === "forward" || action === "reload")
      return [`await page.${{ back: "goBack", forward: "goForward", reload: "reload" }[action]}();`];
    const source = (one: Target): string =>
      `${this.locators.locator(one)}${one.nth ? `.nth(${one.nth - 1})` : ".first()"}`;
    const files = action === "upload" ? [value ?? []].flat().map((file) => resolve(this.folder, file)) : undefined;
    const step: Step = { ...rest, action, value: files ?? value };
    if (target && action === "select") return this.choosing(source(target), step);
    if (target && files)
      return this.uploading(
        `${this.locators.locator(target)}${target.label ? `.or(page.getByLabel(${this.text.string(target.label)}))` : ""}.first()`,
        step,
      );
    const element = target?.role ? { role: target.role, tag: "" } : undefined;
    return stepCode(
      step,
      { source: target && source(target), element, at: rest.at },
      {
        source: to && namesSomething(to) ? source(to) : undefined,
        at: to?.x === undefined ? undefined : (to as Point),
      },
      (text) => this.text.string(text, "typed"),
    );
  }

  /** A flow does not say whether a dropdown is the browser's own, which a restyle may change. */
  private choosing(source: string, step: Step): string[] {
    const codeFor = (tag: string): string[] =>
      stepCode(step, { source: "dropdown", element: { role: "combobox", tag } }, undefined, (text) =>
        this.text.string(text),
      ).map((line) => `  ${line}`);
    const test = 'await dropdown.evaluate((element) => element.localName === "select")';
    return [`const dropdown = ${source};`, `if (${test}) {`, ...codeFor("select"), "} else {", ...codeFor(""), "}"];
  }

  /** Nor does it say whether a control is a file field, or a button that opens one. */
  private uploading(source: string, step: Step): string[] {
    const codeFor = (type: string): string[] =>
      stepCode(step, { source: "control", element: { role: "button", tag: "", type } }, undefined, (text) =>
        this.text.string(text),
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
    const response = ({ method, url }: SentRequest): string =>
      `page.waitForResponse((one) => one.request().method() === ${json(method)} && ${this.text.address(url, "(?:\\?|$)")}.test(one.url()))`;
    return [
      ...requests
        .filter(({ status, url }) => status && !url.includes("?"))
        .map((request) => ({
          promise: response(request),
          check: (value: string) =>
            `expect((${value}).status()).${(request.status as number) < 400 ? "toBeLessThan(400)" : `toBe(${request.status})`};`,
        })),
      ...downloads.slice(0, 1).map(({ name }) => ({
        promise: 'page.waitForEvent("download")',
        check: (value: string) =>
          `expect((${value}).suggestedFilename()).toMatch(${this.text.pattern(withDigestsMarked(name), "^", "$")});`,
      })),
      ...(closesTab ? [{ promise: 'page.waitForEvent("close")', check: (value: string) => `${value};` }] : []),
    ];
  }

  private expectShown(shown: Shown): string[] {
    if (shown.brief || !isLocatable(shown) || /[☑☐⊘]/.test(shown.text ?? "")) return [];
    const subject = `await expect(${this.locators.visible(shown)}.first())`;
    const hasValue = shown.value !== undefined && /^(?:textbox|searchbox|spinbutton)$/.test(shown.role ?? "");
    if (hasValue) return [`${subject}.toHaveValue(${this.text.pattern(shown.value ?? "", "^", "$")});`];
    return [
      `${subject}.${shown.enabled === undefined ? "toBeVisible" : shown.enabled ? "toBeEnabled" : "toBeDisabled"}();`,
    ];
  }
}
