// The JSON of Chrome's Recorder. https://github.com/puppeteer/replay/blob/main/src/Schema.ts
import { z } from "zod";
import type { Target } from "../../model/target.js";

const step = z.looseObject({
  type: z.string(),
  /** `main`, or the address of a pop-up or of a frame from another site. */
  target: z.string().optional(),
  frame: z.array(z.int().min(0)).default([]),
  selectors: z.array(z.union([z.string(), z.array(z.string())])).default([]),
  assertedEvents: z.array(z.looseObject({ type: z.literal("navigation"), url: z.string().optional() })).default([]),
  button: z.enum(["primary", "auxiliary", "secondary", "back", "forward"]).default("primary"),
  operator: z.enum([">=", "==", "<="]).default(">="),
  count: z.int().min(0).default(1),
  visible: z.boolean().default(true),
  ...z
    .object({
      ...{ url: z.string(), value: z.string(), key: z.string(), timeout: z.number(), duration: z.number() },
      ...{ offsetX: z.number(), offsetY: z.number(), x: z.number(), y: z.number() },
      ...{ width: z.number(), height: z.number(), isMobile: z.boolean(), hasTouch: z.boolean() },
      ...{ download: z.number(), upload: z.number() },
      ...{ properties: z.record(z.string(), z.unknown()), attributes: z.record(z.string(), z.string()) },
    })
    .partial().shape,
});

export const recorderFile = z.looseObject({ timeout: z.number().optional(), steps: z.array(step) });

export type RecorderStep = z.output<typeof step>;

/** Each selector is a path from an ancestor, or through shadow roots. */
export function targetOf({ selectors, frame }: RecorderStep): Target {
  const paths = selectors.map((one) => [one].flat());
  const kindOf = (path: string[]): string => /^(aria|text|xpath|pierce)\//.exec(path[0] ?? "")?.[1] ?? "css";
  const bare = (part: string): string => part.replace(/^(?:aria|text|xpath|pierce)\//, "");
  const ofKind = (...kinds: string[]): string[][] =>
    paths.filter((path) => kinds.includes(kindOf(path))).map((path) => path.map(bare));
  // A click on a button's icon has the button's name first, and then the icon's role alone.
  const named = ofKind("aria")[0]?.findLast((part) => !part.startsWith("["));
  const [, label, role] = /^(.*?)(?:\[role="(\w+)"\])?$/s.exec(named ?? "") ?? [];
  const css = [
    ...ofKind("css", "pierce").map((path) => path.join(" ")),
    ...ofKind("xpath").map((path) => path.map((part) => `xpath=${part}`).join(" >> ")),
  ];
  return {
    role,
    label: label?.trim() || undefined,
    text: label ? undefined : ofKind("text")[0]?.at(-1),
    css: css.length > 0 ? [...new Set(css)] : undefined,
    // A selector with no `frame` would be tried in every frame.
    frame: css.length > 0 || frame.length > 0 ? frame : undefined,
  };
}
