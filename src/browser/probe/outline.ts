import { isProse, wordsOf } from "../../change/runs.js";
import type { Line, Snapshot } from "../../model/line.js";
import type { OpenDialog, Outline, OutlineLine, Surroundings } from "../../model/outline.js";
import { shorten } from "../../model/words.js";
import { controlsOf, elementsOf } from "../../snapshot/assemble.js";
import { groupBy } from "../../snapshot/group-by.js";
import { coveredControls } from "../../snapshot/layout.js";
import { unlessGone } from "../frames/gone.js";
import type { PageScanner } from "./page-scanner.js";

const NAME_LENGTH = 60;

/** The controls of a snapshot with their surroundings. Those that have left since are left out. */
export async function outlineOf(scanner: PageScanner, { lines }: Snapshot): Promise<Outline> {
  const controls = controlsOf(lines);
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
          form: answer.form && `${id}.${answer.form}`,
        });
    }
  });
  const probe = scanner.main.document?.probe;
  const [spots = []] = await Promise.all([probe && unlessGone(probe.call("hoverSpots")), ...asked]);

  const dialogs = dialogsIn(lines);
  const modal = dialogs.find((dialog) => dialog.modal);
  const covered = coveredControls(lines);
  return {
    controls: controls.flatMap((control) => {
      const surroundings = around.get(control.element.ref);
      return surroundings ? { ...control.element, ...surroundings, covered: covered.has(control) } : [];
    }),
    hoverSpots: modal ? [] : spots.map((spot) => ({ ...spot, label: scanner.masker.mask(spot.label) })),
    dialogs,
    lines: lines.map(outlineLineOf),
  };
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
