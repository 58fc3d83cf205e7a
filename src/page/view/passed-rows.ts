// A list that draws only the rows in sight shows many for a moment as it scrolls. They are no messages.
import { nearest, parentOf, plain, tagOf } from "../dom/tree.js";

/** Fewer like parts that are written at once may be a stack of toasts. */
const LEAST_ROWS = 3;
const TEXTS_KEPT = 20_000;

const passed = new Set<string>();

const bare = (text: string | null): string => (text ?? "").replace(/[^\p{L}\p{N}]/gu, "");

/** Notes the texts of one batch of mutations that stand in rows: like siblings, which that batch has written together. */
export function noteRows(records: MutationRecord[]): void {
  if (passed.size > TEXTS_KEPT) passed.clear();
  const written = records
    .flatMap(({ type, target, addedNodes }) => (type === "characterData" ? target : [...addedNodes]))
    .flatMap((node) => (node instanceof Element ? node : (parentOf(node) ?? [])));
  const touched = new Set<Element>();
  for (const element of written)
    for (let one: Element | null = element; one && !touched.has(one); one = parentOf(one)) touched.add(one);
  const kindOf = (one: Element): string => `${tagOf(one)} ${plain(one).classList[0]}`;
  const rows = [...Map.groupBy(touched, parentOf).values()].flatMap((siblings) => [
    ...Map.groupBy(siblings, kindOf).values(),
  ]);
  const inList = new Set(rows.filter(({ length }) => length >= LEAST_ROWS).flat());
  for (const element of written)
    if (nearest(element, (one) => inList.has(one))) passed.add(bare(plain(element).textContent));
}

export const rowsAmong = (texts: string[]): string[] => texts.filter((text) => passed.has(bare(text)));
