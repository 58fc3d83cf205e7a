// What a page did in answer to an action on one control, apart from that control itself.
import type { ControlPiece, Piece, Snapshot } from "../model/line.js";

function wordsOfPiece(piece: Piece): string {
  if (piece.type === "cell") return "";
  if (piece.type !== "control") return piece.type === "text" ? piece.text : piece.label;
  const { label, value = "", enabled, checked, selected } = piece.element;
  return `${label} ${value}\n${enabled} ${checked} ${selected}`;
}

function countsIn({ lines }: Snapshot, own: ControlPiece | undefined): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { pieces, ticking } of lines) {
    for (const piece of ticking ? [] : pieces) {
      const isOwn = piece.type === "control" && piece.node === own?.node && piece.document === own.document;
      const words = isOwn ? "" : wordsOfPiece(piece);
      if (words) counts.set(words, (counts.get(words) ?? 0) + 1);
    }
  }
  return counts;
}

export interface Reaction {
  /** Something came, went or changed. */
  any: boolean;
  /** The words that are new, or that stand more often than before, in lower case. */
  shown: string;
}

export function reactionOf(before: Snapshot, after: Snapshot, own?: ControlPiece): Reaction {
  const [old, now] = [countsIn(before, own), countsIn(after, own)];
  const added = [...now].filter(([words, count]) => count > (old.get(words) ?? 0)).map(([words]) => words);
  const removed = [...old].some(([words, count]) => count > (now.get(words) ?? 0));
  const shown = added.map((words) => words.replace(/\n[^\n]*$/, "")).join("\n");
  return { any: added.length > 0 || removed || before.url !== after.url, shown: shown.toLowerCase() };
}
