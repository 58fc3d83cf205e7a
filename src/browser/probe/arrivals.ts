import type { ControlPiece } from "../../model/line.js";

const placeOf = ({ document, node }: ControlPiece): string => `${document} ${node}`;

/** The order in which the controls on a page came into its reading. Those of one snapshot came together. */
export class Arrivals {
  private readonly roundOf = new Map<string, number>();
  private rounds = 0;

  /** Takes the controls whose refs a snapshot has dropped and added. One that only has a new label keeps its turn. */
  note(gone: ControlPiece[], fresh: ControlPiece[]): void {
    const { roundOf } = this;
    const round = ++this.rounds;
    const onNode = new Map(gone.map((control) => [placeOf(control), roundOf.get(control.element.ref)]));
    for (const { element } of gone) roundOf.delete(element.ref);
    for (const control of fresh) roundOf.set(control.element.ref, onNode.get(placeOf(control)) ?? round);
  }

  cameAfter(ref: string, other: string): boolean {
    return (this.roundOf.get(ref) ?? 0) > (this.roundOf.get(other) ?? this.rounds);
  }
}
