import { isProse } from "../../change/text/runs.js";
import type { Line, Snapshot } from "../../model/line.js";
import type { GestureTarget, OpenDialog, Outline, OutlineLine, Surroundings } from "../../model/outline.js";
import { shorten } from "../../model/words.js";
import { controlsOf, elementsOf } from "../../snapshot/assemble.js";
import { groupBy } from "../../snapshot/group-by.js";
import { coveredControls } from "../../snapshot/text/layout.js";
import { wordsOf } from "../../snapshot/text/line-parts.js";
import { unlessGone } from "../frames/gone.js";
import type { FrameReader } from "./frame-reader.js";
import type { PageScanner } from "./page-scanner.js";

const NAME_LENGTH = 60;

/** The controls of a snapshot with their surroundings. Those that have left since are left out. */
export async function outlineOf(scanner: PageScanner, { lines }: Snapshot): Promise<Outline> {
  const controls = controlsOf(lines);
  const maskUrl = (url: string): string => scanner.masker.maskUrl(url);
  const around = new Map<string, Surroundings>();
  const byDocument = groupBy(controls, ({ document }) => document);
  const asked = scanner.documents().map(async ({ id, probe }) => {
    const own = byDocument.get(id) ?? [];
    const answers = await unlessGone(
      probe.call(
        "surroundings",
        own.map(({ node }) => node),
      ),
    );
    for (const [index, { element }] of own.entries()) {
      const answer = answers?.[index];
      if (answer)
        around.set(element.ref, {
          ...answer,
          row: answer.row && scanner.masker.mask(answer.row),
          hiddenHooks: answer.hiddenHooks && scanner.masker.mask(answer.hiddenHooks),
          aliases: answer.aliases && scanner.masker.mask(answer.aliases),
          sendsTo: answer.sendsTo && maskUrl(answer.sendsTo),
          hiddenLinks: answer.hiddenLinks?.map(maskUrl),
          form: answer.form && `${id}.${answer.form}`,
        });
    }
  });
  const searched = [...scanner.main.frames()].map((frame) => unlessGone(gestureTargetsOf(frame)));
  const [found] = await Promise.all([Promise.all(searched), ...asked]);

  const dialogs = dialogsIn(lines);
  const modal = dialogs.find((dialog) => dialog.modal);
  const covered = coveredControls(lines);
  const gestureTargets = (modal ? [] : found.flatMap((targets) => targets ?? [])).map((target) => ({
    ...target,
    label: scanner.masker.mask(target.label),
    words: scanner.masker.mask(target.words),
    hiddenLinks: target.hiddenLinks?.map(maskUrl),
    dropOn: target.dropOn && { ...target.dropOn, words: scanner.masker.mask(target.dropOn.words) },
  }));
  return {
    controls: controls.flatMap((control) => {
      const surroundings = around.get(control.element.ref);
      // Outlines go into files, whose masking knows only plain text.
      const { html: _, ...facts } = control.element;
      return surroundings ? { ...facts, ...surroundings, covered: covered.has(control) } : [];
    }),
    hoverSpots: gestureTargets
      .filter(({ frames, gestures }) => frames.length === 0 && gestures.includes("hover"))
      .map(({ selector, label, shape, inRow }) => ({ selector, label, shape, inRow })),
    gestureTargets,
    dialogs,
    lines: lines.map(outlineLineOf),
  };
}

async function gestureTargetsOf(frame: FrameReader): Promise<GestureTarget[]> {
  const targets = (await frame.document?.gestureTargets()) ?? [];
  const frames: string[] = [];
  for (let { owner } = frame; owner && targets.length > 0; owner = owner.frame.owner) {
    const path = await owner.frame.document?.probe.call("pathOf", owner.node);
    if (typeof path !== "string") return [];
    frames.unshift(path);
  }
  return targets.map((target) => ({ ...target, frames }));
}

const outlineLineOf = (line: Line): OutlineLine => ({
  kind: line.kind === "heading" ? "heading" : isProse(line) ? "text" : "other",
  words: wordsOf(line),
  refs: elementsOf([line]).map(({ ref }) => ref),
});

function dialogsIn(lines: Line[]): OpenDialog[] {
  return lines.flatMap((line, index) => {
    if (line.kind !== "group" || !(line.modal || line.role.endsWith("dialog"))) return [];
    const end = lines.findIndex((other, at) => at > index && other.depth <= line.depth);
    const inner = lines.slice(index + 1, end < 0 ? undefined : end);
    const words = [line, ...inner]
      .filter((one) => controlsOf([one]).length === 0)
      .map(wordsOf)
      .filter(Boolean);
    const refs = elementsOf(inner).map(({ ref }) => ref);
    return { name: shorten(words[0] ?? "", NAME_LENGTH), modal: line.modal === true, text: words.join(" "), refs };
  });
}
